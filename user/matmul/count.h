/* SPDX-License-Identifier: GPL-2.0 */
/* Counts the matrix products that PAPI's users know, however long they run. */
#ifndef FPMSR_MATMUL_COUNT_H
#define FPMSR_MATMUL_COUNT_H

#include "counter/counter.h"
#include "model/metric.h"

#define ZERO_RUNS 100
#define PRODUCT_RUNS 3
/* The loop with no FP, then the SP products, then the DP ones. */
#define ALL_RUNS (ZERO_RUNS + 2 * PRODUCT_RUNS)

/* It is copied to PAPI's process and back. */
struct product_counts {
	const struct cpu_context *context;
	enum backend backend;
	unsigned int isa;
	unsigned int order;
	size_t count;
	uint64_t ids[2 * MAX_TERMS];
	int64_t totals[2 * MAX_TERMS][ALL_RUNS];
	bool complete;
	struct obstacle obstacle;
};

/* Fills in a struct product_counts. It leaves the calling thread pinned to the context's CPU. */
void products_count(void *data);

#endif
