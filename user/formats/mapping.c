// SPDX-License-Identifier: GPL-2.0
/* Loads a file of definitions, and has its format read the metrics. */
#include <stdio.h>
#include <string.h>

#include "formats/reader.h"

const struct target *scope_target(const struct scope *scope, const struct pmu *pmu)
{
	for (size_t i = 0; i < scope->target_count; i++)
		if (scope->targets[i].pmu == pmu)
			return &scope->targets[i];
	return NULL;
}

void scope_add_target(struct scope *scope, struct target target)
{
	if (!scope_target(scope, target.pmu) && scope->target_count < MAX_TARGETS)
		scope->targets[scope->target_count++] = target;
}

static void refuse_empty(const struct mapping *mapping, GError **error)
{
	const char *hint = format_hint(mapping->text->str);
	g_autofree char *formats = formats_list();

	if (hint || mapping->format)
		fail(error, "%s:1: no definitions in this file%s%s", mapping->path,
		     hint ? "; " : "", hint ?: "");
	else
		fail(error,
		     "%s:1: not a format that fpmsr reads, which is that of %s; --formula takes any sum of events",
		     mapping->path, formats);
}

struct mapping *mapping_parse(const char *path, GString *text, bool found_in_folder, GError **error)
{
	struct mapping *mapping = g_new0(struct mapping, 1);

	mapping->path = g_strdup(path);
	mapping->text = text;
	mapping->provenance.found_in_folder = found_in_folder;
	mapping->metrics = g_ptr_array_new_with_free_func((GDestroyNotify)metric_free);
	mapping->notes = g_ptr_array_new_with_free_func(g_free);
	mapping->strings = g_string_chunk_new(BUFSIZ);
	if (mapping_normalise(mapping, error) &&
	    (!mapping->format || mapping->format->parse(mapping, error))) {
		if (mapping->parsed)
			return mapping;
		if (!found_in_folder)
			refuse_empty(mapping, error);
	}
	mapping_free(mapping);
	return NULL;
}

struct mapping *mapping_load(const char *path, bool found_in_folder, GError **error)
{
	GString *text = file_read(path, MAX_MAPPING_BYTES, error);

	return text ? mapping_parse(path, text, found_in_folder, error) : NULL;
}

void mapping_free(struct mapping *mapping)
{
	if (mapping->parsed)
		mapping->format->free_parsed(mapping->parsed);
	g_free(mapping->path);
	g_string_free(mapping->text, true);
	g_ptr_array_unref(mapping->metrics);
	g_ptr_array_unref(mapping->notes);
	g_string_chunk_free(mapping->strings);
	g_free(mapping);
}

/* Applies what holds for the whole file, whatever its format read. */
static void apply_provenance(struct mapping *mapping, const struct scope *scope,
			     struct metric *metric)
{
	const struct provenance *provenance = &mapping->provenance;

	metric->line -= MIN(metric->line, provenance->added_lines);
	if (provenance->generated || provenance->state)
		metric->line = 0;
	if (provenance->state)
		metric_set_problem(metric, provenance->state, provenance->problem);
	else if (scope->unjudgeable && metric->pmu && !metric->pmu->title)
		metric_set_problem(metric, METRIC_UNJUDGEABLE, scope->unjudgeable);
	else if (metric->pmu && metric->pmu->title && !pmu_has_events(metric->pmu) &&
		 metric->listing != LISTED_ALWAYS && metric->part_count)
		metric_set_problem(
			metric,
			metric->state == METRIC_UNDEFINED ? METRIC_UNDEFINED : METRIC_UNJUDGEABLE,
			mapping_printf(
				mapping,
				"%s cannot count FLOPs: it has no event that counts FP arithmetic",
				metric->pmu->title));
	metric->keep |= provenance->state;
	metric->removable &= metric->state == METRIC_BROKEN;
}

static bool within_limit(const struct mapping *mapping, GError **error)
{
	const struct metric *last;

	if (mapping->metrics->len <= MAX_METRICS)
		return true;
	last = mapping->metrics->pdata[MAX_METRICS];
	return fail(error, "%s:%u: the file exceeds the limit of %d FP metrics", mapping->path,
		    MAX(last->line, 1), MAX_METRICS);
}

bool mapping_interpret(struct mapping *mapping, const struct scope *scope, const GPtrArray *peers,
		       GError **error)
{
	g_autofree char *name = g_path_get_basename(mapping->path);
	struct metric *metric;
	bool good;

	mapping->file = (struct metric_file){ mapping->format->tool,
					      *mapping->path ? mapping->path : NULL };
	mapping->file.access = mapping->format->may_bypass_perf ? mapping->provenance.access :
								  ACCESS_PERF;
	if (mapping->format->file_names_group)
		mapping->file.group = mapping_printf(mapping, "%s", name);
	g_ptr_array_set_size(mapping->metrics, 0);
	good = mapping->format->interpret(mapping, scope, peers, error) &&
	       within_limit(mapping, error);
	if (!good)
		g_ptr_array_set_size(mapping->metrics, 0);
	for_each_item(metric, mapping->metrics)
		apply_provenance(mapping, scope, metric);
	return good;
}

char *mapping_folder(const struct mapping *mapping)
{
	g_autofree char *absolute = g_canonicalize_filename(mapping->path, NULL);

	return g_path_get_dirname(absolute);
}

const struct pmu *mapping_folder_pmu(const struct mapping *mapping)
{
	g_autofree char *folder = mapping_folder(mapping);

	if (mapping->format->pmu_of_path)
		return mapping->format->pmu_of_path(mapping->path);
	return pmu_by_name(strrchr(folder, '/') + 1);
}

const struct pmu *pmu_named_in(const char *path, unsigned int folders)
{
	g_autofree char *absolute = g_canonicalize_filename(path, NULL);
	const struct pmu *pmu = NULL;

	for (char *name; !pmu && (name = strrchr(absolute, '/')); *name = 0) {
		g_auto(GStrv) words = g_strsplit_set(name + 1, "._-", -1);

		/* The last word is the narrowest, as in alderlake_gracemont_core.json. */
		for (char **word = words; *word; word++)
			pmu = pmu_by_name(*word) ?: pmu;
		if (!folders--)
			break;
	}
	return pmu;
}

bool folder_serves(const struct pmu *named, const struct pmu *pmu)
{
	return pmu == named || (named->e_cores && pmu == pmu_by_name(named->e_cores));
}
