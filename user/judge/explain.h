/* SPDX-License-Identifier: GPL-2.0 */
/* Puts in plain words why a formula misses its meaning. */
#ifndef FPMSR_JUDGE_EXPLAIN_H
#define FPMSR_JUDGE_EXPLAIN_H

#include "model/metric.h"

struct mismatch {
	const struct part *part;
	int workload;
	int32_t expected; /* per instruction */
	struct ratio observed; /* in cells */
};

/* @cells holds a column for each of @metric's terms. The caller frees the text. */
char *explain_mismatch(const struct metric *metric, const int32_t cells[][WORKLOAD_COUNT],
		       const struct mismatch *mismatch);

/* Names each term whose encoding is not the documented one; NULL if there is none. */
char *explain_encodings(const struct metric *metric);

#endif
