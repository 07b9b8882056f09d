/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Without fpmsr.ko: looks for another tool's counters through the msr driver, which LIKWID loads.
 */
#ifndef FPMSR_COUNTER_MSR_FOREIGN_H
#define FPMSR_COUNTER_MSR_FOREIGN_H

#include "counter/counter.h"

/* False, too, where the driver is absent or closed to the caller. */
bool foreign_counter_seen(const struct cpu_context *context);

#endif
