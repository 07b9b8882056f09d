// SPDX-License-Identifier: GPL-2.0
/* Picks the few of perf's thousands of entries that bear on FP work. */
#include "cpu/names.h"
#include "formats/perf/perf.h"
#include "sources/perf_list.h"

/* The names in a metric's expression and in its threshold. */
struct uses {
	const char *metric;
	char **in_expression;
	char **in_threshold;
};

static void uses_free(void *data)
{
	struct uses *uses = data;

	g_strfreev(uses->in_expression);
	g_strfreev(uses->in_threshold);
	g_free(uses);
}

static bool has_any(GHashTable *kept, char **names)
{
	while (*names && !(**names && g_hash_table_contains(kept, *names)))
		names++;
	return *names;
}

static void keep_all(GHashTable *kept, char **names)
{
	for (; *names; names++)
		if (**names)
			g_hash_table_add(kept, *names);
}

static void keep_readers(GHashTable *kept, const struct uses *uses)
{
	if (has_any(kept, uses->in_expression))
		g_hash_table_add(kept, (char *)uses->metric);
}

static void keep_used(GHashTable *kept, const struct uses *uses)
{
	if (!g_hash_table_contains(kept, uses->metric))
		return;
	keep_all(kept, uses->in_expression);
	keep_all(kept, uses->in_threshold);
}

static void repeat_until_stable(GHashTable *kept, const GPtrArray *metrics,
				void (*keep)(GHashTable *kept, const struct uses *uses))
{
	const struct uses *uses;
	guint before;

	do {
		before = g_hash_table_size(kept);
		for_each_item(uses, metrics)
			keep(kept, uses);
	} while (g_hash_table_size(kept) > before);
}

/* @seen has the last metric of each name, since most are listed several times. */
static void add_uses(GPtrArray *metrics, GHashTable *seen, const struct perf_listed *metric)
{
	const struct perf_listed *last = g_hash_table_lookup(seen, metric->name);
	struct uses *uses;

	if (last && !strcmp(last->expression, metric->expression) &&
	    !g_strcmp0(last->threshold, metric->threshold))
		return;
	g_hash_table_insert(seen, (char *)metric->name, (void *)metric);
	uses = g_new(struct uses, 1);
	*uses = (struct uses){ metric->name, g_strsplit_set(metric->expression, BETWEEN_NAMES, -1),
			       g_strsplit_set(metric->threshold ?: "", BETWEEN_NAMES, -1) };
	g_ptr_array_add(metrics, uses);
}

GPtrArray *perf_list_keep_fp(const GArray *all)
{
	const struct perf_listed *first = (const struct perf_listed *)all->data;
	g_autoptr(GPtrArray) metrics = g_ptr_array_new_with_free_func(uses_free);
	g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
	g_autoptr(GHashTable) kept = g_hash_table_new(name_hash, name_equal);
	GPtrArray *chosen = g_ptr_array_new();

	for (guint i = 0; i < all->len; i++) {
		if (first[i].expression)
			add_uses(metrics, seen, &first[i]);
		else if (names_look_like_fp(DIALECT_PERF, first[i].name))
			g_hash_table_add(kept, (char *)first[i].name);
	}
	repeat_until_stable(kept, metrics, keep_readers);
	repeat_until_stable(kept, metrics, keep_used);
	for (guint i = 0; i < all->len; i++)
		if (g_hash_table_contains(kept, first[i].name))
			g_ptr_array_add(chosen, (void *)&first[i]);
	return chosen;
}
