// SPDX-License-Identifier: GPL-2.0
/* Picks the few of perf's thousands of entries that bear on FP work. */
#include "cpu/names.h"
#include "formats/perf/perf.h"
#include "sources/perf_list.h"

struct listed {
	json_t *entry;
	const char *name;
	char **used; /* the names in its expression */
	char **in_threshold;
};

static void listed_free(void *data)
{
	struct listed *listed = data;

	g_strfreev(listed->used);
	g_strfreev(listed->in_threshold);
	g_free(listed);
}

static bool has_any(GHashTable *kept, char **names)
{
	while (*names && !g_hash_table_contains(kept, *names))
		names++;
	return *names;
}

static void keep_all(GHashTable *kept, char **names)
{
	for (; *names; names++)
		if (**names)
			g_hash_table_add(kept, *names);
}

static void keep_readers(GHashTable *kept, const struct listed *listed)
{
	if (has_any(kept, listed->used))
		g_hash_table_add(kept, (char *)listed->name);
}

static void keep_used(GHashTable *kept, const struct listed *listed)
{
	if (!g_hash_table_contains(kept, listed->name))
		return;
	keep_all(kept, listed->used);
	keep_all(kept, listed->in_threshold);
}

static void repeat_until_stable(GHashTable *kept, const GPtrArray *all,
				void (*keep)(GHashTable *kept, const struct listed *listed))
{
	const struct listed *listed;
	guint before;

	do {
		before = g_hash_table_size(kept);
		for_each_item(listed, all)
			keep(kept, listed);
	} while (g_hash_table_size(kept) > before);
}

json_t *perf_list_keep_fp(const json_t *entries)
{
	g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(listed_free);
	g_autoptr(GHashTable) kept = g_hash_table_new(name_hash, name_equal);
	json_t *entry, *array = json_array();
	struct listed *listed;
	const char *key;

	json_object_foreach((json_t *)entries, key, entry) {
		const char *event = json_get_text(entry, "EventName");

		listed = g_new(struct listed, 1);
		*listed = (struct listed){
			entry, event ?: json_get_text(entry, "MetricName"),
			g_strsplit_set(json_get_text(entry, "MetricExpr") ?: "", BETWEEN_NAMES, -1),
			g_strsplit_set(json_get_text(entry, "MetricThreshold") ?: "", BETWEEN_NAMES,
				       -1)
		};
		g_ptr_array_add(all, listed);
		if (event && names_look_like_fp(DIALECT_PERF, event))
			g_hash_table_add(kept, (char *)event);
	}
	repeat_until_stable(kept, all, keep_readers);
	repeat_until_stable(kept, all, keep_used);
	for_each_item(listed, all)
		if (g_hash_table_contains(kept, listed->name))
			json_array_append(array, listed->entry);
	return array;
}
