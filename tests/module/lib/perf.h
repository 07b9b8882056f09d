/* SPDX-License-Identifier: GPL-2.0 */
/* Other users of perf. */
#ifndef PERF_H
#define PERF_H

#include "client.h"
#include "cpu.h"

#define THIS_THREAD (-1)

struct perf_events {
	int fds[MAX_COUNTERS];
	unsigned int count;
};

/* A pinned user-mode event on a CPU or on THIS_THREAD, or -1 if no counter is free. */
int perf_open_pinned(int cpu, struct event event);

/* Takes every general counter that is free. On a CPU, this outranks a lease. */
struct perf_events perf_take_all(int cpu);
void perf_give_back(struct perf_events *events);

/* How many general counters the calling thread could still get. */
unsigned int perf_free_counters(void);

/* perf numbers all events in the order of their creation; this call creates one. */
uint64_t perf_next_event_id(void);

/* An event that needs one general counter, and may have any. */
struct event branch_misses(void);

#endif
