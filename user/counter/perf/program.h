/* SPDX-License-Identifier: GPL-2.0 */
/* Counts a whole program through perf: all its threads and children, on one type of core. */
#ifndef FPMSR_COUNTER_PERF_PROGRAM_H
#define FPMSR_COUNTER_PERF_PROGRAM_H

#include <sys/types.h>

#include "counter/counter.h"

struct program_counter {
	size_t count;
	int fds[MAX_SELECTED];
	/* After program_counter_read(). */
	int64_t totals[MAX_SELECTED];
	uint64_t enabled_ns, running_ns;
};

/* The @events are one group, which starts as @pid runs its program. Close it whatever this returns. */
bool program_counter_open(struct program_counter *counter, const struct cpu_context *context,
			  pid_t pid, const struct event *events, size_t count,
			  struct obstacle *obstacle);
bool program_counter_read(struct program_counter *counter);
void program_counter_close(struct program_counter *counter);

#endif
