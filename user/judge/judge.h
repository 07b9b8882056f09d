/* SPDX-License-Identifier: GPL-2.0 */
/* The one judge of the live check, the audit and discovery. It does no I/O. */
#ifndef FPMSR_JUDGE_JUDGE_H
#define FPMSR_JUDGE_JUDGE_H

#include "judge/fault.h"
#include "model/metric.h"

/* Also leaves in @metric whether it wants a fix, and which. */
struct finding *judge_metric(struct metric *metric, const struct evidence *evidence);

/* Whether a raw event counts as documented. @evidence must be a reading. */
struct finding *judge_event(struct event event, const struct evidence *evidence);

/*
 * Judges @metric on each of @groups that has its PMU, or by the documents if @groups is NULL,
 * and adds one finding for each set of CPUs that agree.
 */
void judge_everywhere(struct metric *metric, const GPtrArray *groups, GPtrArray *findings);

/* The same for a raw event of @pmu. With @faults_only, only miscounts are added. */
void judge_event_everywhere(const struct pmu *pmu, struct event event, const GPtrArray *groups,
			    bool faults_only, GPtrArray *findings);

#endif
