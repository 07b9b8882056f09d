// SPDX-License-Identifier: GPL-2.0
/* The list of tools. A new tool adds its line here. */
#include "sources/source.h"

static const struct source *const sources[] = { &papi_source, &likwid_source, &perf_source };

const struct source *source_of(const struct mapping *mapping)
{
	static const struct source none;

	for (size_t i = 0; i < ARRAY_SIZE(sources); i++)
		if (sources[i]->format == mapping->format)
			return sources[i];
	return &none;
}

GPtrArray *sources_find(void)
{
	GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);

	for (size_t i = 0; i < ARRAY_SIZE(sources); i++)
		if (sources[i]->find)
			sources[i]->find(paths);
	return paths;
}

bool sources_start(const struct environment *environment, GPtrArray *mappings, bool add_installed,
		   GError **error)
{
	for (size_t i = 0; i < ARRAY_SIZE(sources); i++)
		if (sources[i]->start &&
		    !sources[i]->start(environment, mappings, add_installed, error))
			return false;
	return true;
}
