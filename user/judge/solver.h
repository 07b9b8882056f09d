/* SPDX-License-Identifier: GPL-2.0 */
/* Finds the formula that reads what is wanted, or shows that there is none. */
#ifndef FPMSR_JUDGE_SOLVER_H
#define FPMSR_JUDGE_SOLVER_H

#include "model/solution.h"

struct candidate {
	struct event event;
	bool simple; /* the simple ones span all the others */
	int32_t counts[WORKLOAD_COUNT]; /* per instruction; CELL_MISSING if unknown */
};

struct goal {
	const struct pmu *pmu;
	unsigned int counters;
	const GPtrArray *candidates; /* the preferred ones first */
	int32_t wanted[WORKLOAD_COUNT]; /* MEANING_OPEN where any count will do */
};

/*
 * The fewest events that fit the counters together. A plain sum is preferred to any formula that
 * subtracts. On failure, @why_not, unless NULL, gets the proof; the caller frees it.
 */
bool solve(const struct goal *goal, struct sum *sum, char **why_not);

/* Sets what @goal wants from @meaning, on the workloads that @isa can run. Moves must count 0. */
void goal_set(struct goal *goal, const struct meaning *meaning, unsigned int limits,
	      unsigned int isa);

#endif
