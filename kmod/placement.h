/* SPDX-License-Identifier: GPL-2.0 */
#ifndef FPMSR_PLACEMENT_H
#define FPMSR_PLACEMENT_H

#include "counters.h"
#include "pmu.h"

struct fpmsr_event_set {
	struct fpmsr_encoding events[FPMSR_MAX_EVENTS];
	unsigned int count;
};

/* Where each event goes. It holds only while interrupts stay off: perf may move placeholders. */
struct fpmsr_placement {
	u8 index_of_event[FPMSR_MAX_EVENTS];
	struct perf_event *placeholder_at[FPMSR_MAX_COUNTERS];
};

bool fpmsr_place(const struct fpmsr_event_set *set, const struct fpmsr_counters *counters,
		 struct fpmsr_placement *placement);

#endif /* FPMSR_PLACEMENT_H */
