// SPDX-License-Identifier: GPL-2.0
/* Solves for the FLOP presets with the discovered events, and measures each formula. */
#include <string.h>

#include "discover/discover.h"
#include "formats/expr/formula.h"
#include "judge/judge.h"

static bool is_listed(const GPtrArray *candidates, const int32_t counts[WORKLOAD_COUNT])
{
	const struct candidate *candidate;

	for_each_item(candidate, candidates)
		if (!memcmp(candidate->counts, counts, sizeof(candidate->counts)))
			return true;
	return false;
}

/* Fewest bits first, since a bit that does nothing here may count work that did not run. */
static GPtrArray *list_candidates(const struct discovery *discovery)
{
	GPtrArray *candidates = g_ptr_array_new_with_free_func(g_free);
	const struct responder *responder;

	for (int bits = 0; bits <= 8; bits++) {
		for_each_item(responder, discovery->responders) {
			for (unsigned int umask = 0; umask < UMASK_COUNT; umask++) {
				struct candidate candidate = { { responder->code, umask },
							       !responder->additive || bits == 1 };

				if (__builtin_popcount(umask) != bits || !responder->exact[umask] ||
				    is_listed(candidates, responder->counts[umask]))
					continue;
				memcpy(candidate.counts, responder->counts[umask],
				       sizeof(candidate.counts));
				g_ptr_array_add(candidates,
						g_memdup2(&candidate, sizeof(candidate)));
			}
		}
	}
	return candidates;
}

/* Reads the formula's own events, all at once, and judges the counts. */
static struct finding *try_formula(struct discovery *discovery, const struct pmu *pmu,
				   const struct preset *preset, const struct sum *sum)
{
	struct metric metric = { preset->name, .pmu_name = pmu->name, .pmu = pmu };
	g_autofree struct probe *probes = g_new(struct probe, sum->count);
	g_autoptr(GPtrArray) matrices = matrices_new();
	struct matrix *matrix = matrix_new(pmu);

	g_ptr_array_add(matrices, matrix);
	matrix->rows = discovery->rows;
	sum_define(sum, &metric);
	metric.parts[0].meaning = preset->meaning;
	for (unsigned int i = 0; i < sum->count; i++)
		probe_init(&probes[i], event_config(sum->addends[i].event));
	if (survey(&discovery->counter, &discovery->rows, discovery->isa, probes, sum->count))
		matrix->obstacle = discovery->counter.obstacle;
	else if (discovery->counter.selected != sum->count)
		obstacle_set(&matrix->obstacle, OBSTACLE_COUNTING, NULL,
			     "its events do not fit the free counters together");
	for (unsigned int i = 0; i < sum->count; i++)
		*matrix_add_column(matrix, BACKEND_PERF, probes[i].column.id) = probes[i].column;
	return judge_metric(&metric, &(struct evidence){ pmu, matrix, matrices },
			    &(struct solution){});
}

static void solve_preset(struct discovery *discovery, struct goal *goal,
			 const struct preset *preset, struct finding *finding)
{
	g_autofree char *why_not = NULL;
	struct finding *trial;
	struct sum sum;

	goal_set(goal, &preset->meaning, 0, discovery->isa);
	if (!solve(goal, &sum, &why_not)) {
		finding_decide(finding, VERDICT_UNAVAILABLE, LAYER_NONE,
			       "among the events found, %s", why_not);
		return;
	}
	trial = try_formula(discovery, goal->pmu, preset, &sum);
	if (trial->verdict == VERDICT_OK) {
		finding_decide(
			finding, VERDICT_UNAVAILABLE, LAYER_NONE,
			"no table was consulted; this formula was measured exact on every workload that runs here");
		finding->fix = sum_format_raw(&sum);
	} else {
		g_autofree char *cause = finding_cause(trial);

		finding_add_reason(finding,
				   "a formula was found, but failed when it was measured: %s",
				   cause);
	}
	finding_free(trial);
}

void discover_presets(struct discovery *discovery, const struct pmu *pmu, GPtrArray *findings)
{
	static const char *const names[] = { "PAPI_SP_OPS", "PAPI_DP_OPS", "PAPI_FP_OPS" };
	g_autoptr(GPtrArray) candidates = list_candidates(discovery);
	struct goal goal = { pmu, pmu_counters_free(pmu), candidates };

	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		struct finding *finding = finding_new(names[i], pmu->name);

		finding->cpus = g_new0(struct cpuset, 1);
		cpuset_add(finding->cpus, discovery->counter.context->cpu);
		g_ptr_array_add(findings, finding);
		if (candidates->len)
			solve_preset(discovery, &goal, preset_find(names[i]), finding);
	}
}
