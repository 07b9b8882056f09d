/* SPDX-License-Identifier: GPL-2.0 */
/* The best definition that a CPU's events allow for a meaning. */
#ifndef FPMSR_MODEL_SOLUTION_H
#define FPMSR_MODEL_SOLUTION_H

#include "model/metric.h"

struct sum {
	unsigned int count;
	struct addend {
		struct event event;
		struct ratio weight;
	} addends[MAX_TERMS];
};

enum solution_kind {
	SOLUTION_NONE,
	SOLUTION_LIMITED, /* only a known limit of the hardware remains */
	SOLUTION_EXACT,
};

struct solution {
	enum solution_kind kind;
	struct sum sums[MAX_PARTS];
	const char *why_not_exact; /* may be NULL; it is never freed */
};

/* The counters that @sum's events take together. */
unsigned int sum_counters(const struct pmu *pmu, const struct sum *sum);
/* Gives @metric the events and weights of @sum, as its only part. */
void sum_define(const struct sum *sum, struct metric *metric);
/* As part_value(), with a column of @cells for each addend. */
bool sum_value(const struct sum *sum, const int32_t cells[][WORKLOAD_COUNT], int w,
	       struct ratio *value);

#endif
