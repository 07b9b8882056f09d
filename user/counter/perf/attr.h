/* SPDX-License-Identifier: GPL-2.0 */
/* Opening one raw event through perf, for the files of this folder. */
#ifndef FPMSR_COUNTER_PERF_ATTR_H
#define FPMSR_COUNTER_PERF_ATTR_H

#include <linux/perf_event.h>

#include "counter/counter.h"

/* A user-mode count of @config on the PMU of @context's type of core, with its times. */
struct perf_event_attr perf_attr_of(const struct cpu_context *context, uint64_t config);
/* perf_event_open() */
int perf_attr_open(struct perf_event_attr *attr, pid_t pid, int cpu, int leader);
/* Explains its @error, and returns the negative errno that the counters' callers expect. */
int perf_explain(struct obstacle *obstacle, int error);

#endif
