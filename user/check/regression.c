// SPDX-License-Identifier: GPL-2.0
/* Finds the metrics that were right in the baseline, and are now gone or no longer judged. */
#include <string.h>

#include "check/steps.h"

struct search {
	const struct check *check;
	GHashTable *files; /* what a file of the baseline may be called -> its path now */
	GHashTable *findings; /* path, PMU and metric -> an array of today's findings */
	GPtrArray *keys;
	const char *only_file; /* if both runs have just one file, today's */
};

/* The last two parts of a path: a checkout may lie anywhere, but a folder may name the CPU. */
static char *tail_of(const char *path)
{
	g_autofree char *absolute = g_canonicalize_filename(path, NULL);
	const char *last = strrchr(absolute, '/');

	return g_strdup(memrchr(absolute, '/', last - absolute) ?: last);
}

static char *key_of(const char *file, const struct finding *finding)
{
	g_autofree char *key = g_strconcat(file ?: "", "\n", finding->pmu, "\n", finding->metric,
					   NULL);

	return g_ascii_strdown(key, -1);
}

static const char *only_file_of(const GPtrArray *findings)
{
	const struct finding *finding, *first = findings->len ? findings->pdata[0] : NULL;

	for_each_item(finding, findings)
		if (g_strcmp0(finding->file, first->file))
			return NULL;
	return first ? first->file : NULL;
}

static void index_today(struct search *search)
{
	const struct check *check = search->check;
	const struct mapping *mapping;
	struct finding *finding;

	for_each_item(mapping, check->mappings) {
		g_hash_table_insert(search->files, tail_of(mapping->path), mapping->path);
		g_hash_table_insert(search->files, g_canonicalize_filename(mapping->path, NULL),
				    mapping->path);
	}
	for_each_item(finding, check->result->findings) {
		g_ptr_array_add(search->keys, key_of(finding->file, finding));
		multimap_add(search->findings, search->keys->pdata[finding_at], finding);
	}
	if (check->mappings->len == 1 && only_file_of(check->request.baseline)) {
		mapping = check->mappings->pdata[0];
		finding = check->request.baseline->pdata[0];
		/* A group's name is part of what its metrics mean, so under another name it is another. */
		if (!mapping->format->file_names_group &&
		    (!finding->tool || same_name(finding->tool, mapping->format->tool)))
			search->only_file = mapping->path;
	}
}

static bool is_in_named_folder(const struct check *check, const char *absolute)
{
	for (guint i = 0; check->request.paths && i < check->request.paths->len; i++) {
		g_autofree char *folder = g_canonicalize_filename(check->request.paths->pdata[i],
								  NULL);

		if (g_str_has_prefix(absolute, folder) && absolute[strlen(folder)] == '/')
			return true;
	}
	return false;
}

/* What @file is called today; or its own name if it was lost from a named folder; else NULL. */
static const char *find_file(const struct search *search, const char *file)
{
	g_autofree char *absolute = g_canonicalize_filename(file, NULL), *tail = tail_of(file);
	const char *today = g_hash_table_lookup(search->files, absolute);

	if (today || is_in_named_folder(search->check, absolute))
		return today ?: file;
	return g_hash_table_lookup(search->files, tail) ?: search->only_file;
}

static bool is_selected(const struct check *check, const struct finding *old)
{
	const struct scope *scope = check->environment.scope;

	return check_wants(check, old->metric) &&
	       (!scope->target_count || scope_target(scope, pmu_by_name(old->pmu)));
}

static void look_for(const struct search *search, const struct finding *old, const char *file)
{
	g_autofree char *key = key_of(file, old);
	const GPtrArray *today = g_hash_table_lookup(search->findings, key);
	struct finding *finding;

	for (guint i = 0; today && i < today->len; i++) {
		finding = today->pdata[i];
		if (finding->regression || (finding->verdict != VERDICT_UNAVAILABLE &&
					    finding->verdict != VERDICT_NOT_MEASURED))
			return;
	}
	finding = today ? today->pdata[0] : finding_new(old->metric, old->pmu);
	if (!today) {
		finding->tool = g_strdup(old->tool);
		finding->file = g_strdup(file);
		finding->counts_flops = old->counts_flops;
		finding_decide(finding, VERDICT_UNAVAILABLE, LAYER_NONE, "it is no longer defined");
		g_ptr_array_add(search->check->result->findings, finding);
	}
	finding->regression = true;
	finding_add_reason(finding, "it is %s in the baseline", verdict_name(old->verdict));
}

void regressions_find(const struct check *check)
{
	g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
	g_autoptr(GHashTable) findings = multimap_new(g_str_hash, g_str_equal);
	struct search search = { check, files, findings, keys };
	const struct finding *old;

	index_today(&search);
	for_each_item(old, check->request.baseline) {
		const char *file = verdict_passes(old->verdict) && old->file &&
						   is_selected(check, old) ?
					   find_file(&search, old->file) :
					   NULL;

		if (file)
			look_for(&search, old, file);
	}
}
