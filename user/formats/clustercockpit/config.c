// SPDX-License-Identifier: GPL-2.0
/* Parses the collector's JSON into LIKWID event sets and metrics. */
#include <string.h>

#include "formats/clustercockpit/config.h"
#include "util/file.h"

#define MAX_CALC_BYTES 4096

struct reader {
	struct mapping *mapping;
	/* Jansson keeps no positions, so each formula is looked for after the last. */
	const char *at;
	unsigned int line;
};

static void set_free(void *data)
{
	struct likwid_set *set = data;

	g_hash_table_unref(set->others);
	g_free(set);
}

static void move_past(struct reader *reader, const char *key)
{
	const char *found = strstr(reader->at, key);
	const size_t length = found ? (size_t)(found - reader->at) + strlen(key) :
				      strlen(reader->at);

	reader->line += line_at(reader->at, length) - 1;
	reader->at += length;
}

static void start_at(struct reader *reader, const char *key)
{
	*reader = (struct reader){ reader->mapping, reader->mapping->text->str, 1 };
	move_past(reader, key);
}

static bool read_metrics(struct reader *reader, const json_t *list, const struct likwid_set *set,
			 GError **error)
{
	const struct cockpit_config *config = reader->mapping->parsed;
	const json_t *object;
	size_t i;

	json_array_foreach(list, i, object) {
		struct cockpit_metric *metric = g_new(struct cockpit_metric, 1);

		if (json_object_get(object, "calc"))
			move_past(reader, "\"calc\"");
		*metric = (struct cockpit_metric){ json_get_text(object, "name"),
						   json_get_text(object, "calc"),
						   json_get_text(object, "unit"),
						   reader->line,
						   json_is_true(json_object_get(object, "publish")),
						   set };
		g_ptr_array_add(config->metrics, metric);
		if (!metric->name || !metric->calc)
			return fail(
				error,
				"%s:%u: a metric needs a \"name\" and a \"calc\" that are strings",
				reader->mapping->path, reader->line);
		if (strlen(metric->calc) > MAX_CALC_BYTES)
			return fail(error, "%s:%u: the formula exceeds the limit of %d bytes",
				    reader->mapping->path, reader->line, MAX_CALC_BYTES);
		if (set)
			g_hash_table_insert(config->by_name, (char *)metric->name, metric);
	}
	return true;
}

static const struct likwid_set *read_events(const struct cockpit_config *config, json_t *events)
{
	struct likwid_set *set = g_new0(struct likwid_set, 1);
	const char *counter;
	const json_t *event;

	set->others = g_hash_table_new(g_str_hash, g_str_equal);
	g_ptr_array_add(config->sets, set);
	json_object_foreach(events, counter, event) {
		struct likwid_entry *entry = g_new(struct likwid_entry, 1);

		*entry = (struct likwid_entry){ .counter = counter,
						.event = json_string_value(event) ?: "" };
		g_ptr_array_add(config->entries, entry);
		if (likwid_core_counter(counter) >= 0)
			set->core[likwid_core_counter(counter)] = entry;
		else
			g_hash_table_insert(set->others, (char *)counter, entry);
	}
	return set;
}

bool cockpit_parse(struct mapping *mapping, GError **error)
{
	struct reader reader = { mapping };
	struct cockpit_config *config;
	const json_t *collector, *set;
	json_error_t stop;
	json_t *document = json_loads(mapping->text->str, 0, &stop);
	size_t i;

	if (!document)
		return fail(error, "%s:%d: bad JSON: %s", mapping->path, MAX(stop.line, 1),
			    stop.text);
	config = g_new(struct cockpit_config, 1);
	*config = (struct cockpit_config){ document, g_ptr_array_new_with_free_func(set_free),
					   g_ptr_array_new_with_free_func(g_free),
					   g_ptr_array_new_with_free_func(g_free),
					   g_hash_table_new(g_str_hash, g_str_equal) };
	mapping->parsed = config;
	collector = json_object_get(document, "likwid") ?: document;
	start_at(&reader, "\"eventsets\"");
	json_array_foreach(json_object_get(collector, "eventsets"), i, set)
		if (!read_metrics(&reader, json_object_get(set, "metrics"),
				  read_events(config, json_object_get(set, "events")), error))
			return false;
	start_at(&reader, "\"globalmetrics\"");
	if (!read_metrics(&reader, json_object_get(collector, "globalmetrics"), NULL, error))
		return false;
	if (!config->metrics->len)
		cockpit_free(g_steal_pointer(&mapping->parsed));
	return true;
}

void cockpit_free(void *parsed)
{
	struct cockpit_config *config = parsed;

	g_hash_table_unref(config->by_name);
	g_ptr_array_unref(config->metrics);
	g_ptr_array_unref(config->entries);
	g_ptr_array_unref(config->sets);
	json_decref(config->document);
	g_free(config);
}
