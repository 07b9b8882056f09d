// SPDX-License-Identifier: GPL-2.0
/* Findings on raw events: where no metric is defined, and where they alone show a fault. */
#include "check/steps.h"
#include "judge/judge.h"
#include "machine/measure.h"

/* Whether the first @count findings already report such a miscount on @raw's CPUs. */
static bool is_reported(const GPtrArray *findings, guint count, const struct finding *raw)
{
	struct cpuset left = *raw->cpus;

	for (guint i = 0; i < count; i++) {
		const struct finding *finding = findings->pdata[i];

		if (finding->verdict == VERDICT_MISCOUNTS && (finding->odd_cpu || !raw->odd_cpu))
			cpuset_remove(&left, finding->cpus);
	}
	return !cpuset_count(&left);
}

static void keep_worst(struct result *result, const struct finding *finding)
{
	if (result->counters &&
	    verdict_severity(finding->verdict) <= verdict_severity(result->counters->verdict))
		return;
	g_clear_pointer(&result->counters, finding_free);
	result->counters = finding_copy(finding);
}

static void add_eventless(const struct check *check, const struct pmu *pmu)
{
	struct finding *finding = finding_new("FP events", pmu->name);

	finding->cpus = g_new(struct cpuset, 1);
	machine_cpus_of(check->request.machine, pmu, finding->cpus);
	if (pmu->title)
		finding_add_reason(finding, "%s has no event that counts FP arithmetic",
				   pmu->title);
	else
		finding_add_reason(
			finding,
			"fpmsr has no table for this CPU; fpmsr-check discover finds its FP events");
	keep_worst(check->result, finding);
	if (check_defines_metric(check, pmu))
		finding_free(finding);
	else
		g_ptr_array_add(check->result->findings, finding);
}

/* An event whose work cannot run here reads 0 throughout, which is no pass. */
static bool is_exercised(const struct machine *machine, const struct event_request *request)
{
	int32_t cells[WORKLOAD_COUNT];

	documented_cells(request->pmu, request->event, CERTAINTY_GUESSED, cells);
	for_each_workload(w)
		if (cells[w] > 0 && workload_runs_on(w, machine->isa))
			return true;
	return false;
}

static void judge_pmu(const struct check *check, const struct pmu *pmu, const GArray *requests)
{
	GPtrArray *findings = check->result->findings;
	const bool defined = check_defines_metric(check, pmu);
	const guint first = findings->len;

	if (!pmu_has_events(pmu))
		add_eventless(check, pmu);
	for (guint i = 0; i < requests->len; i++) {
		const struct event_request *request = &g_array_index(requests, struct event_request,
								     i);
		const struct event_table *table = pmu_event(pmu, request->event.code);

		if (request->pmu == pmu && table)
			judge_event_on_all_cpus(pmu, request->event, check->result->matrices,
						table->secondary ||
							!is_exercised(check->request.machine,
								      request),
						findings);
	}
	for (guint i = first; i < findings->len; i++)
		keep_worst(check->result, findings->pdata[i]);
	for (guint i = findings->len; defined && i-- > first;) {
		const struct finding *raw = findings->pdata[i];

		/* --metric hides the other events' faults, but not a core that differs. */
		if (raw->verdict != VERDICT_MISCOUNTS || is_reported(findings, first, raw) ||
		    (check_names_metrics(check) && !raw->odd_cpu))
			g_ptr_array_remove_index(findings, i);
	}
}

void raw_events_judge(const struct check *check, const GArray *requests)
{
	const struct scope *scope = check->environment.scope;
	const struct finding *finding;

	for (size_t i = 0; i < scope->target_count; i++)
		judge_pmu(check, scope->targets[i].pmu, requests);
	/* Events may count right alone, and wrong beside a metric's others. */
	for_each_item(finding, check->result->findings)
		if (finding->verdict == VERDICT_MISCOUNTS ||
		    (!check->result->counters && finding->verdict == VERDICT_NOT_MEASURED))
			keep_worst(check->result, finding);
}
