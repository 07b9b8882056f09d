// SPDX-License-Identifier: GPL-2.0
/*
 * A window is the time for which our selectors stand in for perf's. This is the only file that
 * writes an MSR, and it writes only the selectors of counters held: the counts and the global
 * controls stay perf's.
 */
#include <linux/percpu.h>
#include <linux/sched.h>

#include "compat.h"
#include "window.h"

/*
 * Lets a survey tell our selectors from another tool's. perf takes them away when their thread
 * is switched out, so the record lapses then too.
 */
struct armed_record {
	pid_t thread;
	unsigned long switches;
	u32 counters;
};

static DEFINE_PER_CPU(struct armed_record, armed_record);

static unsigned long context_switches(void)
{
	return current->nvcsw + current->nivcsw;
}

u32 fpmsr_window_armed_here(void)
{
	const struct armed_record *record = this_cpu_ptr(&armed_record);

	if (record->thread != current->pid || record->switches != context_switches())
		return 0;

	return record->counters;
}

static void record_armed_here(u32 counters)
{
	*this_cpu_ptr(&armed_record) = (struct armed_record){
		.thread = current->pid,
		.switches = context_switches(),
		.counters = counters,
	};
}

/*
 * perf's NMI handler reloads a counter that has overflowed, and leaves the selector alone. Reading
 * a counter moves both of these totals alike, so only a reload changes their difference.
 */
static u64 reload_mark(struct perf_event *placeholder)
{
	u64 raw, total;

	do {
		raw = local64_read(&placeholder->hw.prev_count);
		total = local64_read(&placeholder->count);
	} while (raw != local64_read(&placeholder->hw.prev_count));

	return total - raw;
}

static int arm(struct fpmsr_window *window, const struct fpmsr_placement *placement,
	       unsigned int index, u64 selector, struct netlink_ext_ack *extack)
{
	struct fpmsr_armed_counter *counter = &window->counters[index];
	struct perf_event *placeholder = placement->placeholder_at[index];

	if (rdmsrq_safe(placeholder->hw.config_base, &counter->perf_selector))
		return fpmsr_report_msr_fault(extack);
	if (fpmsr_selector_is_polled(counter->perf_selector))
		return fpmsr_refuse_foreign(extack);
	if (wrmsrq_safe(placeholder->hw.config_base, selector))
		return fpmsr_report_msr_fault(extack);

	counter->placeholder = placeholder;
	counter->selector = selector;
	counter->reload_mark = reload_mark(placeholder);
	__set_bit(index, &window->armed);
	return 0;
}

static int start_event(struct fpmsr_window *window, const struct fpmsr_placement *placement,
		       unsigned int index, const struct fpmsr_encoding *event,
		       struct netlink_ext_ack *extack)
{
	struct fpmsr_armed_counter *counter = &window->counters[index];
	int err;

	/* AMD wants Merge in place before the even counter is enabled. */
	if (event->merged) {
		err = arm(window, placement, index + 1, FPMSR_MERGE_SELECTOR, extack);
		if (err)
			return err;
	}

	err = arm(window, placement, index, event->selector, extack);
	if (err)
		return err;

	if (rdmsrq_safe(counter->placeholder->hw.event_base, &counter->start))
		return fpmsr_report_msr_fault(extack);

	return 0;
}

int fpmsr_window_open(struct fpmsr_window *window, const struct fpmsr_event_set *set,
		      const struct fpmsr_placement *placement, unsigned int width,
		      struct netlink_ext_ack *extack)
{
	unsigned int i;
	int err;

	window->switches = context_switches();
	window->count_mask = GENMASK_ULL(width - 1, 0);
	window->event_count = set->count;

	for (i = 0; i < set->count; i++) {
		window->index_of_event[i] = placement->index_of_event[i];
		err = start_event(window, placement, window->index_of_event[i], &set->events[i],
				  extack);
		if (err) {
			fpmsr_window_close(window);
			return err;
		}
	}

	record_armed_here(fpmsr_window_armed_here() | window->armed);
	return 0;
}

/* Returns 0 if the counter still has our selector, or else a disturbance or -EIO. */
static int check_still_armed(const struct fpmsr_window *window, int index)
{
	const struct fpmsr_armed_counter *counter = &window->counters[index];
	u64 selector;

	/* This comes first, because a new owner's Merge would look like ours. */
	if (fpmsr_counter_index(counter->placeholder) != index)
		return FPMSR_DISTURBANCE_EVICTED;
	if (rdmsrq_safe(counter->placeholder->hw.config_base, &selector))
		return -EIO;

	return selector == counter->selector ? 0 : FPMSR_DISTURBANCE_REWRITTEN;
}

/* Returns 0, a disturbance or -EIO. */
static int read_counts(const struct fpmsr_window *window, u64 *counts)
{
	const struct fpmsr_armed_counter *counter;
	unsigned int i;
	int ret;

	if (window->switches != context_switches())
		return FPMSR_DISTURBANCE_SWITCHED;

	for_each_set_bit(i, &window->armed, FPMSR_MAX_COUNTERS) {
		ret = check_still_armed(window, i);
		if (ret)
			return ret;
	}

	for (i = 0; i < window->event_count; i++) {
		u64 end;

		counter = &window->counters[window->index_of_event[i]];
		if (rdmsrq_safe(counter->placeholder->hw.event_base, &end))
			return -EIO;

		/* NMIs are not masked, so look for a reload only after the read. */
		if ((reload_mark(counter->placeholder) - counter->reload_mark) & window->count_mask)
			return FPMSR_DISTURBANCE_RELOADED;

		counts[i] = (end - counter->start) & window->count_mask;
	}

	return 0;
}

/* Only the thread that opened the window may read it. */
int fpmsr_window_read(const struct fpmsr_window *window, struct fpmsr_result *result)
{
	int ret = read_counts(window, result->counts);

	if (ret < 0)
		return ret;

	result->disturbance = ret;
	result->event_count = ret ? 0 : window->event_count;
	return 0;
}

/*
 * Puts perf's selector back wherever ours still stands; any other counter may have a new owner.
 * Ascending order stops an even counter before it loses its Merge.
 */
int fpmsr_window_close(struct fpmsr_window *window)
{
	unsigned int index;
	int err = 0;

	for_each_set_bit(index, &window->armed, FPMSR_MAX_COUNTERS) {
		const struct fpmsr_armed_counter *counter = &window->counters[index];
		int ret = check_still_armed(window, index);

		if (!ret)
			ret = wrmsrq_safe(counter->placeholder->hw.config_base,
					  counter->perf_selector);
		if (ret < 0)
			err = -EIO;

		/* A counter that we have lost may be in another window by now. */
		if (ret != FPMSR_DISTURBANCE_EVICTED)
			record_armed_here(fpmsr_window_armed_here() & ~BIT(index));
	}

	window->armed = 0;
	return err;
}
