// SPDX-License-Identifier: GPL-2.0
/* Sums up what was found of each installed tool. */
#include "check/steps.h"

static bool has_finding(const struct check *check, const struct tool *tool, const struct pmu *pmu)
{
	const struct finding *finding;

	for_each_item(finding, check->result->findings)
		if (same_name(finding->tool, tool->name) && same_name(finding->pmu, pmu->name) &&
		    (!tool_failed(tool) || finding->verdict == VERDICT_NOT_MEASURED))
			return true;
	return false;
}

static void add_missing(const struct check *check, const struct tool *tool, const struct pmu *pmu)
{
	struct finding *finding = finding_new("FLOP counts", pmu->name);
	g_autofree char *why = obstacle_format(&tool->obstacle);

	finding->tool = g_strdup(tool->name);
	finding->counts_flops = true;
	finding->cpus = g_new(struct cpuset, 1);
	machine_cpus_of(check->request.machine, pmu, finding->cpus);
	finding_decide(finding, tool_failed(tool) ? VERDICT_NOT_MEASURED : VERDICT_UNAVAILABLE,
		       LAYER_NONE, "%s", why ?: "it defines none for these CPUs");
	g_ptr_array_add(check->result->findings, finding);
}

void tools_add_missing(const struct check *check)
{
	const struct scope *scope = check->environment.scope;
	const struct tool *tool;

	for_each_item(tool, check->result->tools)
		for (size_t i = 0; i < scope->target_count; i++)
			if ((tool->obstacle.kind || !check_names_metrics(check)) &&
			    !has_finding(check, tool, scope->targets[i].pmu))
				add_missing(check, tool, scope->targets[i].pmu);
}

#define MENDABLE (BIT(VERDICT_MIS_MAPPED) | BIT(VERDICT_ESTIMATED) | BIT(VERDICT_UNAVAILABLE))

static const char *const advice[VERDICT_COUNT] = {
	[VERDICT_OK] = "use its FLOP counts as they are",
	[VERDICT_LIMITED] = "allow for the limit of the hardware",
	[VERDICT_ESTIMATED] = "count fewer events at once",
	[VERDICT_MIS_MAPPED] = "do not use the metrics that are mis-mapped",
	[VERDICT_MISCOUNTS] = "mend the counters first",
	[VERDICT_UNAVAILABLE] = "count with another tool",
	[VERDICT_NOT_MEASURED] = "see why its metrics were not measured",
};

static void conclude(const struct check *check, struct tool *tool)
{
	const struct source *source = source_named(tool->name);
	const struct finding *finding;
	bool mendable = false, seen = false;

	tool->flops = VERDICT_UNAVAILABLE;
	for_each_item(finding, check->result->findings) {
		if (!same_name(finding->tool, tool->name) || !finding->counts_flops ||
		    finding->aside)
			continue;
		seen = true;
		mendable |= finding->fix || source->takes_raw_codes;
		if (verdict_severity(finding->verdict) > verdict_severity(tool->flops))
			tool->flops = finding->verdict;
	}
	if (!seen && check_names_metrics(check))
		tool->flops = VERDICT_NOT_MEASURED;
	if (tool->obstacle.kind) {
		tool->flops = tool_failed(tool) ? VERDICT_NOT_MEASURED : VERDICT_UNAVAILABLE;
		tool->advice = obstacle_format(&tool->obstacle);
	} else if (mendable && (BIT(tool->flops) & MENDABLE)) {
		tool->advice = g_strdup(source->how_to_mend);
	} else {
		tool->advice = g_strdup(advice[tool->flops]);
	}
}

bool tools_conclude(const struct check *check)
{
	const struct finding *finding;
	struct tool *tool;

	for_each_item(tool, check->result->tools)
		conclude(check, tool);
	for_each_item(finding, check->result->findings) {
		tool = tool_find(check->result->tools, finding->tool);
		if (check_names_metrics(check) &&
		    (finding->verdict == VERDICT_UNAVAILABLE || (tool && tool->obstacle.kind)))
			return false;
	}
	return true;
}
