// SPDX-License-Identifier: GPL-2.0
/* The merged runs, for programs: as JSON, for GitHub and for Prometheus. */
#include "fleet/fleet.h"
#include "fleet/hostlist.h"
#include "output/text.h"
#include "util/terminal.h"

void fleet_print_github(const struct fleet *fleet)
{
	findings_print_github(fleet->findings, fleet->fail_on);
	print_line("Result: %s", status_name(fleet->status));
}

void fleet_print_prometheus(const struct fleet *fleet)
{
	g_autofree struct host_state *states = g_new(struct host_state, fleet->hosts->len);
	const struct host_run *run;

	for_each_item(run, fleet->hosts)
		states[run_at] = (struct host_state){
			run->name, run->time,
			findings_summarise(run->combined->findings, fleet->fail_on, true).status,
			run->combined->findings, &run->combined->not_checked
		};
	hosts_print_prometheus(states, fleet->hosts->len);
	gauge_print("fpmsr_damaged_runs", "Saved runs that could not be read.",
		    fleet->damaged->len);
}

static json_t *names_to_json(const GPtrArray *names)
{
	g_autoptr(GPtrArray) sorted = g_ptr_array_new();

	g_ptr_array_extend(sorted, (GPtrArray *)names, NULL, NULL);
	g_ptr_array_sort(sorted, hostlist_compare);
	return json_texts(sorted);
}

static json_t *group_to_json(const struct host_group *group, const struct cpu_type *type)
{
	const struct answers *answers = &group_outcome(group)->answers;
	g_autoptr(GPtrArray) names = host_names(group->hosts);
	json_t *tools = json_array();

	for (size_t i = 0; i < SOURCE_COUNT; i++)
		if (answers->tools[i] != NOT_INSTALLED)
			json_array_append_new(tools,
					      json_pack("{ss ss}", "tool",
							all_sources[i]->format->tool, "flops",
							verdict_name(answers->tools[i])));
	return json_pack("{so so ss so}", "hosts", json_texts(names), "type",
			 json_text(type->title), "counters", verdict_name(answers->counters),
			 "tools", tools);
}

static void add_groups(json_t *document, const struct fleet *fleet)
{
	json_t *odd = json_array(), *usual = json_array();
	const struct cpu_type *type;
	struct host_group *group;

	for_each_item(type, fleet->types) {
		for_each_item(group, type->groups) {
			json_t *object = group_to_json(group, type);

			if (group != usual_group(type))
				json_object_set_new(object, "differences",
						    fleet_differences(group, usual_group(type)));
			json_array_append_new(group == usual_group(type) ? usual : odd, object);
		}
	}
	json_object_set_new(document, "odd", odd);
	json_object_set_new(document, "usual", usual);
}

static json_t *not_checked_to_json(const struct fleet *fleet)
{
	g_autoptr(GPtrArray) groups = items_group(fleet->hosts, host_not_checked, NULL);
	json_t *array = json_array();
	const GPtrArray *group;

	for_each_item(group, groups) {
		g_autoptr(GPtrArray) names = host_names(group);
		const struct host_run *first = group->pdata[0];

		json_array_append_new(array,
				      json_pack("{so so}", "hosts", json_texts(names), "cpus",
						json_cpus(&first->combined->not_checked)));
	}
	return array;
}

static json_t *changes_to_json(const struct fleet *fleet)
{
	g_autoptr(GPtrArray) changes = fleet_changes(fleet);
	const struct change *change;
	json_t *array = json_array();

	for_each_item(change, changes)
		json_array_append_new(array, json_pack("{ss ss ss ss}", "host", change->host,
						       "what", change->what, "before",
						       change->before, "after", change->after));
	return array;
}

void fleet_print_json(const struct fleet *fleet)
{
	g_autoptr(json_t) document = json_document();
	const struct shared_finding *shared;
	json_t *findings = json_array();
	const struct host_run *run;
	unsigned int backends = 0;
	const char *source = NULL;

	for_each_item(run, fleet->hosts) {
		const struct answers *answers = &run->combined->answers;

		/* If any run is emulated, the report says "emulated". */
		if (!source || same_name(source, "none") || same_name(answers->source, "emulated"))
			source = answers->source;
		backends |= answers->backends;
	}
	for_each_item(shared, fleet->shared) {
		json_t *finding = finding_to_json(shared->finding);

		json_object_set_new(finding, "hosts", names_to_json(shared->hosts));
		json_array_append_new(findings, finding);
	}
	json_set_text(document, "source", source);
	json_object_set_new(document, "read_through", backends_to_json(backends));
	json_object_set_new(document, "summary", json_pack("{si}", "status", fleet->status));
	json_object_set_new(document, "findings", findings);
	add_groups(document, fleet);
	json_object_set_new(document, "not_checked", not_checked_to_json(fleet));
	json_object_set_new(document, "changes", changes_to_json(fleet));
	json_object_set_new(document, "damaged", json_texts(fleet->damaged));
	json_print(document);
}
