// SPDX-License-Identifier: GPL-2.0
/* Turns either form of "perf list" into entries, each under its unit and name. */
#include <string.h>

#include "sources/perf_list.h"

#define ENTRY_INDENT 2

/* Each metric is listed once for each group that it is in. */
static void add_entry(json_t *entries, json_t *entry)
{
	g_autofree char *key = g_strconcat(json_get_text(entry, "Unit") ?: "", "/",
					   json_get_text(entry, "EventName") ?:
						   json_get_text(entry, "MetricName"),
					   NULL);

	json_object_set_new(entries, key, entry);
}

static void set_unit(json_t *entry, const char *unit)
{
	if (unit && !name_listed("cpu default_core", unit))
		json_set_text(entry, "Unit", unit);
}

/* @encoding is "cpu/event=0xc7,umask=0x1/". */
static void add_event(json_t *entries, const char *name, const char *encoding)
{
	static const char *const keys[][2] = {
		{ "event", "EventCode" }, { "umask", "UMask" },	    { "cmask", "CounterMask" },
		{ "inv", "Invert" },	  { "edge", "EdgeDetect" }, { "any", "AnyThread" },
	};
	g_auto(GStrv) terms = g_strsplit_set(encoding, "/,", -1);
	json_t *entry = json_object();

	json_set_text(entry, "EventName", name);
	set_unit(entry, terms[0]);
	for (char **term = terms; *term; term++) {
		char *value = strchr(*term, '=');

		if (value)
			*value++ = 0;
		for (size_t i = 0; i < ARRAY_SIZE(keys); i++)
			if (!strcmp(*term, keys[i][0]))
				json_set_text(entry, keys[i][1], value ?: "1");
	}
	add_entry(entries, entry);
}

/* Descriptions are nearly half of the list, and nothing reads them. */
static json_t *load_without_descriptions(const GString *text)
{
	static const char key[] = "Description\": \"";
	g_autoptr(GString) kept = g_string_sized_new(text->len);
	const char *from = text->str;

	for (const char *at; (at = strstr(from, key)); from = json_string_end(at)) {
		at += strlen(key);
		g_string_append_len(kept, from, at - from);
	}
	return json_loads(g_string_append(kept, from)->str, 0, NULL);
}

json_t *perf_list_from_json(const GString *text)
{
	static const char *const keys[] = { "MetricName", "MetricExpr", "MetricThreshold",
					    "ScaleUnit" };
	g_autoptr(json_t) list = load_without_descriptions(text);
	json_t *entries = json_is_array(list) ? json_object() : NULL;
	const json_t *item;
	size_t at;

	json_array_foreach(list, at, item) {
		const char *event = json_get_text(item, "EventName"),
			   *encoding = json_get_text(item, "Encoding");
		json_t *entry;

		if (event && encoding)
			add_event(entries, event, encoding);
		if (!json_get_text(item, "MetricName") || !json_get_text(item, "MetricExpr"))
			continue;
		entry = json_object();
		for (size_t i = 0; i < ARRAY_SIZE(keys); i++)
			json_set_text(entry, keys[i], json_get_text(item, keys[i]));
		set_unit(entry, json_get_text(item, "Unit"));
		add_entry(entries, entry);
	}
	return entries;
}

/* The lines from *@line on, as far as the one that closes the bracket, joined and without it. */
static char *take_bracket(char ***line)
{
	GString *text = g_string_new(NULL);

	do {
		/* perf folds a line at a space, or after a comma. */
		append_part(text, g_str_has_suffix(text->str, ",") ? "" : " ", "%s",
			    g_strstrip(*(*line)++));
	} while (!g_str_has_suffix(text->str, "]") && **line && strspn(**line, " ") > ENTRY_INDENT);
	g_string_truncate(text, text->len - g_str_has_suffix(text->str, "]"));
	return g_string_free(g_string_erase(text, 0, 1), false);
}

/*
 * An event is its name, a [description] and an encoding. A metric is its name, a [description],
 * an [expression] and perhaps a [threshold]. Returns the line after the entry.
 */
static char **read_entry(json_t *entries, char **line, bool is_metric, bool *hybrid)
{
	g_autoptr(GPtrArray) brackets = g_ptr_array_new_with_free_func(g_free);
	char *name = *line++ + ENTRY_INDENT;
	json_t *entry;

	name[strcspn(name, " ")] = 0;
	while (*line && strspn(*line, " ") > ENTRY_INDENT) {
		if ((*line)[strspn(*line, " ")] == '[') {
			g_ptr_array_add(brackets, take_bracket(&line));
			continue;
		}
		if (!is_metric && g_str_has_suffix(g_strstrip(*line), "/"))
			add_event(entries, name, *line);
		*hybrid |= g_str_has_prefix(*line++, "cpu_core/");
	}
	if (!is_metric || brackets->len < 2)
		return line;
	entry = json_object();
	json_set_text(entry, "MetricName", name);
	json_set_text(entry, "MetricExpr", brackets->pdata[1]);
	json_set_text(entry, "MetricThreshold", brackets->len > 2 ? brackets->pdata[2] : NULL);
	/* This form names no metric's PMU. The perf that has no other has no FP metric for E-cores. */
	set_unit(entry, *hybrid ? "cpu_core" : NULL);
	add_entry(entries, entry);
	return line;
}

json_t *perf_list_from_details(const GString *text)
{
	g_auto(GStrv) lines = g_strsplit(text->str, "\n", -1);
	bool in_metrics = false, hybrid = false;
	json_t *entries = json_object();

	for (char **line = lines; *line;) {
		in_metrics |= g_str_has_prefix(*line, "Metric");
		if (strspn(*line, " ") == ENTRY_INDENT)
			line = read_entry(entries, line, in_metrics, &hybrid);
		else
			line++;
	}
	return entries;
}
