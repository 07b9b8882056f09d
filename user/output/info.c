// SPDX-License-Identifier: GPL-2.0
/* Prints the machine, its PMUs and its obstacles. */
#include "output/info.h"
#include "output/json.h"
#include "util/terminal.h"

/* Whether the kernel gives any core of @pmu, or of any type if that is NULL, a PMU that counts. */
static bool has_pmu(const struct machine *machine, const struct pmu *pmu)
{
	const struct matrix *matrix;

	for_each_item(matrix, machine->matrices)
		if ((!pmu || matrix->pmu == pmu) && matrix->obstacle.kind != OBSTACLE_NO_PMU)
			return true;
	return false;
}

static unsigned int free_counters(const struct machine *machine, const struct target *target)
{
	return has_pmu(machine, target->pmu) ? target->free_counters : 0;
}

/* Where counts would come from. */
static const char *source_of_counts(const struct machine *machine)
{
	return has_pmu(machine, NULL) ? identity_source() : "none";
}

static json_t *describe_pmu(const struct machine *machine, const struct target *target)
{
	json_t *events = json_array();
	struct cpuset cpus;

	machine_cpus_of(machine, target->pmu, &cpus);
	for (const struct event_table *const *table = target->pmu->events; *table; table++)
		json_array_append_new(events, json_sprintf("0x%02x", (*table)->code));
	return json_pack("{ss ss so si so}", "pmu", target->pmu->name, "title",
			 target->pmu->title ?: "a CPU that has no table", "cpus", json_cpus(&cpus),
			 "free_counters", free_counters(machine, target), "events", events);
}

static void print_pmu(const struct machine *machine, const struct target *target)
{
	g_autoptr(GString) events = g_string_new(NULL);
	g_autofree char *counters = has_pmu(machine, target->pmu) ?
					    g_strdup_printf("%u free counters",
							    target->free_counters) :
					    g_strdup("no counters");
	g_autofree char *list = NULL;
	struct cpuset cpus;

	machine_cpus_of(machine, target->pmu, &cpus);
	list = cpuset_format(&cpus);
	for (const struct event_table *const *table = target->pmu->events; *table; table++)
		append_part(events, " ", "0x%02x", (*table)->code);
	print_line("%-13s %s (%s) on CPU %s: %s, FP events: %s", "pmu:", target->pmu->name,
		   target->pmu->title ?: "no table", list, counters,
		   events->len ? events->str : "none known");
}

void info_print_text(const struct info *info)
{
	const struct machine *machine = info->machine;
	const struct obstacle *obstacle;
	const struct tool *tool;
	const json_t *value;
	const char *key;

	print_line("%-13s %s", "source:", source_of_counts(machine));
	json_object_foreach(info->host, key, value) {
		g_autofree char *label = g_strconcat(key, ":", NULL);

		if (!name_listed("name time", key))
			print_line("%-13s %s", label, json_string_value(value));
	}
	for (size_t i = 0; i < machine->scope.target_count; i++)
		print_pmu(machine, &machine->scope.targets[i]);
	for_each_item(tool, info->tools)
		print_line("%-13s %s %s, %s", "tool:", tool->title,
			   tool->version ?: "of unknown version", tool->path ?: "not found");
	print_newline();
	print_line("%s", info->obstacles->len ? "In the way:" :
						"Nothing stands in the way of a full check.");
	for_each_item(obstacle, info->obstacles) {
		print_line("  %s", obstacle->problem);
		print_line("      remedy: %s", obstacle->advice);
	}
}

void info_print_json(const struct info *info)
{
	const struct machine *machine = info->machine;
	g_autoptr(json_t) document = json_document();
	json_t *pmus = json_array(), *list = json_array();
	const struct obstacle *obstacle;

	for (size_t i = 0; i < machine->scope.target_count; i++)
		json_array_append_new(pmus, describe_pmu(machine, &machine->scope.targets[i]));
	for_each_item(obstacle, info->obstacles)
		json_array_append_new(list,
				      json_pack("{ss so ss}", "topic", obstacle_topic(obstacle),
						"problem", json_text(obstacle->problem), "remedy",
						obstacle->advice));
	json_object_set(document, "host", info->host);
	json_set_text(document, "source", source_of_counts(machine));
	json_object_set_new(document, "pmus", pmus);
	json_object_set_new(document, "tools", tools_to_json(info->tools, false));
	json_object_set_new(document, "obstacles", list);
	json_print(document);
}
