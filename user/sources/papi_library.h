/* SPDX-License-Identifier: GPL-2.0 */
/* Ties a PAPI mapping to the libpapi that will count it. */
#ifndef FPMSR_SOURCES_PAPI_LIBRARY_H
#define FPMSR_SOURCES_PAPI_LIBRARY_H

#include "counter/papi/process.h"
#include "machine/machine.h"

/* Starts PAPI on @table, or on its own if that is NULL. */
void library_start(struct papi_process *papi, const struct machine *machine, const char *path,
		   const GString *table);

/* "7.0.0", or NULL; the caller frees it. */
char *library_version(const struct papi_facts *facts);

/* The table installed beside the library at @path, or NULL; the caller frees it. */
char *library_table_path(const char *path);

/* PAPI_CSV_EVENT_FILE, which takes the place of the library's own table; or NULL. */
const char *library_replacement_table(void);

/* Refuses a file in another format. */
struct mapping *library_load_table(const char *path, GError **error);

/* The file that the library's table comes from; a blank one, and @found false, if there is none. */
struct mapping *library_table(const struct papi_facts *facts, bool *found, GError **error);

/* Gives @mapping the library's own definitions. False if they differ from the file's. */
bool library_impose(const struct papi_facts *facts, struct mapping *mapping);

void library_read(const struct machine *machine, const GPtrArray *matrices,
		  struct papi_process *papi, const struct mapping *mapping);

#endif
