// SPDX-License-Identifier: GPL-2.0
/* Parses one of perf's JSON files into events and metrics. */
#include <string.h>

#include "formats/perf/perf.h"
#include "util/json.h"

/* The first of "0xB7, 0xBB"; 0 if the key is absent. */
static uint64_t number_in(struct mapping *mapping, const json_t *object, const char *key,
			  uint64_t most, struct perf_entry *entry)
{
	const json_t *field = json_object_get(object, key);
	const char *text = json_string_value(field) ?: "";
	char *end;
	const uint64_t number = g_ascii_strtoull(text, &end, strpbrk(text, "xX") ? 16 : 10);

	end += strspn(end, " ");
	if (field && (!json_is_string(field) || (*end && *end != ',') || number > most)) {
		entry->problem = mapping_printf(mapping,
						"its %s is not a string with a number up to 0x%jx",
						key, (uintmax_t)most);
		entry->malformed = true;
	}
	return number;
}

static void read_event(struct mapping *mapping, const json_t *object, struct perf_entry *entry)
{
	static const char *const modifiers[] = { "CounterMask", "Invert", "EdgeDetect",
						 "AnyThread" };

	entry->event.code = number_in(mapping, object, "EventCode", 0xfff, entry) |
			    number_in(mapping, object, "ExtSel", 0xf, entry) << 8;
	entry->event.umask = number_in(mapping, object, "UMask", 0xffff, entry) |
			     number_in(mapping, object, "UMaskExt", 0xff, entry) << 8;
	for (size_t i = 0; i < ARRAY_SIZE(modifiers); i++)
		if (number_in(mapping, object, modifiers[i], 0xff, entry))
			entry->problem = mapping_printf(mapping, "its %s changes what it counts",
							modifiers[i]);
}

static const char *text_in(struct mapping *mapping, const json_t *object, const char *key)
{
	const char *text = json_get_text(object, key);

	return text ? g_strstrip(g_string_chunk_insert(mapping->strings, text)) : NULL;
}

static unsigned int line_of_key(const struct mapping *mapping, struct span span, unsigned int first,
				const char *key)
{
	const char *start = mapping->text->str + span.offset,
		   *found = memmem(start, span.length, key, strlen(key));

	return first + (found ? line_at(start, found - start) - 1 : 0);
}

static void add_entry(struct mapping *mapping, const json_t *object, struct span span,
		      unsigned int line)
{
	struct perf_file *file = mapping->parsed;
	const char *event = text_in(mapping, object, "EventName");
	const char *name = event ?: text_in(mapping, object, "MetricName");
	struct perf_entry *entry;

	if (!name)
		return;
	entry = g_new0(struct perf_entry, 1);
	*entry = (struct perf_entry){ span,
				      line_of_key(mapping, span, line,
						  event		   ? "\"UMask\"" :
						  file->as_perfmon ? "\"Formula\"" :
								     "\"MetricExpr\""),
				      name, text_in(mapping, object, "Unit") };
	if (same_name(entry->unit, "cpu"))
		entry->unit = NULL;
	if (event)
		read_event(mapping, object, entry);
	else
		entry->expression = text_in(mapping, object, "MetricExpr") ?: "";
	entry->threshold = text_in(mapping, object, "MetricThreshold");
	entry->scale_unit = text_in(mapping, object, "ScaleUnit");
	g_ptr_array_add(file->entries, entry);
}

char cursor_advance(struct cursor *cursor, size_t length)
{
	const char *from = cursor->text + cursor->offset;

	length += strspn(from + length, JSON_SPACE);
	cursor->line += line_at(from, length) - 1;
	cursor->offset += length;
	return from[length];
}

/* One object at a time, so that each keeps its place in the text. */
bool perf_read_array(struct mapping *mapping, struct cursor *cursor, void (*adapt)(json_t *object),
		     GError **error)
{
	char next = cursor_advance(cursor, 1);

	while (next == '{') {
		const size_t left = mapping->text->len - cursor->offset;
		json_error_t stop;
		g_autoptr(json_t) object = json_loadb(cursor->text + cursor->offset,
						      MIN(left, MAX_LINE_BYTES),
						      JSON_DISABLE_EOF_CHECK, &stop);

		if (!object && stop.position >= MAX_LINE_BYTES)
			return fail(error, "%s:%u: the entry exceeds the limit of %d bytes",
				    mapping->path, cursor->line, MAX_LINE_BYTES);
		if (!object)
			return fail(error, "%s:%u: bad JSON: %s", mapping->path,
				    cursor->line + MAX(stop.line, 1) - 1, stop.text);
		if (adapt)
			adapt(object);
		add_entry(mapping, object, (struct span){ cursor->offset, stop.position },
			  cursor->line);
		next = cursor_advance(cursor, stop.position);
		if (next != ',')
			break;
		next = cursor_advance(cursor, 1);
		if (next != '{')
			return fail(error, "%s:%u: bad JSON: an object must follow a comma",
				    mapping->path, cursor->line);
	}
	return next == ']' || fail(error, "%s:%u: bad JSON: this must be one array of objects",
				   mapping->path, cursor->line);
}

struct perf_file *perf_file_new(struct mapping *mapping, const char *events_file)
{
	g_autofree char *folder = g_path_get_dirname(mapping->path);
	struct perf_file *file = g_new0(struct perf_file, 1);

	file->entries = g_ptr_array_new_with_free_func(g_free);
	file->events_path = mapping_printf(mapping, "%s/%s", folder, events_file);
	mapping->parsed = file;
	return file;
}

bool perf_file_parse(struct mapping *mapping, GError **error)
{
	const struct perf_file *file = perf_file_new(mapping, "floating-point.json");
	struct cursor cursor = { mapping->text->str, 0, 1 };

	cursor_advance(&cursor, 0);
	if (!perf_read_array(mapping, &cursor, NULL, error))
		return false;
	if (cursor_advance(&cursor, 1))
		return fail(error, "%s:%u: bad JSON: text follows the array", mapping->path,
			    cursor.line);
	if (!file->entries->len)
		perf_file_free(g_steal_pointer(&mapping->parsed));
	return true;
}

void perf_file_free(void *parsed)
{
	struct perf_file *file = parsed;

	perf_leave_folder(file);
	g_ptr_array_unref(file->entries);
	g_free(file);
}
