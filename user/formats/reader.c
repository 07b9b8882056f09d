// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "formats/edit.h"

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
					mapping->notes->len < MAX_NOTES ? text :
									  "and more of the kind"));
}

void mapping_edit(struct mapping *mapping, struct span span, const char *text)
{
	const struct edit edit = { span, g_string_chunk_insert(mapping->strings, text) };

	g_array_append_val(mapping->edits, edit);
}

struct metric *mapping_add_metric(struct mapping *mapping, const char *name, unsigned int line,
				  const struct pmu *pmu)
{
	struct metric *metric;

	if (mapping->metrics->len > MAX_METRICS)
		return NULL;
	metric = g_new0(struct metric, 1);
	metric->id = mapping->metrics->len;
	metric->name = name;
	metric->file = mapping->path;
	metric->line = line;
	metric->pmu = pmu;
	metric->pmu_name = pmu ? pmu->name : NULL;
	metric->tool = mapping->format->tool;
	metric->dialect = mapping->format->dialect;
	metric->counter_budget = mapping->format->counter_budget;
	metric->source = mapping;
	g_ptr_array_add(mapping->metrics, metric);
	return metric;
}

struct folder_targets mapping_targets(struct mapping *mapping, const struct scope *scope)
{
	g_autofree char *absolute = g_canonicalize_filename(mapping->path, NULL);
	g_autofree char *parent = g_path_get_dirname(absolute);
	g_autofree char *folder = g_path_get_basename(parent);
	struct folder_targets targets = { .folder = mapping_printf(mapping, "%s", folder) };
	const struct pmu *named = pmu_by_name(folder);
	const struct pmu *e_cores = named && named->e_cores ? pmu_by_name(named->e_cores) : NULL;

	for (size_t i = 0; i < scope->target_count && i < ARRAY_SIZE(targets.pmus); i++) {
		const struct pmu *pmu = scope->targets[i].pmu;

		/* Of a whole tree, only the chosen CPU's folders are meant. */
		if (!mapping->found_in_folder || !named || pmu == named || pmu == e_cores)
			targets.pmus[targets.count++] = pmu;
	}
	if (scope->target_count)
		return targets;
	targets.pmus[targets.count++] = named;
	if (e_cores)
		targets.pmus[targets.count++] = e_cores;
	if (!named)
		targets.unknown = mapping_printf(
			mapping,
			"its folder '%s' names no CPU that fpmsr has a table for; --cpu names one",
			folder);
	return targets;
}
