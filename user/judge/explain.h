/* SPDX-License-Identifier: GPL-2.0 */
/* Puts in plain words why a formula misses its meaning. */
#ifndef FPMSR_JUDGE_EXPLAIN_H
#define FPMSR_JUDGE_EXPLAIN_H

#include "model/finding.h"
#include "model/metric.h"

struct mismatch {
	const struct part *part;
	int workload;
	int32_t expected; /* per instruction */
	struct ratio observed; /* in cells */
};

/* Adds reasons to @finding. @cells holds a column for each of @metric's terms. */
void explain_mismatch(const struct metric *metric, const int32_t cells[][WORKLOAD_COUNT],
		      const struct mismatch *mismatch, struct finding *finding);

/* Adds a reason for each term whose encoding is not the documented one. */
void explain_encodings(const struct metric *metric, struct finding *finding);

#endif
