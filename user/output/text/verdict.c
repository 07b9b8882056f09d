// SPDX-License-Identifier: GPL-2.0
/* The end of an overview, where a terminal leaves it: the faults, the next step and the result. */
#include <string.h>

#include "output/text/parts.h"

#define NAMES_ROOM 44

static char *wrong_instruction_count(const struct finding *finding)
{
	return finding->verdict == VERDICT_MIS_MAPPED && !finding->in_baseline &&
			       !finding->counts_flops ?
		       g_strdup(finding->tool) :
		       NULL;
}

static char *wrong_flop_count(const struct finding *finding)
{
	return finding->verdict == VERDICT_MIS_MAPPED && !finding->in_baseline &&
			       finding->counts_flops ?
		       g_strdup(finding->tool) :
		       NULL;
}

static const struct tool *tool_of(const struct result *result, const GPtrArray *group)
{
	return tool_find(result->tools, ((const struct finding *)group->pdata[0])->tool);
}

static void print_wrong_definitions(const struct result *result)
{
	g_autoptr(GPtrArray) others = findings_group(result->findings, wrong_instruction_count);
	g_autoptr(GPtrArray) flops = findings_group(result->findings, wrong_flop_count);
	g_autoptr(GString) list = g_string_new(NULL);
	const GPtrArray *group;

	for_each_item(group, others) {
		g_autofree char *names = metric_names(group, NAMES_ROOM);

		append_part(list, "; ", "%s's %s", tool_of(result, group)->title, names);
	}
	if (list->len)
		print_wrapped("", 0, COLOUR_YELLOW, "Wrong instruction counts: %s.", list->str);
	for_each_item(group, flops) {
		const struct finding *first = group->pdata[0];
		g_autofree char *brief = finding_in_brief(first);

		print_wrapped("", 0, COLOUR_RED, "In %s's %s%s%s, %s.",
			      tool_of(result, group)->title, first->metric,
			      first->group ? " of " : "", first->group ?: "", brief);
	}
}

static char *advise_on_counters(const struct result *result)
{
	static const char *const advice[LAYER_COUNT] = {
		[LAYER_HARDWARE] =
			"save the run with --json and report it: no CPU here counts as documented",
		[LAYER_HARDWARE_OR_PERF] = "load fpmsr.ko and check again",
		[LAYER_PERF] = "use another kernel, or a tool that bypasses perf",
		[LAYER_HYPERVISOR] = "check the host of this virtual machine",
	};
	const struct finding *finding, *first = NULL;
	g_autofree char *list = NULL;
	struct cpuset odd = {};

	for_each_item(finding, result->findings) {
		if (finding->verdict != VERDICT_MISCOUNTS || finding->in_baseline)
			continue;
		first = first ?: finding;
		if (finding->odd_cpu)
			cpuset_join(&odd, finding->cpus);
	}
	list = cpuset_format(&odd);
	if (*list)
		return g_strdup_printf("trust no count from CPU %s, or take it out of service",
				       list);
	return first ? g_strdup(advice[first->layer]) : NULL;
}

static char *next_step(const struct result *result)
{
	char *step = advise_on_counters(result);
	const struct finding *finding;
	const struct tool *tool;

	if (!step && result->has_mended && findings_have_fix(result->findings))
		return g_strdup("use what was written and check again; this result is without it");
	for_each_item(tool, result->tools)
		if (!step && tool->flops == VERDICT_MIS_MAPPED)
			step = g_strdup_printf("for %s, %s", tool->title, tool->advice);
	if (!step && result->summary.status == STATUS_NOT_MEASURED)
		return g_strdup("fpmsr-check info lists what stands in the way");
	for_each_item(finding, result->findings)
		if (!step && !result->verbose && finding->verdict == VERDICT_MIS_MAPPED)
			step = g_strdup(
				"--verbose shows each fault, with its fix where there is one");
	for_each_item(tool, result->tools)
		if (!step && tool->flops != VERDICT_OK && result->backends & BIT(BACKEND_PERF))
			step = g_strdup(
				"fpmsr-check count -- PROGRAM counts FLOPs without these tools");
	return step;
}

/* "PAPI and perf give no FLOP count" */
static void append_tools(const struct result *result, enum verdict flops, const char *verb,
			 const char *object, GString *text)
{
	g_autoptr(GPtrArray) titles = g_ptr_array_new();
	g_autofree char *list = NULL;
	const struct tool *tool;

	for_each_item(tool, result->tools)
		if (tool->flops == flops)
			g_ptr_array_add(titles, (char *)tool->title);
	list = join_in_words(titles, " and ");
	if (titles->len)
		append_part(text, " and ", "%s %s%s %s", list, verb, titles->len == 1 ? "s" : "",
			    object);
}

/* What a user who reads only the last line must still know. */
static void append_reservations(const struct result *result, GString *text)
{
	g_autoptr(GString) reservations = g_string_new(NULL);

	append_tools(result, VERDICT_UNAVAILABLE, "offer", "no FLOP count", reservations);
	append_tools(result, VERDICT_ESTIMATED, "give", "estimates", reservations);
	if (reservations->len)
		append_part(text, ", but ", "%s", reservations->str);
}

static void print_result(const struct result *result)
{
	g_autoptr(GString) text = g_string_new(status_name(result->summary.status));
	const struct finding *worst = result->summary.status == STATUS_BAD_INPUT ?
					      NULL :
					      findings_worst_failure(result->findings,
								     result->fail_on);

	if (worst && worst->verdict == VERDICT_MISCOUNTS) {
		g_string_append(text, ": the counters miscount");
	} else if (worst) {
		append_part(text, ": ", "%s is %s",
			    worst->counts_flops ? "a FLOP count" : worst->metric,
			    verdict_name(worst->verdict));
	} else if (result->summary.status == STATUS_FAULT) {
		const bool complete = findings_are_complete(result->findings);

		g_string_assign(text, complete ? "no FLOP count is wrong" : "not all was measured");
		if (complete)
			append_reservations(result, text);
		g_string_append(text, "; exit 1 for instruction counts");
	} else if (result->summary.status == STATUS_OK) {
		append_reservations(result, text);
	}
	print_wrapped("Result:", strlen("Result: "), COLOUR_NONE, "%s", text->str);
}

void verdict_print(const struct result *result)
{
	g_autoptr(GPtrArray) relevant = g_ptr_array_new();
	g_autofree char *step = next_step(result);
	struct finding *finding;

	for_each_item(finding, result->findings)
		if (!finding->aside)
			g_ptr_array_add(relevant, finding);
	if (result->counters && result->counters->verdict == VERDICT_NOT_MEASURED)
		g_ptr_array_add(relevant, result->counters);
	print_wrong_definitions(result);
	unmeasured_print(relevant);
	miscounts_print(relevant);
	if (step)
		print_wrapped("Next:", strlen("Result: "), COLOUR_NONE, "%s.", step);
	print_result(result);
}
