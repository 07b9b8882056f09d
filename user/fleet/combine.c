// SPDX-License-Identifier: GPL-2.0
/* Adds up the runs of each host. A later run replaces an earlier one only in what it judged again. */
#include "fleet/fleet.h"
#include "fleet/hostlist.h"

/* Where later runs have judged something. */
struct coverage {
	struct cpuset tried, measured;
};

/* A host's findings so far, from its last run backwards. */
struct combination {
	GPtrArray *findings;
	GHashTable *by_agreement;
	struct answers answers;
	struct coverage topics[TOPIC_COUNT];
	GHashTable *metrics; /* the coverage of those whose topic was not judged in full */
	struct cpuset cpus, not_checked;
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

static guint metric_hash(const void *key)
{
	return g_str_hash(((const struct finding *)key)->metric);
}

static gboolean same_metric(const void *left, const void *right)
{
	const struct finding *a = left, *b = right;

	return same_name(a->metric, b->metric) && !g_strcmp0(a->file, b->file) &&
	       (!a->tool || !b->tool || same_name(a->tool, b->tool));
}

/* Where a later run could not measure, a fault stands and a pass does not. */
static void remove_covered(struct cpuset *cpus, const struct coverage *coverage,
			   const struct finding *finding)
{
	if (coverage)
		cpuset_remove(cpus, FAIL_ON_DEFAULT & BIT(finding->verdict) ? &coverage->measured :
									      &coverage->tried);
}

static void keep_uncovered(struct combination *all, const struct outcome *outcome, bool latest)
{
	const struct finding *finding;

	for_each_item(finding, outcome->findings) {
		struct cpuset cpus;

		if (!finding->cpus) {
			if (latest)
				g_ptr_array_add(all->findings, finding_copy(finding));
			continue;
		}
		cpus = *finding->cpus;
		remove_covered(&cpus, &all->topics[finding_topic(finding)], finding);
		remove_covered(&cpus, g_hash_table_lookup(all->metrics, finding), finding);
		if (cpuset_next(&cpus, 0) < 0)
			continue;
		add_finding(all, finding, &cpus);
		answers_carry(&all->answers, &outcome->answers, finding);
	}
}

static bool measured_in_full(const struct answers *answers, unsigned int topic)
{
	return answers->in_full & BIT(topic) &&
	       (topic >= SOURCE_COUNT || answers->tools[topic] != VERDICT_NOT_MEASURED);
}

static void cover_metric(struct combination *all, const struct finding *finding,
			 const struct outcome *outcome)
{
	struct coverage *coverage = g_hash_table_lookup(all->metrics, finding);
	struct cpuset measured = *finding->cpus;

	if (!coverage) {
		coverage = g_new0(struct coverage, 1);
		g_hash_table_insert(all->metrics, (void *)finding, coverage);
	}
	cpuset_keep(&measured, &outcome->measured);
	cpuset_join(&coverage->tried, finding->cpus);
	if (finding->verdict != VERDICT_NOT_MEASURED)
		cpuset_join(&coverage->measured, &measured);
}

static void cover(struct combination *all, const struct outcome *outcome)
{
	const struct finding *finding;

	for (unsigned int topic = 0; topic < TOPIC_COUNT; topic++) {
		if (outcome->answers.in_full & BIT(topic))
			cpuset_join(&all->topics[topic].tried, &outcome->cpus);
		if (measured_in_full(&outcome->answers, topic))
			cpuset_join(&all->topics[topic].measured, &outcome->measured);
	}
	for_each_item(finding, outcome->findings)
		if (finding->cpus && !measured_in_full(&outcome->answers, finding_topic(finding)))
			cover_metric(all, finding, outcome);
	cpuset_join(&all->cpus, &outcome->cpus);
	cpuset_join(&all->not_checked, &outcome->not_checked);
}

/* A run that judged no tool has no recipe of its own, and the earlier one still holds. */
static void inherit_answers(struct answers *answers, const struct answers *earlier)
{
	if (!answers->recipe && !(answers->in_full & ALL_SOURCES) &&
	    answers->counters == VERDICT_OK)
		answers->recipe = earlier->recipe;
	if (earlier->in_full & ~answers->in_full)
		answers->backends |= earlier->backends;
	answers->in_full |= earlier->in_full;
}

static struct outcome *combine(struct fleet *fleet, struct host_run *const *runs, size_t count)
{
	g_autoptr(GHashTable) by_agreement = g_hash_table_new(finding_agreement_hash, agree);
	g_autoptr(GHashTable)
		metrics = g_hash_table_new_full(metric_hash, same_metric, NULL, g_free);
	g_autoptr(GPtrArray) findings = findings_new();
	const struct host_run *last = runs[count - 1];
	struct combination all = { findings, by_agreement, last->outcome->answers,
				   .metrics = metrics };

	answers_forget_tools(&all.answers);
	/* What was found on a processor that has since been replaced no longer holds. */
	for (size_t i = count; i > 0 && runs[i - 1]->traits[TRAIT_CPU] == last->traits[TRAIT_CPU];
	     i--) {
		keep_uncovered(&all, runs[i - 1]->outcome, i == count);
		cover(&all, runs[i - 1]->outcome);
		inherit_answers(&all.answers, &runs[i - 1]->outcome->answers);
	}
	cpuset_remove(&all.not_checked, &all.cpus);
	return fleet_share(fleet, findings, &all.answers, &all.not_checked);
}

/* A run that does not load PAPI does not know its libraries. */
static void inherit_traits(struct host_run *run, const struct host_run *earlier)
{
	if (run->outcome->answers.in_full & source_bit(&papi_source) ||
	    !same_name(run->traits[TRAIT_PAPI], UNKNOWN_TRAIT))
		return;
	run->traits[TRAIT_PAPI] = earlier->traits[TRAIT_PAPI];
	run->traits[TRAIT_LIBPFM4] = earlier->traits[TRAIT_LIBPFM4];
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
		for (guint i = first + 1; i < end; i++)
			inherit_traits(runs[i], runs[i - 1]);
		runs[end - 1]->combined = end - first > 1 ?
						  combine(fleet, runs + first, end - first) :
						  runs[first]->outcome;
		g_ptr_array_add(fleet->hosts, runs[end - 1]);
	}
}
