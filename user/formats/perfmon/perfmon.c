// SPDX-License-Identifier: GPL-2.0
/* perfmon as a format: one object, with a header and an array of events or of metrics. */
#include <string.h>

#include "formats/perfmon/perfmon.h"

static bool has_its_keys(const char *text)
{
	return strstr(text, "\"Header\"") &&
	       (strstr(text, "\"Events\"") || strstr(text, "\"Metrics\""));
}

static enum match perfmon_probe(const char *text)
{
	return text[strspn(text, JSON_SPACE)] == '{' && has_its_keys(text) ? MATCH_CERTAIN :
									     MATCH_NONE;
}

static const char *perfmon_hint(const char *text)
{
	return has_its_keys(text) ?
		       "a perfmon file is one JSON object, with nothing before its '{'" :
		       NULL;
}

/* metrics/skylakex_metrics.json goes with events/skylakex_core.json. The caller frees it. */
static char *events_file_for(const char *path)
{
	g_autofree char *name = g_path_get_basename(path);
	char *rest = strstr(name, "_metrics");

	if (!rest)
		return g_strdup("");
	*rest = 0;
	rest += strlen("_metrics");
	return g_strconcat("../events/", name, *rest == '_' ? "" : "_core", rest, NULL);
}

static json_t *take_value(const struct mapping *mapping, struct cursor *cursor, GError **error)
{
	json_error_t stop;
	json_t *value = json_loadb(cursor->text + cursor->offset,
				   mapping->text->len - cursor->offset,
				   JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &stop);

	if (value)
		cursor_advance(cursor, stop.position);
	else
		fail(error, "%s:%u: bad JSON: %s", mapping->path,
		     cursor->line + MAX(stop.line, 1) - 1, stop.text);
	return value;
}

static bool bad_json(const struct mapping *mapping, const struct cursor *cursor, const char *what,
		     GError **error)
{
	return fail(error, "%s:%u: bad JSON: %s expected", mapping->path, cursor->line, what);
}

/* A key and its value. The entries are read one by one, so that each keeps its place in the text. */
static bool read_member(struct mapping *mapping, struct cursor *cursor, GError **error)
{
	g_autoptr(json_t) key = take_value(mapping, cursor, error), value = NULL;
	const char *name = json_string_value(key);

	if (!key)
		return false;
	if (!name || cursor->text[cursor->offset] != ':')
		return bad_json(mapping, cursor, "a key and a colon", error);
	if (cursor_advance(cursor, 1) != '[' || !name_listed("Events Metrics", name)) {
		value = take_value(mapping, cursor, error);
		return value;
	}
	if (!perf_read_array(mapping, cursor,
			     same_name(name, "Metrics") ? perfmon_adapt_metric : NULL, error))
		return false;
	cursor_advance(cursor, 1);
	return true;
}

static bool perfmon_parse(struct mapping *mapping, GError **error)
{
	g_autofree char *events_file = events_file_for(mapping->path);
	struct perf_file *file = perf_file_new(mapping, events_file);
	struct cursor cursor = { mapping->text->str, 0, 1 };

	file->as_perfmon = true;
	cursor_advance(&cursor, 0);
	do {
		cursor_advance(&cursor, 1);
		if (!read_member(mapping, &cursor, error))
			return false;
	} while (cursor.text[cursor.offset] == ',');
	if (cursor.text[cursor.offset] != '}' || cursor_advance(&cursor, 1))
		return bad_json(mapping, &cursor, "the end of the object and of the file", error);
	if (!file->entries->len)
		perf_file_free(g_steal_pointer(&mapping->parsed));
	return true;
}

const struct format perfmon_format = {
	.name = "Intel's perfmon",
	.tool = "perfmon",
	.dialect = DIALECT_PERF,
	.grammar = &perf_grammar,
	.folder_names_cpu = true,
	.folder_shares_names = true,
	.one_core_type = true,
	.probe = perfmon_probe,
	.hint = perfmon_hint,
	.pmu_of_path = perfmon_pmu_of_path,
	.event_usable = perf_event_usable,
	.counter_budget = any_number_of_counters,
	.parse = perfmon_parse,
	.interpret = perf_interpret,
	.mend = perf_mend,
	.free_parsed = perf_file_free,
};
