// SPDX-License-Identifier: GPL-2.0
/* The installed LIKWID's groups. */
#include <stdlib.h>

#include "sources/source.h"

static void add_folder(GPtrArray *paths, const char *relative, const char *base)
{
	g_autofree char *folder = g_canonicalize_filename(relative, base);
	g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);

	if (listing && g_dir_read_name(listing))
		g_ptr_array_add(paths, g_steal_pointer(&folder));
}

static void find(GPtrArray *paths)
{
	g_autofree char *likwid = g_find_program_in_path("likwid-perfctr");
	g_autofree char *program = likwid ? realpath(likwid, NULL) : NULL;

	add_folder(paths, "../../share/likwid/perfgroups", program ?: "/usr/bin/likwid-perfctr");
	if (g_path_is_absolute(g_get_home_dir()))
		add_folder(paths, ".likwid/groups", g_get_home_dir());
}

static char *how_to_use(__maybe_unused const struct environment *environment,
			__maybe_unused const struct mapping *mended,
			__maybe_unused const char *path)
{
	return g_strdup("To use a group, save it in ~/.likwid/groups/ARCH/ under a new name.");
}

const struct source likwid_source = {
	.format = &likwid_format,
	.find = find,
	.how_to_use = how_to_use,
};
