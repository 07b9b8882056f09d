/* SPDX-License-Identifier: GPL-2.0 */
#ifndef FPMSR_LEASE_H
#define FPMSR_LEASE_H

#include "window.h"

/* Events, and the counters held for them, for one thread on one CPU. All zero is "not held". */
struct fpmsr_lease {
	struct task_struct *thread; /* a counted reference */
	unsigned int cpu;
	unsigned int width;
	struct fpmsr_event_set set;
	struct fpmsr_counters counters;
	struct fpmsr_window window;
};

/* All may sleep. The caller serialises the calls on one lease. */
int fpmsr_lease_take(struct fpmsr_lease *lease, const struct fpmsr_event_set *set,
		     struct netlink_ext_ack *extack);
int fpmsr_lease_begin(struct fpmsr_lease *lease, struct netlink_ext_ack *extack);
int fpmsr_lease_end(struct fpmsr_lease *lease, struct fpmsr_result *result,
		    struct netlink_ext_ack *extack);
void fpmsr_lease_abandon_window(struct fpmsr_lease *lease);
void fpmsr_lease_release(struct fpmsr_lease *lease);

static inline int fpmsr_refuse_without_lease(struct netlink_ext_ack *extack)
{
	NL_SET_ERR_MSG(extack, "this socket holds no lease");
	return -EBADFD;
}

#endif /* FPMSR_LEASE_H */
