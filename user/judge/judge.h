/* SPDX-License-Identifier: GPL-2.0 */
/* The one judge of the live check, the audit and discovery. Its functions are pure. */
#ifndef FPMSR_JUDGE_JUDGE_H
#define FPMSR_JUDGE_JUDGE_H

#include "judge/fault.h"
#include "model/solution.h"

/*
 * @best is the best definition that there is for @metric's meaning. It tells a limit of the
 * hardware from a poor formula, and gives the advice. With NULL, a formula that is not exact
 * is called mis-mapped and nothing is explained: a quick way to learn whether @best is needed.
 */
struct finding *judge_metric(const struct metric *metric, const struct evidence *evidence,
			     const struct solution *best);
/* Whether a raw event counts as documented. @evidence must have a matrix. */
struct finding *judge_event(struct event event, const struct evidence *evidence);

/*
 * Judges @metric on each of @matrices that has its PMU, or by the documents if @matrices is NULL,
 * and adds one finding for each set of CPUs that agree.
 */
void judge_on_all_cpus(const struct metric *metric, const GPtrArray *matrices,
		       const struct solution *best, GPtrArray *findings);
/* The same for a raw event of @pmu. With @faults_only, only miscounts are added. */
void judge_event_on_all_cpus(const struct pmu *pmu, struct event event, const GPtrArray *matrices,
			     bool faults_only, GPtrArray *findings);

#endif
