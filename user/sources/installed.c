// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>

#include "cpu/libpfm.h"
#include "sources/installed.h"
#include "sources/papi_library.h"

static char *papi_table(void)
{
	const char *replacement = library_replacement_table();
	struct papi_process papi;
	char *path;

	/* With no CPU to run on, the library is only found. */
	papi_process_start(&papi, NULL, NULL, &(struct cpuset){ 0 });
	if (*papi.facts->libpfm_path)
		libpfm_use(papi.facts->libpfm_path);
	path = replacement ? g_strdup(replacement) : library_table_path(papi.facts->path);
	papi_process_stop(&papi);
	return path;
}

static void add_folder(GPtrArray *tables, const char *relative, const char *base)
{
	g_autofree char *folder = g_canonicalize_filename(relative, base);
	g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);

	if (listing && g_dir_read_name(listing))
		g_ptr_array_add(tables, g_steal_pointer(&folder));
}

GPtrArray *installed_tables(void)
{
	GPtrArray *tables = g_ptr_array_new_with_free_func(g_free);
	g_autofree char *likwid = g_find_program_in_path("likwid-perfctr");
	g_autofree char *program = likwid ? realpath(likwid, NULL) : NULL;
	char *papi = papi_table();

	if (papi)
		g_ptr_array_add(tables, papi);
	add_folder(tables, "../../share/likwid/perfgroups", program ?: "/usr/bin/likwid-perfctr");
	if (g_path_is_absolute(g_get_home_dir()))
		add_folder(tables, ".likwid/groups", g_get_home_dir());
	return tables;
}
