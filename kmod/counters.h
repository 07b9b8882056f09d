/* SPDX-License-Identifier: GPL-2.0 */
#ifndef FPMSR_COUNTERS_H
#define FPMSR_COUNTERS_H

#include <linux/perf_event.h>

#include "vendor.h"

/* Placeholder events, each of which makes perf set one counter aside for a thread on a CPU. */
struct fpmsr_counters {
	struct perf_event *held[FPMSR_MAX_COUNTERS];
	unsigned int count;
};

/* These may sleep. */
int fpmsr_counters_check_driver(unsigned int cpu, struct netlink_ext_ack *extack);
int fpmsr_counters_add(struct fpmsr_counters *counters, unsigned int cpu,
		       struct netlink_ext_ack *extack);
void fpmsr_counters_drop_evicted(struct fpmsr_counters *counters);
void fpmsr_counters_drop_all(struct fpmsr_counters *counters);

/* The answers of these hold only while interrupts stay off. */
int fpmsr_counter_index(const struct perf_event *placeholder);
u32 fpmsr_counters_locate(const struct fpmsr_counters *counters, struct perf_event **by_index);

static inline int fpmsr_refuse_offline(struct netlink_ext_ack *extack)
{
	NL_SET_ERR_MSG(extack, "that CPU is not online");
	return -ENODEV;
}

#endif /* FPMSR_COUNTERS_H */
