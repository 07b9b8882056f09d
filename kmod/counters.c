// SPDX-License-Identifier: GPL-2.0
/*
 * Borrowing counters from perf. perf schedules a placeholder like any pinned event of a thread,
 * so it keeps other users off that counter, and rewrites the selector whenever it takes the
 * counter back.
 */
#include <linux/sched.h>

#include "counters.h"

static struct perf_event *create_placeholder(unsigned int cpu, struct task_struct *thread,
					     struct netlink_ext_ack *extack)
{
	/*
	 * Branch misses fit every general counter and no fixed one, and a generic event finds
	 * the right PMU on a hybrid part. With every mode excluded, it counts nothing.
	 */
	struct perf_event_attr attr = {
		.type = PERF_TYPE_HARDWARE,
		.size = sizeof(attr),
		.config = PERF_COUNT_HW_BRANCH_MISSES,
		.disabled = !thread,
		.pinned = 1,
		.exclude_user = 1,
		.exclude_kernel = 1,
		.exclude_hv = 1,
		.exclude_guest = 1,
	};
	struct perf_event *event = perf_event_create_kernel_counter(&attr, cpu, thread, NULL, NULL);

	switch (PTR_ERR_OR_ZERO(event)) {
	case 0:
		return event;
	case -ENOENT:
	case -EOPNOTSUPP:
		NL_SET_ERR_MSG(extack, "the kernel has no PMU driver for this CPU");
		return ERR_PTR(-EOPNOTSUPP);
	case -ENODEV:
		return ERR_PTR(fpmsr_refuse_offline(extack));
	case -EBUSY:
		NL_SET_ERR_MSG(extack, "another driver has reserved the counters");
		return event;
	default:
		NL_SET_ERR_MSG(extack, "perf could not create an event");
		return event;
	}
}

/* The only way for a module to learn whether perf drives the PMU is to ask for an event. */
int fpmsr_counters_check_driver(unsigned int cpu, struct netlink_ext_ack *extack)
{
	static bool driver_seen;
	struct perf_event *event;

	if (READ_ONCE(driver_seen))
		return 0;

	event = create_placeholder(cpu, NULL, extack);
	if (IS_ERR(event))
		return PTR_ERR(event);

	perf_event_release_kernel(event);
	WRITE_ONCE(driver_seen, true);
	return 0;
}

/* perf never again schedules a pinned event that found no room, or one that exec detached. */
static bool is_evicted(const struct perf_event *placeholder)
{
	return READ_ONCE(placeholder->state) < PERF_EVENT_STATE_INACTIVE;
}

/* Borrows one more counter for the calling thread. Gives a bare -ENOSPC if none is free. */
int fpmsr_counters_add(struct fpmsr_counters *counters, unsigned int cpu,
		       struct netlink_ext_ack *extack)
{
	struct perf_event *placeholder;

	if (counters->count == ARRAY_SIZE(counters->held))
		return -ENOSPC;

	placeholder = create_placeholder(cpu, current, extack);
	if (IS_ERR(placeholder))
		return PTR_ERR(placeholder);

	if (is_evicted(placeholder)) {
		perf_event_release_kernel(placeholder);
		return -ENOSPC;
	}

	counters->held[counters->count++] = placeholder;
	return 0;
}

void fpmsr_counters_drop_evicted(struct fpmsr_counters *counters)
{
	unsigned int i, kept = 0;

	for (i = 0; i < counters->count; i++) {
		if (is_evicted(counters->held[i]))
			perf_event_release_kernel(counters->held[i]);
		else
			counters->held[kept++] = counters->held[i];
	}
	counters->count = kept;
}

void fpmsr_counters_drop_all(struct fpmsr_counters *counters)
{
	while (counters->count)
		perf_event_release_kernel(counters->held[--counters->count]);
}

/* The general counter of this CPU that a placeholder occupies now, or -1. */
int fpmsr_counter_index(const struct perf_event *placeholder)
{
	lockdep_assert_irqs_disabled();

	if (READ_ONCE(placeholder->state) != PERF_EVENT_STATE_ACTIVE ||
	    READ_ONCE(placeholder->oncpu) != smp_processor_id() ||
	    placeholder->hw.idx >= FPMSR_MAX_COUNTERS)
		return -1;

	return placeholder->hw.idx;
}

/* Returns the mask of the counters held now, and puts the placeholder of each in @by_index. */
u32 fpmsr_counters_locate(const struct fpmsr_counters *counters, struct perf_event **by_index)
{
	unsigned int i;
	u32 mask = 0;

	for (i = 0; i < counters->count; i++) {
		int index = fpmsr_counter_index(counters->held[i]);

		if (index >= 0) {
			by_index[index] = counters->held[i];
			mask |= BIT(index);
		}
	}

	return mask;
}
