/* SPDX-License-Identifier: GPL-2.0 */
/* Files that the user names. Errors read "PATH: cause". */
#ifndef FPMSR_UTIL_FILE_H
#define FPMSR_UTIL_FILE_H

#include "util/base.h"

#define MIB ((size_t)1 << 20)

/* The whole file, or NULL; it gives up as soon as it has seen more than @limit bytes. */
GString *file_read(const char *path, size_t limit, GError **error);

/* Adds the files below @folder that end in one of @suffixes, sorted. Links are followed. */
bool folder_list(const char *folder, const char *suffixes, GPtrArray *paths, GError **error);

/* The length of the byte-order mark that @text begins with, or 0. */
size_t mark_length(const char *text, size_t length);

/* The number of the line that holds @offset. */
unsigned int line_at(const char *text, size_t offset);

#endif
