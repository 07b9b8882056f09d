// SPDX-License-Identifier: GPL-2.0
/* Groups the hosts by their findings, with the odd ones first. */
#include "fleet/fleet.h"
#include "fleet/hostlist.h"

/* The sort is stable, so runs of one second stay in the order given. */
static int compare_runs(const void *left, const void *right)
{
	const struct host_run *a = *(struct host_run *const *)left,
			      *b = *(struct host_run *const *)right;

	return hostlist_compare(&a->name, &b->name) ?: (a->time > b->time) - (a->time < b->time);
}

static bool has_odd_cpu(const struct outcome *outcome)
{
	const struct shared_finding *shared;

	for_each_item(shared, outcome->findings)
		if (shared->finding->odd_cpu)
			return true;
	return false;
}

static int compare_oddness(const void *left, const void *right)
{
	const struct outcome *a = *(struct outcome *const *)left,
			     *b = *(struct outcome *const *)right;

	if (has_odd_cpu(a) != has_odd_cpu(b))
		return has_odd_cpu(a) ? -1 : 1;
	return (int)a->hosts->len - (int)b->hosts->len ?: (int)b->faults - (int)a->faults;
}

/* Within an outcome, what is wrong comes first, a wrong count before a wrong table. */
static int urgency(const struct finding *finding)
{
	return finding->verdict == VERDICT_MISCOUNTS ? 0 : verdict_passes(finding->verdict) ? 2 : 1;
}

static void list_findings(struct fleet *fleet, const struct outcome *outcome, bool usual)
{
	struct shared_finding *shared;
	const struct host_run *run;

	for (int rank = 0; rank <= 2; rank++) {
		for_each_item(shared, outcome->findings) {
			if (urgency(shared->finding) != rank)
				continue;
			if (!shared->listed && (usual || !shared->usual)) {
				shared->listed = true;
				g_ptr_array_add(fleet->findings, shared);
			}
			/* A run may hold one finding twice. */
			if (shared->last_outcome != outcome)
				for_each_item(run, outcome->hosts)
					g_ptr_array_add(shared->hosts, (char *)run->name);
			shared->last_outcome = outcome;
		}
	}
}

static enum status status_of(const struct fleet *fleet, unsigned int fail_on)
{
	g_autoptr(GPtrArray) findings = g_ptr_array_new();
	const struct shared_finding *shared;

	for_each_item(shared, fleet->findings)
		g_ptr_array_add(findings, shared->finding);
	return fleet->damaged->len ? STATUS_BAD_INPUT :
				     findings_summarise(findings, fail_on, true).status;
}

static void order_hosts(struct fleet *fleet)
{
	struct shared_finding *shared;
	const struct outcome *outcome;
	struct host_run *run;

	g_ptr_array_sort(fleet->runs, compare_runs);
	for_each_item(run, fleet->runs) {
		struct host_run *next = run_at + 1 < fleet->runs->len ?
						fleet->runs->pdata[run_at + 1] :
						NULL;

		if (next && next->name == run->name) {
			next->earlier = run;
			continue;
		}
		g_ptr_array_add(fleet->hosts, run);
		if (!run->outcome->hosts->len)
			g_ptr_array_add(fleet->outcomes, run->outcome);
		g_ptr_array_add(run->outcome->hosts, run);
	}
	if (!fleet->outcomes->len)
		return;
	g_ptr_array_sort(fleet->outcomes, compare_oddness);
	outcome = fleet->outcomes->pdata[fleet->outcomes->len - 1];
	for_each_item(shared, outcome->findings)
		shared->usual = true;
	for_each_item(outcome, fleet->outcomes)
		list_findings(fleet, outcome, outcome_at + 1 == fleet->outcomes->len);
	for_each_item(shared, fleet->findings)
		g_ptr_array_sort(shared->hosts, hostlist_compare);
}

void fleet_settle(struct fleet *fleet, unsigned int fail_on)
{
	fleet->fail_on = fail_on;
	order_hosts(fleet);
	fleet->status = status_of(fleet, fail_on);
}
