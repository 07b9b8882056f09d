/* SPDX-License-Identifier: GPL-2.0 */
/* One way of counting the calling thread's work on its CPU. */
#ifndef FPMSR_COUNTER_COUNTER_H
#define FPMSR_COUNTER_COUNTER_H

#include "model/matrix.h"

#define MAX_SELECTED 16

/* A CPU, and what the backends need to know of it. */
struct cpu_context {
	int cpu;
	struct identity identity;
	const struct pmu *pmu;
	int family; /* the module's netlink family; 0 without the module */
	unsigned int counters; /* 0 if unknown */
};

struct counter {
	const struct counter_ops *ops;
	const struct cpu_context *context;
	size_t selected;
	void *state;
	struct obstacle obstacle; /* explains the last error */
};

/* Errors are negative errnos. The thread must stay pinned to the context's CPU. */
struct counter_ops {
	int (*open)(struct counter *counter);
	/*
	 * Selects as many of the first @ids as fit together, and returns how many.
	 * -EINVAL concerns only the first of them; -EBUSY means that another tool has the counters.
	 */
	int (*select)(struct counter *counter, const uint64_t *ids, size_t count);
	/* Ends one window and begins the next. -EAGAIN: it was disturbed, or none was open. */
	int (*lap)(struct counter *counter, int64_t counts[MAX_SELECTED]);
	void (*close)(struct counter *counter);
};

extern const struct counter_ops msr_ops, perf_ops, papi_ops;

/* On a hybrid part, perf's name for the PMU of that type of core. */
const char *perf_device(const struct cpu_context *context);

/* Call counter_close() whatever this returns. */
int counter_open(struct counter *counter, enum backend backend, const struct cpu_context *context);
int counter_select(struct counter *counter, const uint64_t *ids, size_t count);
void counter_close(struct counter *counter);

/* Counts one undisturbed call of @work, which is repeated a bounded number of times. */
int counter_window(struct counter *counter, void (*work)(void *data), void *data,
		   int64_t counts[MAX_SELECTED]);

/* 0, or an error if the deadline has passed. */
int counter_check_deadline(struct counter *counter);
/* Begins a new window, so that what went before is not counted. */
void counter_restart(struct counter *counter);

/* Records the obstacle and returns @error. @advice may be NULL. */
int counter_fail(struct counter *counter, int error, const char *advice, const char *format, ...)
	__printf(4, 5);

/* For a CPU on which workers_run() gave @error. */
void explain_missing_worker(struct obstacle *obstacle, int error);

#endif
