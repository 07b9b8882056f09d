/* SPDX-License-Identifier: GPL-2.0 */
/* The best definition of a meaning, by the documented tables. */
#ifndef FPMSR_JUDGE_SOLUTION_H
#define FPMSR_JUDGE_SOLUTION_H

#include "model/solution.h"

/* What a definition must count, and the bounds that it must keep. */
struct need {
	const struct pmu *pmu;
	enum dialect dialect; /* it may use only events that have a name there */
	unsigned int counters;
	unsigned int part_count;
	struct meaning meanings[MAX_PARTS];
	bool exact_only;
};

/* The struct candidate of each event that @need's dialect can name. The caller frees the array. */
GPtrArray *need_candidates(const struct need *need);
/* Solves with the @allowed candidates, or with all if that is NULL. */
void solve_for(const struct need *need, const GPtrArray *allowed, struct solution *best);
/* An exact definition of @preset in raw codes that fits @counters, as a new metric; or NULL. */
struct metric *solve_raw(const struct pmu *pmu, unsigned int counters, const struct preset *preset);
/* The same from just these @events. */
struct metric *solve_with(const struct pmu *pmu, const struct event *events, size_t count,
			  const struct preset *preset);
/* How well @sum, which may have been found for another PMU, meets a @need of one part. */
enum solution_kind sum_quality(const struct need *need, const struct sum *sum);

#endif
