/* SPDX-License-Identifier: GPL-2.0 */
#ifndef FPMSR_WINDOW_H
#define FPMSR_WINDOW_H

#include "placement.h"

/* A counter whose selector a window has replaced. */
struct fpmsr_armed_counter {
	struct perf_event *placeholder;
	u64 selector;
	u64 perf_selector;
	u64 start;
	u64 reload_mark;
};

/* The placeholders must outlive an open window. */
struct fpmsr_window {
	unsigned long armed; /* a mask of @counters; 0 while closed */
	unsigned long switches;
	u64 count_mask;
	unsigned int event_count;
	u8 index_of_event[FPMSR_MAX_EVENTS];
	struct fpmsr_armed_counter counters[FPMSR_MAX_COUNTERS];
};

/* Either a disturbance, or a count for each event. */
struct fpmsr_result {
	enum fpmsr_disturbance disturbance;
	unsigned int event_count;
	u64 counts[FPMSR_MAX_EVENTS];
};

static inline bool fpmsr_window_is_open(const struct fpmsr_window *window)
{
	return window->armed;
}

/* Call these with interrupts off. */
int fpmsr_window_open(struct fpmsr_window *window, const struct fpmsr_event_set *set,
		      const struct fpmsr_placement *placement, unsigned int width,
		      struct netlink_ext_ack *extack);
int fpmsr_window_read(const struct fpmsr_window *window, struct fpmsr_result *result);
int fpmsr_window_close(struct fpmsr_window *window);
u32 fpmsr_window_armed_here(void);

#endif /* FPMSR_WINDOW_H */
