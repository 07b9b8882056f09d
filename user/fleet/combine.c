// SPDX-License-Identifier: GPL-2.0
/* Adds up the runs of each host. A later run replaces an earlier one only on the CPUs that it measured. */
#include "fleet/fleet.h"
#include "fleet/hostlist.h"

/* A host's findings so far, from its last run backwards. */
struct combination {
	GPtrArray *findings;
	GHashTable *by_agreement;
	struct answers answers;
	struct cpuset cpus, measured, not_checked;
};

/* The sort is stable, so runs of one second stay in the order given. */
static int compare_runs(const void *left, const void *right)
{
	const struct host_run *a = *(struct host_run *const *)left,
			      *b = *(struct host_run *const *)right;

	return hostlist_compare(&a->name, &b->name) ?: (a->time > b->time) - (a->time < b->time);
}

static gboolean agree(const void *left, const void *right)
{
	const struct finding *a = left, *b = right;

	return finding_agrees(a, b) && a->in_baseline == b->in_baseline;
}

static void add_finding(struct combination *all, const struct finding *finding,
			const struct cpuset *cpus)
{
	struct finding *known = g_hash_table_lookup(all->by_agreement, finding);

	if (known) {
		cpuset_join(known->cpus, cpus);
		return;
	}
	known = finding_copy(finding);
	*known->cpus = *cpus;
	g_ptr_array_add(all->findings, known);
	g_hash_table_add(all->by_agreement, known);
}

static void add_outcome(struct combination *all, const struct outcome *outcome, bool latest)
{
	const struct finding *finding;

	for_each_item(finding, outcome->findings) {
		const bool fault = FAIL_ON_DEFAULT & BIT(finding->verdict);
		struct cpuset cpus;

		if (!finding->cpus) {
			if (latest)
				g_ptr_array_add(all->findings, finding_copy(finding));
			continue;
		}
		/* Where a later run could not measure, a fault stands and a pass does not. */
		cpus = *finding->cpus;
		cpuset_remove(&cpus, fault ? &all->measured : &all->cpus);
		if (cpuset_next(&cpus, 0) < 0)
			continue;
		add_finding(all, finding, &cpus);
		if (!latest && !verdict_passes(finding->verdict))
			answers_admit(&all->answers, finding);
	}
	cpuset_join(&all->cpus, &outcome->cpus);
	cpuset_join(&all->measured, &outcome->measured);
	cpuset_join(&all->not_checked, &outcome->not_checked);
}

static struct outcome *combine(struct fleet *fleet, struct host_run *const *runs, size_t count)
{
	g_autoptr(GHashTable) by_agreement = g_hash_table_new(finding_agreement_hash, agree);
	g_autoptr(GPtrArray) findings = findings_new();
	const struct host_run *last = runs[count - 1];
	struct combination all = { findings, by_agreement, last->outcome->answers };

	/* What was found on a processor that has since been replaced no longer holds. */
	for (size_t i = count; i > 0 && runs[i - 1]->traits[TRAIT_CPU] == last->traits[TRAIT_CPU];
	     i--)
		add_outcome(&all, runs[i - 1]->outcome, i == count);
	cpuset_remove(&all.not_checked, &all.cpus);
	return fleet_share(fleet, findings, &all.answers, &all.not_checked);
}

/* @last_on has the last run on each CPU, of whichever host. */
static void link_to_earlier(struct host_run *run, const struct host_run **last_on)
{
	for_each_cpu(cpu, &run->outcome->cpus) {
		if (!run->earlier && last_on[cpu] && last_on[cpu]->name == run->name)
			run->earlier = last_on[cpu];
		last_on[cpu] = run;
	}
}

void fleet_combine(struct fleet *fleet)
{
	g_autofree const struct host_run **last_on = g_new0(const struct host_run *, MAX_CPUS);
	struct host_run **runs;

	g_ptr_array_sort(fleet->runs, compare_runs);
	runs = (struct host_run **)fleet->runs->pdata;
	for (guint first = 0, end; first < fleet->runs->len; first = end) {
		for (end = first + 1;
		     end < fleet->runs->len && runs[end]->name == runs[first]->name;)
			end++;
		for (guint i = first; end - first > 1 && i < end; i++)
			link_to_earlier(runs[i], last_on);
		runs[end - 1]->combined = end - first > 1 ?
						  combine(fleet, runs + first, end - first) :
						  runs[first]->outcome;
		g_ptr_array_add(fleet->hosts, runs[end - 1]);
	}
}
