/* SPDX-License-Identifier: GPL-2.0 */
/* Writing files so that nothing is lost. Errors read "PATH: cause". */
#ifndef FPMSR_UTIL_REPLACE_H
#define FPMSR_UTIL_REPLACE_H

#include "util/base.h"

/* What stands at a path, held against the text that is to go there. */
enum file_state {
	FILE_ABSENT,
	FILE_SAME,
	FILE_DIFFERENT,
};

/* Fails on anything but a regular file, and on a file that cannot be read. */
bool file_compare(const char *path, const GString *text, enum file_state *state, GError **error);
/*
 * A text that is the same for two paths to one file, whatever links lead there; NULL if there is
 * none. Free it.
 */
char *file_identity(const char *path);
/* Fails if the way from the folder @top down to @path leads through a link or a file. */
bool file_check_folders(const char *top, const char *path, GError **error);
/*
 * Writes @path atomically. A file that is there keeps its mode, owner and ACL, or stays as it is.
 */
bool file_replace(const char *path, const GString *text, GError **error);

#endif
