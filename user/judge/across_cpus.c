// SPDX-License-Identifier: GPL-2.0
/* Judges each set of CPUs, and merges the findings that agree. */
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

static struct evidence evidence_of(const struct matrix *matrix, const GPtrArray *matrices)
{
	return (struct evidence){ matrix->pmu, matrix, matrices,
				  matrices_backends(matrices) & ~BIT(BACKEND_PAPI) };
}

/* A definition is the same for all cores of a type, so it cannot be wrong on only some. */
static void doubt_partial_blame(GPtrArray *findings, guint first)
{
	struct finding *finding;
	bool passes = false;

	for_each_item(finding, findings)
		passes |= finding_at >= first && verdict_passes(finding->verdict);
	for_each_item(finding, findings) {
		g_autofree char *cause = NULL;

		if (!passes || finding_at < first || finding->verdict != VERDICT_MIS_MAPPED)
			continue;
		cause = finding_cause(finding);
		finding_decide(
			finding, VERDICT_NOT_MEASURED, LAYER_NONE,
			"it is right on other CPUs of this type, so its counts here are in doubt (%s)",
			cause ?: "they differ");
	}
}

void judge_on_all_cpus(const struct metric *metric, const GPtrArray *matrices,
		       const struct solution *best, GPtrArray *findings)
{
	const guint first = findings->len;
	const struct matrix *matrix;

	if (!matrices) {
		g_ptr_array_add(findings,
				judge_metric(metric, &(struct evidence){ metric->pmu }, best));
		return;
	}
	for_each_item(matrix, matrices) {
		const struct evidence evidence = evidence_of(matrix, matrices);

		if (matrix->pmu == metric->pmu)
			add_finding(findings, first, judge_metric(metric, &evidence, best),
				    &matrix->cpus);
	}
	doubt_partial_blame(findings, first);
}

void judge_event_on_all_cpus(const struct pmu *pmu, struct event event, const GPtrArray *matrices,
			     bool faults_only, GPtrArray *findings)
{
	const guint first = findings->len;
	const struct matrix *matrix;

	for_each_item(matrix, matrices) {
		const struct evidence evidence = evidence_of(matrix, matrices);
		struct finding *finding = matrix->pmu == pmu ? judge_event(event, &evidence) : NULL;

		if (finding && faults_only && finding->verdict != VERDICT_MISCOUNTS)
			finding_free(finding);
		else if (finding)
			add_finding(findings, first, finding, &matrix->cpus);
	}
}
