/* SPDX-License-Identifier: GPL-2.0 */
/* Counters that a tool other than perf has programmed directly, or has left enabled. */
#ifndef FPMSR_COUNTER_MSR_FOREIGN_H
#define FPMSR_COUNTER_MSR_FOREIGN_H

#include "counter/counter.h"

#define MAX_FOREIGN 12

struct foreign {
	unsigned int count;
	struct {
		uint32_t msr;
		uint64_t value;
	} selectors[MAX_FOREIGN];
};

/* Without fpmsr.ko: looks through the msr driver. It finds none if it may not open that. */
void foreign_find(const struct cpu_context *context, struct foreign *foreign);
/* Says what is on @cpu and how to clear it. With no selector in @foreign, it says less. */
void foreign_explain(int cpu, const struct foreign *foreign, struct obstacle *obstacle);

#endif
