// SPDX-License-Identifier: GPL-2.0
/* Helpers for readers: lines, strings, notes, and the CPUs that a file is for. */
#include <string.h>

#include "formats/reader.h"

#define MAX_NOTES 10
#define SEPARATORS " \t\r\n,"

bool next_line(const GString *text, struct line *line)
{
	const size_t start = line->number ? line->span.offset + line->span.length + 1 : 0;

	if (start >= text->len)
		return false;
	line->span = (struct span){ start,
				    strchrnul(text->str + start, '\n') - (text->str + start) };
	line->number++;
	return true;
}

const char *find_keyword(const char *text, const char *keyword)
{
	const size_t length = strlen(keyword);

	for (; *(text += strspn(text, SEPARATORS)); text += strcspn(text, "\r\n"))
		if ((*text | ' ') == (*keyword | ' ') &&
		    !g_ascii_strncasecmp(text, keyword, length) && strchr(SEPARATORS, text[length]))
			return text + length;
	return NULL;
}

const char *mapping_printf(struct mapping *mapping, const char *format, ...)
{
	g_autofree char *text = NULL;
	va_list args;

	va_start(args, format);
	text = g_strdup_vprintf(format, args);
	va_end(args);
	return g_string_chunk_insert_const(mapping->strings, text);
}

const char *mapping_copy(struct mapping *mapping, struct span span)
{
	return g_string_chunk_insert_len(mapping->strings, mapping->text->str + span.offset,
					 (gssize)span.length);
}

void mapping_note(struct mapping *mapping, unsigned int line, const char *format, ...)
{
	g_autofree char *text = NULL;
	va_list args;

	if (mapping->notes->len > MAX_NOTES)
		return;
	va_start(args, format);
	text = g_strdup_vprintf(format, args);
	va_end(args);
	g_ptr_array_add(mapping->notes,
			g_strdup_printf("%s:%u: %s", mapping->path, line,
					mapping->notes->len < MAX_NOTES ?
						text :
						"further notes on this file are left out"));
}

struct metric *mapping_add_metric(struct mapping *mapping, const char *name, unsigned int line,
				  const struct pmu *pmu, const void *origin)
{
	struct metric *metric;

	if (mapping->metrics->len > MAX_METRICS)
		return NULL;
	metric = g_new0(struct metric, 1);
	metric->id = mapping->metrics->len;
	metric->name = name;
	metric->file = &mapping->file;
	metric->line = line;
	metric->pmu = pmu;
	metric->pmu_name = pmu ? pmu->name : NULL;
	metric->origin = origin;
	g_ptr_array_add(mapping->metrics, metric);
	return metric;
}

struct folder_targets mapping_targets(struct mapping *mapping, const struct scope *scope)
{
	const struct pmu *named = mapping_folder_pmu(mapping);
	struct folder_targets targets = {};
	g_autofree char *folder = NULL;

	for (size_t i = 0; i < scope->target_count; i++) {
		const struct pmu *pmu = scope->targets[i].pmu;

		/* A file that the user named is read for any CPU, wherever it lies. */
		if (!mapping->provenance.found_in_folder || mapping->provenance.in_use || !named ||
		    folder_serves(named, pmu))
			targets.pmus[targets.count++] = pmu;
	}
	if (scope->target_count)
		return targets;
	targets.pmus[targets.count++] = named;
	if (named && named->e_cores && !mapping->format->one_core_type)
		targets.pmus[targets.count++] = pmu_by_name(named->e_cores);
	if (named)
		return targets;
	folder = mapping_folder(mapping);
	targets.folder = mapping_printf(mapping, "%s", strrchr(folder, '/') + 1);
	targets.unknown = mapping_printf(
		mapping, "its folder '%s' names no CPU that fpmsr has a table for; --cpu names one",
		targets.folder);
	return targets;
}

void mapping_check_room(struct mapping *mapping, struct metric *metric, unsigned int needed,
			unsigned int free)
{
	if (needed > free)
		metric->crowding = mapping_printf(mapping,
						  "its events need %u counters and %u are free",
						  needed, free);
}

void mapping_remark(struct mapping *mapping, struct metric *metric, const char *text)
{
	metric->note = metric->note ? mapping_printf(mapping, "%s; %s", metric->note, text) : text;
}

unsigned int any_number_of_counters(__maybe_unused const struct pmu *pmu)
{
	return MAX_TERMS;
}

struct metric *mapping_add_for_target(struct mapping *mapping, const struct folder_targets *targets,
				      size_t target, const char *name, unsigned int line,
				      const void *origin)
{
	struct metric *metric = mapping_add_metric(mapping, name, line, targets->pmus[target],
						   origin);

	if (metric && targets->unknown) {
		metric->pmu_name = targets->folder;
		metric_set_problem(metric, METRIC_UNJUDGEABLE, targets->unknown);
	}
	return metric;
}
