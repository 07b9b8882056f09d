// SPDX-License-Identifier: GPL-2.0
/* Reads either form of "perf list", and writes what bears on FP work as perf's files have it. */
#include <string.h>

#include "sources/perf_list.h"

#define ENTRY_INDENT 2

static void set_unit(json_t *entry, const char *unit)
{
	if (unit && !name_listed("cpu default_core", unit))
		json_set_text(entry, "Unit", unit);
}

static json_t *event_entry(const struct perf_listed *event)
{
	static const char *const keys[][2] = {
		{ "event", "EventCode" }, { "umask", "UMask" },	    { "cmask", "CounterMask" },
		{ "inv", "Invert" },	  { "edge", "EdgeDetect" }, { "any", "AnyThread" },
	};
	g_auto(GStrv) terms = g_strsplit_set(event->encoding, "/,", -1);
	json_t *entry = json_object();

	json_set_text(entry, "EventName", event->name);
	set_unit(entry, terms[0]);
	for (char **term = terms; *term; term++) {
		char *value = strchr(*term, '=');

		if (value)
			*value++ = 0;
		for (size_t i = 0; i < ARRAY_SIZE(keys); i++)
			if (!strcmp(*term, keys[i][0]))
				json_set_text(entry, keys[i][1], value ?: "1");
	}
	return entry;
}

static json_t *metric_entry(const struct perf_listed *metric)
{
	json_t *entry = json_object();

	json_set_text(entry, "MetricName", metric->name);
	json_set_text(entry, "MetricExpr", metric->expression);
	json_set_text(entry, "MetricThreshold", metric->threshold);
	json_set_text(entry, "ScaleUnit", metric->scale);
	set_unit(entry, metric->unit);
	return entry;
}

/* A metric is listed once for each group that it is in, and gets one entry. */
static json_t *fp_entries(const GArray *all)
{
	g_autoptr(GPtrArray) kept = perf_list_keep_fp(all);
	g_autoptr(json_t) by_key = json_object();
	json_t *entry, *entries = json_array();
	const struct perf_listed *listed;
	const char *key;

	for_each_item(listed, kept) {
		g_autofree char *unit_and_name = NULL;

		entry = listed->encoding ? event_entry(listed) : metric_entry(listed);
		unit_and_name = g_strconcat(json_get_text(entry, "Unit") ?: "", "/", listed->name,
					    NULL);
		json_object_set_new(by_key, unit_and_name, entry);
	}
	json_object_foreach(by_key, key, entry)
		json_array_append(entries, entry);
	return entries;
}

static GArray *list_new(void)
{
	return g_array_new(false, false, sizeof(struct perf_listed));
}

static void list_add(GArray *all, struct perf_listed listed)
{
	if (listed.name && (listed.encoding || listed.expression))
		g_array_append_val(all, listed);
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
	g_autoptr(json_t) list = load_without_descriptions(text);
	g_autoptr(GArray) all = list_new();
	const json_t *item;
	size_t at;

	json_array_foreach(list, at, item) {
		list_add(all, (struct perf_listed){ json_get_text(item, "EventName"),
						    .encoding = json_get_text(item, "Encoding") });
		list_add(all, (struct perf_listed){
				      json_get_text(item, "MetricName"),
				      json_get_text(item, "Unit"),
				      .expression = json_get_text(item, "MetricExpr"),
				      .threshold = json_get_text(item, "MetricThreshold"),
				      .scale = json_get_text(item, "ScaleUnit"),
			      });
	}
	return json_is_array(list) ? fp_entries(all) : NULL;
}

static size_t indent_of(const char *line)
{
	size_t indent = 0;

	while (line[indent] == ' ')
		indent++;
	return indent;
}

/* Ends the line at *@at and moves past it. Returns its text, without the spaces around it. */
static char *take_line(char **at, size_t *length)
{
	char *text = *at + indent_of(*at), *end = strchrnul(text, '\n');

	*at = end + !!*end;
	while (end > text && g_ascii_isspace(end[-1]))
		end--;
	*end = 0;
	*length = end - text;
	return text;
}

/* Joins to @text, in place, the lines as far as the one that closes its bracket. */
static const char *take_bracket(char **at, char *text, size_t length)
{
	char *end = text + length;

	while (end[-1] != ']' && indent_of(*at) > ENTRY_INDENT) {
		const char *more = take_line(at, &length);

		/* perf folds a line at a space, or after a comma. */
		if (end[-1] != ',')
			*end++ = ' ';
		end = (char *)memmove(end, more, length) + length;
	}
	*(end - (end[-1] == ']')) = 0;
	return text + 1;
}

/*
 * An event is its name, a [description] and an encoding. A metric is its name, a [description],
 * an [expression] and perhaps a [threshold].
 */
static void read_entry(GArray *all, char **at, bool is_metric, bool *hybrid)
{
	const char *brackets[3] = { NULL };
	size_t length, count = 0;
	char *name = take_line(at, &length);

	*strchrnul(name, ' ') = 0;
	while (indent_of(*at) > ENTRY_INDENT) {
		char *text = take_line(at, &length);

		if (*text == '[') {
			const char *bracket = take_bracket(at, text, length);

			if (count < ARRAY_SIZE(brackets))
				brackets[count++] = bracket;
		} else if (!is_metric && strchr(text, '=') && text[length - 1] == '/') {
			list_add(all, (struct perf_listed){ name, .encoding = text });
			*hybrid |= !strncmp(text, "cpu_core/", strlen("cpu_core/"));
		}
	}
	/* This form names no metric's PMU. The perf that has no other has no FP metric for E-cores. */
	if (is_metric)
		list_add(all, (struct perf_listed){ name, *hybrid ? "cpu_core" : NULL,
						    .expression = brackets[1],
						    .threshold = brackets[2] });
}

json_t *perf_list_from_details(GString *text)
{
	bool in_metrics = false, hybrid = false;
	g_autoptr(GArray) all = list_new();
	size_t length;

	for (char *at = text->str; *at;) {
		const size_t indent = indent_of(at);

		if (indent == ENTRY_INDENT)
			read_entry(all, &at, in_metrics, &hybrid);
		else
			in_metrics |= g_str_has_prefix(take_line(&at, &length), "Metric") &&
				      !indent;
	}
	return fp_entries(all);
}
