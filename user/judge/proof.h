/* SPDX-License-Identifier: GPL-2.0 */
/* Why no formula exists: workloads that every event treats alike and the meaning does not. */
#ifndef FPMSR_JUDGE_PROOF_H
#define FPMSR_JUDGE_PROOF_H

#include "judge/solver.h"

/* How a proof begins. */
#define NONE_EXISTS "no exact definition exists: "
#define NONE_KNOWN "no exact definition is known: "

/*
 * A goal as linear equations: a row for each workload that matters, a column for each simple
 * event.
 */
struct equations {
	size_t rows;
	int workloads[WORKLOAD_COUNT];
	int32_t wanted[WORKLOAD_COUNT];
	bool wants_any;
	size_t columns;
	struct event *events;
	const int32_t **counts; /* [column][row] */
	int32_t *storage;
	bool incomplete; /* a candidate was left out because its counts are unknown */
};

/* The rows; equations_fill() adds the columns. */
void equations_init(struct equations *equations, const struct goal *goal);
void equations_fill(struct equations *equations, const struct goal *goal);
void equations_clear(struct equations *equations);

/* By one workload that nothing counts, or two that read alike; NULL if there are none such. */
char *prove_by_twins(const struct equations *equations);

/* By two mixtures of workloads that read alike. The equations must have no solution. */
char *prove_by_mixture(const struct equations *equations);

#endif
