// SPDX-License-Identifier: GPL-2.0
#include "cmd/cmd.h"
#include "cpu/libpfm.h"
#include "cpu/names.h"
#include "machine/host.h"
#include "machine/obstacles.h"
#include "sources/papi_library.h"
#include "util/terminal.h"

static json_t *describe_pmu(const struct machine *machine, const struct target *target)
{
	json_t *events = json_array();
	struct cpuset cpus;

	machine_cpus_of(machine, target->pmu, &cpus);
	for (const struct event_table *const *table = target->pmu->events; *table; table++)
		json_array_append_new(events, json_sprintf("0x%02x", (*table)->code));
	return json_pack("{ss ss so si so}", "pmu", target->pmu->name, "title",
			 target->pmu->title ?: "a CPU that has no table", "cpus", json_cpus(&cpus),
			 "free_counters", target->counters, "events", events);
}

static void print_pmu(const struct machine *machine, const struct target *target)
{
	g_autoptr(GString) events = g_string_new(NULL);
	g_autofree char *list = NULL;
	struct cpuset cpus;

	machine_cpus_of(machine, target->pmu, &cpus);
	list = cpuset_format(&cpus);
	for (const struct event_table *const *table = target->pmu->events; *table; table++)
		append_part(events, " ", "0x%02x", (*table)->code);
	print_line("%-13s %s (%s) on CPU %s: %u free counters, FP events: %s",
		   "pmu:", target->pmu->name, target->pmu->title ?: "no table", list,
		   target->counters, events->len ? events->str : "none known");
}

static void print_text(const struct machine *machine, json_t *host, const GPtrArray *obstacles)
{
	const struct obstacle *obstacle;
	const json_t *value;
	const char *key;

	print_line("%-13s %s", "source:", identity_source());
	json_object_foreach(host, key, value) {
		g_autofree char *label = g_strconcat(key, ":", NULL);

		if (!name_listed("name time", key))
			print_line("%-13s %s", label, json_string_value(value));
	}
	for (size_t i = 0; i < machine->target_count; i++)
		print_pmu(machine, &machine->targets[i]);
	print_newline();
	print_line("%s",
		   obstacles->len ? "In the way:" : "Nothing stands in the way of a full check.");
	for_each_item(obstacle, obstacles) {
		print_line("  %s", obstacle->problem);
		print_line("      remedy: %s", obstacle->advice);
	}
}

static void print_json(const struct machine *machine, json_t *host, const GPtrArray *obstacles)
{
	g_autoptr(json_t) document = json_document();
	json_t *pmus = json_array(), *list = json_array();
	const struct obstacle *obstacle;

	for (size_t i = 0; i < machine->target_count; i++)
		json_array_append_new(pmus, describe_pmu(machine, &machine->targets[i]));
	for_each_item(obstacle, obstacles)
		json_array_append_new(list,
				      json_pack("{ss so ss}", "topic", obstacle_topic(obstacle),
						"problem", json_text(obstacle->problem), "remedy",
						obstacle->advice));
	json_object_set(document, "host", host);
	json_set_text(document, "source", identity_source());
	json_object_set_new(document, "pmus", pmus);
	json_object_set_new(document, "obstacles", list);
	json_print(document);
}

enum status info_main(const struct options *options)
{
	g_autoptr(GPtrArray) obstacles = NULL;
	g_autoptr(json_t) host = NULL;
	struct papi_process papi;
	struct machine machine;
	struct cpuset cpus;

	cpuset_allowed(&cpus);
	machine_probe(&machine, &cpus);
	library_start(&papi, &machine, NULL, NULL);
	machine_name_targets(&machine);
	obstacles = obstacles_find(&machine, papi.facts);
	host = host_describe(&machine, papi.facts);
	(options->json ? print_json : print_text)(&machine, host, obstacles);
	papi_process_stop(&papi);
	machine_clear(&machine);
	return STATUS_OK;
}
