// SPDX-License-Identifier: GPL-2.0
/* Picks the workloads to run a tool on. A workload whose counts follow from others' is left out. */
#include "judge/algebra.h"
#include "profiler/profiler.h"

/* Enough for the bases of all FLOP events of any PMU, and the traits. */
#define MAX_FEATURES (4 * MAX_BASIS + 16)

/*
 * What a tool's number may depend on: this CPU's FLOP events; and, for a tool that uses others, each
 * width and precision, FMA, and moves. With no such events, each operation stands for them.
 */
static size_t list_features(const struct pmu *pmu, int w, int32_t features[MAX_FEATURES])
{
	const struct work kind = workloads[w].kind;
	size_t count = 0;

	for (const struct event_table *const *table = pmu->events; *table; table++) {
		for (size_t i = 0; !(*table)->secondary && i < MAX_BASIS && (*table)->basis[i];
		     i++) {
			int32_t counts[WORKLOAD_COUNT];

			event_counts(*table, (*table)->basis[i], counts, NULL);
			features[count++] = counts[w];
		}
	}
	for (unsigned int op = OP_ADD; op <= OP_SQRT && !pmu_has_events(pmu); op <<= 1)
		features[count++] = kind.ops == op;
	for (unsigned int width = WIDTH_SCALAR; width <= WIDTH_512; width <<= 1)
		for (unsigned int precision = PRECISION_SP; precision <= PRECISION_DP;
		     precision <<= 1)
			features[count++] =
				work_includes((struct work){ precision, OPS_ARITHMETIC, width },
					      w) *
				workload_weight(w, UNIT_FMA_TWICE);
	features[count++] = kind.ops == OP_FMA ? workload_weight(w, UNIT_FLOPS) : 0;
	features[count++] = kind.ops == OP_MOVE;
	return count;
}

struct workload_set profiler_rows(const struct pmu *pmu, unsigned int isa,
				  const struct meaning *meaning)
{
	int32_t features[WORKLOAD_COUNT][MAX_FEATURES + 1], wanted[WORKLOAD_COUNT];
	struct ratio weights[WORKLOAD_COUNT];
	const int32_t *chosen[WORKLOAD_COUNT];
	struct workload_set rows = {};
	size_t count = 0;

	meaning_counts(meaning, pmu, 0, wanted);
	for_each_workload(w) {
		size_t length;

		if (wanted[w] == MEANING_OPEN || !workload_is_basic(w) || !workload_runs_on(w, isa))
			continue;
		length = list_features(pmu, w, features[w]);
		features[w][length++] = wanted[w];
		rows.has[w] = !combine(chosen, count, features[w], length, weights);
		if (rows.has[w])
			chosen[count++] = features[w];
	}
	return rows;
}
