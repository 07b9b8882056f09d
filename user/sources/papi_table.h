/* SPDX-License-Identifier: GPL-2.0 */
/* The preset table that the user's libpapi works from. */
#ifndef FPMSR_SOURCES_PAPI_TABLE_H
#define FPMSR_SOURCES_PAPI_TABLE_H

#include "sources/source.h"

/* PAPI_CSV_EVENT_FILE, which takes the place of the library's own table; or NULL. */
const char *papi_replacement_table(void);
/* PAPI_USER_EVENTS_FILE, whose events the library adds to its presets; or NULL. */
const char *papi_user_events(void);
/* The table that is installed beside the library at @path, or NULL. The caller frees it. */
char *papi_table_beside(const char *path);
/* As mapping_load(), but it refuses a file in another format. */
struct mapping *papi_table_load(const char *path, GError **error);
/*
 * The table of the machine's PAPI, which has been started on its own: the file @beside the library
 * if the two agree, else one made from what the library says. It takes @beside, which may be NULL.
 */
struct mapping *papi_installed_table(const struct environment *environment, struct mapping *beside);
/* Whether the library reads @metric on this machine. */
bool papi_serves(const struct metric *metric);

#endif
