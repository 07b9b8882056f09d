/* SPDX-License-Identifier: GPL-2.0 */
/* The best definition of a metric that its format can spell, by the documented tables. */
#ifndef FPMSR_JUDGE_SOLUTION_H
#define FPMSR_JUDGE_SOLUTION_H

#include "model/metric.h"

/* Worked out once and kept with @metric. */
const struct solution *remedy_for(struct metric *metric);

/* The same for fewer events; the caller frees @solution->why_not_exact. */
void remedy_find(const struct metric *metric, event_filter usable, void *data,
		 struct solution *solution);

#endif
