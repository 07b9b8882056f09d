// SPDX-License-Identifier: GPL-2.0
#include <stdio.h>
#include <string.h>

#include "formats/edit.h"

#define PAPI_PREFIX "PAPI_"

/* Returns the first line that ended in CR, or 0. */
static unsigned int drop_carriage_returns(GString *text, bool *without_line_feed)
{
	const char *first = strchr(text->str, '\r');
	const unsigned int line = first ? line_at(text->str, first - text->str) : 0;
	size_t kept = 0;

	for (size_t i = 0; first && i < text->len; i++) {
		if (text->str[i] != '\r') {
			text->str[kept++] = text->str[i];
		} else if (text->str[i + 1] != '\n') {
			text->str[kept++] = '\n';
			*without_line_feed = true;
		}
	}
	if (first)
		g_string_truncate(text, kept);
	return line;
}

static bool normalise_lines(struct mapping *mapping, GError **error)
{
	bool bare = false;
	const unsigned int first = drop_carriage_returns(mapping->text, &bare);
	struct line line = { 0 };

	if (first && (bare || mapping->format->rejects_crlf))
		mapping_note(
			mapping, first,
			"lines end in %s, so %s does not load this file as saved; --fix writes one that it loads",
			bare ? "CR" : "CRLF", mapping->format->name);
	while (next_line(mapping->text, &line))
		if (line.span.length > MAX_LINE_BYTES)
			return fail(error, "%s:%u: the line exceeds the limit of %d bytes",
				    mapping->path, line.number, MAX_LINE_BYTES);
	return true;
}

static bool normalise(struct mapping *mapping, GError **error)
{
	GString *text = mapping->text;
	const size_t mark = mark_length(text->str, text->len);

	g_string_erase(text, 0, (gssize)mark);
	if (strlen(text->str) != text->len)
		return !mapping->found_in_folder &&
		       fail(error,
			    "%s:%u: a NUL byte: this is binary or UTF-16; save it as UTF-8 text",
			    mapping->path, line_at(text->str, strlen(text->str)));
	mapping->format = format_recognise(text->str);
	if (!mapping->format)
		return true;
	if (mark)
		mapping_note(
			mapping, 1,
			"%s does not read the first line after a byte-order mark; --fix writes the file without one",
			mapping->format->name);
	return !mapping->format->has_lines || normalise_lines(mapping, error);
}

static void refuse_empty(const struct mapping *mapping, GError **error)
{
	const char *hint = format_hint(mapping->text->str);
	g_autofree char *formats = formats_list();

	fail(error, "%s:1: no %s definitions in this file%s%s", mapping->path, formats,
	     hint ? "; " : "", hint ?: "");
}

struct mapping *mapping_parse(const char *path, GString *text, bool found_in_folder, GError **error)
{
	struct mapping *mapping = g_new0(struct mapping, 1);

	mapping->path = g_strdup(path);
	mapping->text = text;
	mapping->found_in_folder = found_in_folder;
	mapping->metrics = g_ptr_array_new_with_free_func((GDestroyNotify)metric_free);
	mapping->notes = g_ptr_array_new_with_free_func(g_free);
	mapping->edits = g_array_new(false, false, sizeof(struct edit));
	mapping->strings = g_string_chunk_new(BUFSIZ);
	if (normalise(mapping, error) &&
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
	g_array_unref(mapping->edits);
	g_string_chunk_free(mapping->strings);
	g_free(mapping);
}

GPtrArray *mappings_new(void)
{
	return g_ptr_array_new_with_free_func((GDestroyNotify)mapping_free);
}

bool mappings_interpret(const GPtrArray *mappings, const struct scope *scope, GError **error)
{
	struct mapping *mapping;

	for_each_item(mapping, mappings) {
		const struct metric *last;

		mapping->format->interpret(mapping, scope, mappings);
		if (mapping->metrics->len <= MAX_METRICS)
			continue;
		last = mapping->metrics->pdata[MAX_METRICS];
		return fail(error, "%s:%u: the file exceeds the limit of %d FP metrics",
			    mapping->path, MAX(last->line, 1), MAX_METRICS);
	}
	return true;
}

void mappings_mend(const GPtrArray *mappings)
{
	struct mapping *mapping;
	struct metric *metric;

	for_each_item(mapping, mappings) {
		g_array_set_size(mapping->edits, 0);
		for_each_item(metric, mapping->metrics)
			metric->fix = NULL;
		if (mapping->format->mend)
			mapping->format->mend(mapping);
	}
}

/* An insertion goes before a replacement at the same place. */
static int compare_edits(const void *left, const void *right)
{
	const struct span *a = left, *b = right;

	if (a->offset != b->offset)
		return a->offset < b->offset ? -1 : 1;
	return !!a->length - !!b->length;
}

GString *mapping_render(const struct mapping *mapping)
{
	const GString *text = mapping->text;
	GString *mended = g_string_sized_new(text->len);
	size_t copied = 0;

	g_array_sort(mapping->edits, compare_edits);
	for (guint i = 0; i < mapping->edits->len; i++) {
		const struct edit *edit = &g_array_index(mapping->edits, struct edit, i);

		if (edit->span.offset > copied)
			g_string_append_len(mended, text->str + copied,
					    (gssize)(MIN(edit->span.offset, text->len) - copied));
		/* A line added after a last line that has no newline. */
		if (edit->span.offset > text->len && mended->len &&
		    mended->str[mended->len - 1] != '\n')
			g_string_append_c(mended, '\n');
		g_string_append(mended, edit->text);
		copied = MIN(edit->span.offset + edit->span.length, text->len);
	}
	return g_string_append(mended, text->str + copied);
}

static const char *without_prefix(const char *name)
{
	return name + (g_ascii_strncasecmp(name, PAPI_PREFIX, strlen(PAPI_PREFIX)) ?
			       0 :
			       strlen(PAPI_PREFIX));
}

bool scope_wants(const struct scope *scope, const char *name)
{
	const char *wanted;

	if (!scope->metrics || !scope->metrics->len)
		return true;
	for_each_item(wanted, scope->metrics)
		if (same_name(without_prefix(wanted), without_prefix(name)))
			return true;
	return false;
}
