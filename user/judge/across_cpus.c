// SPDX-License-Identifier: GPL-2.0
#include "judge/judge.h"

/* Adds @finding for @cpus, or merges it into one from @first on that says the same. */
static void add_finding(GPtrArray *findings, guint first, struct finding *finding,
			const struct cpuset *cpus)
{
	for (guint i = first; i < findings->len; i++) {
		struct finding *earlier = findings->pdata[i];

		if (finding_agrees(earlier, finding)) {
			cpuset_join(earlier->cpus, cpus);
			finding_free(finding);
			return;
		}
	}
	finding->cpus = g_memdup2(cpus, sizeof(*cpus));
	g_ptr_array_add(findings, finding);
}

static struct evidence evidence_of(const struct matrix *group, const GPtrArray *groups)
{
	return (struct evidence){ group->pmu, group, groups,
				  matrices_backends(groups) & ~BIT(BACKEND_PAPI) };
}

void judge_everywhere(struct metric *metric, const GPtrArray *groups, GPtrArray *findings)
{
	const guint first = findings->len;
	const struct matrix *group;

	if (!groups) {
		g_ptr_array_add(findings, judge_metric(metric, &(struct evidence){ metric->pmu }));
		return;
	}
	for_each_item(group, groups) {
		const struct evidence evidence = evidence_of(group, groups);

		if (group->pmu == metric->pmu)
			add_finding(findings, first, judge_metric(metric, &evidence), &group->cpus);
	}
}

void judge_event_everywhere(const struct pmu *pmu, struct event event, const GPtrArray *groups,
			    bool faults_only, GPtrArray *findings)
{
	const guint first = findings->len;
	const struct matrix *group;

	for_each_item(group, groups) {
		const struct evidence evidence = evidence_of(group, groups);
		struct finding *finding = group->pmu == pmu ? judge_event(event, &evidence) : NULL;

		if (finding && faults_only && finding->verdict != VERDICT_MISCOUNTS)
			finding_free(finding);
		else if (finding)
			add_finding(findings, first, finding, &group->cpus);
	}
}
