/* SPDX-License-Identifier: GPL-2.0 */
/* Fills columns of the matrix through one counter. */
#ifndef FPMSR_COUNTER_SURVEY_H
#define FPMSR_COUNTER_SURVEY_H

#include "counter/counter.h"

/* A cell is the difference between two lengths of a loop, so that fixed overhead cancels. */
#define SHORT_ITERATIONS 2
#define LONG_ITERATIONS (SHORT_ITERATIONS + CELL_SCALE / INSTRUCTIONS_PER_ITERATION)

/* How far above the documented count a speculative one may lie. */
#define SPECULATIVE_TOLERANCE_PERCENT 10

/* It holds no pointer, as it crosses to PAPI's process. */
struct probe {
	struct column column; /* the id goes in, the cells come out */
	int32_t expected[WORKLOAD_COUNT]; /* a cell that differs is repeated; may be missing */
	int32_t slack; /* a cell this close to the expected one is taken for it */
	bool speculative;
	bool sees_moves; /* the event may also count the checker's own code */
	/* Set by the survey. */
	bool stays_off[2]; /* a cell stayed off a whole count; [1] if one was expected there */
	bool needs_room; /* it read wrong beside other events, and otherwise alone */
};

/* A workload to run in a window. */
struct lap {
	int workload;
	unsigned int isa;
	uint64_t iterations;
};

void lap_run(void *data);

void probe_init(struct probe *probe, uint64_t id);
/* Tells @probe that its count comes from @event, among others. */
void probe_add_event(struct probe *probe, const struct pmu *pmu, struct event event);

/* Returns 0, or the last error, which the counter's obstacle explains; then cells are missing. */
int survey(struct counter *counter, const struct workload_set *rows, unsigned int isa,
	   struct probe *probes, size_t count);

struct survey_plan {
	const struct workload_set *rows;
	unsigned int isa;
	struct probe *probes;
	size_t count;
	bool together; /* an event that reads wrong is not counted again alone */
	struct noise *noise; /* to be measured, unless NULL */
};

/* backend.c: opens a counter on the calling thread's CPU, surveys with it and closes it. */
int survey_backend(enum backend backend, const struct cpu_context *context,
		   const struct survey_plan *plan, struct obstacle *obstacle);

#endif
