// SPDX-License-Identifier: GPL-2.0
/* The life of a lease: whose it is, holding enough counters, and when a window may open. */
#include <linux/atomic.h>
#include <linux/cpumask.h>
#include <linux/irqflags.h>
#include <linux/sched/task.h>

#include "lease.h"

/* Bounds the perf events and the dead threads that callers can keep in memory. */
#define MAX_LEASES_PER_CPU 16

static atomic_t lease_count;

static int bind_to_caller(struct fpmsr_lease *lease, unsigned int cpu,
			  struct netlink_ext_ack *extack)
{
	if (lease->thread == current && lease->cpu == cpu)
		return 0;

	fpmsr_lease_release(lease);
	if (!atomic_add_unless(&lease_count, 1, MAX_LEASES_PER_CPU * num_possible_cpus())) {
		NL_SET_ERR_MSG(extack, "too many leases are held on this machine");
		return -EDQUOT;
	}

	get_task_struct(current);
	lease->thread = current;
	lease->cpu = cpu;
	return 0;
}

/* Gives a bare -ENOSPC if the counters held do not suffice. */
static int try_to_fit(struct fpmsr_lease *lease, bool open_window, struct netlink_ext_ack *extack)
{
	struct fpmsr_placement placement;
	unsigned long flags;
	int err = 0;

	local_irq_save(flags);
	if (smp_processor_id() != lease->cpu) {
		NL_SET_ERR_MSG(extack, "the thread has left the CPU of its lease");
		err = -EAGAIN;
	} else if (!fpmsr_place(&lease->set, &lease->counters, &placement)) {
		err = -ENOSPC;
	} else if (open_window) {
		err = fpmsr_window_open(&lease->window, &lease->set, &placement, lease->width,
					extack);
	}
	local_irq_restore(flags);

	return err;
}

/* Must precede a new placeholder, which perf would put on another tool's counter unawares. */
static int survey_for_lease(struct fpmsr_lease *lease, struct netlink_ext_ack *extack)
{
	struct fpmsr_survey survey;
	int err;

	err = fpmsr_pmu_survey(lease->cpu, &survey, extack);
	if (err)
		return err;
	if (survey.foreign)
		return fpmsr_refuse_foreign(extack);

	lease->width = survey.pmu.width;
	return 0;
}

/* perf chooses the counters, so an aligned pair or a particular one comes only by taking more. */
static int grow_to_fit(struct fpmsr_lease *lease, bool open_window, struct netlink_ext_ack *extack)
{
	int err;

	err = survey_for_lease(lease, extack);
	if (err)
		return err;

	fpmsr_counters_drop_evicted(&lease->counters);

	while ((err = try_to_fit(lease, open_window, extack)) == -ENOSPC) {
		err = fpmsr_counters_add(&lease->counters, lease->cpu, extack);
		if (err)
			break;
	}

	if (err == -ENOSPC)
		NL_SET_ERR_MSG(extack, "the events do not fit the counters that are free");
	return err;
}

/* Replaces what @lease held. After a failure it holds nothing. */
int fpmsr_lease_take(struct fpmsr_lease *lease, const struct fpmsr_event_set *set,
		     struct netlink_ext_ack *extack)
{
	int err;

	fpmsr_lease_abandon_window(lease);

	/* If the thread moves after this, try_to_fit() notices. */
	err = bind_to_caller(lease, raw_smp_processor_id(), extack);
	if (err)
		return err;

	lease->set = *set;
	err = grow_to_fit(lease, false, extack);
	if (err)
		fpmsr_lease_release(lease);
	return err;
}

static int check_caller(const struct fpmsr_lease *lease, struct netlink_ext_ack *extack)
{
	if (!lease->thread)
		return fpmsr_refuse_without_lease(extack);

	if (lease->thread != current) {
		NL_SET_ERR_MSG(extack, "the lease belongs to another thread");
		return -EPERM;
	}

	return 0;
}

int fpmsr_lease_begin(struct fpmsr_lease *lease, struct netlink_ext_ack *extack)
{
	int err = check_caller(lease, extack);

	if (err)
		return err;

	if (fpmsr_window_is_open(&lease->window)) {
		NL_SET_ERR_MSG(extack, "a window is already open");
		return -EALREADY;
	}

	err = try_to_fit(lease, true, extack);
	if (err == -ENOSPC)
		err = grow_to_fit(lease, true, extack);

	/* Held any longer, the counters would be reprogrammed at each context switch. */
	if (err == -EIO || err == -EBUSY)
		fpmsr_lease_release(lease);

	/* The events did fit once, so whoever took the room may give it back. */
	return err == -ENOSPC ? -EAGAIN : err;
}

int fpmsr_lease_end(struct fpmsr_lease *lease, struct fpmsr_result *result,
		    struct netlink_ext_ack *extack)
{
	int err = check_caller(lease, extack);
	int read_err, close_err;
	unsigned long flags;

	if (err)
		return err;

	if (!fpmsr_window_is_open(&lease->window)) {
		NL_SET_ERR_MSG(extack, "no window is open");
		return -EBADFD;
	}

	local_irq_save(flags);
	read_err = fpmsr_window_read(&lease->window, result);
	close_err = fpmsr_window_close(&lease->window);
	local_irq_restore(flags);

	if (read_err || close_err) {
		fpmsr_lease_release(lease);
		return fpmsr_report_msr_fault(extack);
	}

	return 0;
}

/*
 * Only the lease's own thread can reach its selectors. Any other caller must go on to drop the
 * counters, which makes perf rewrite them. That also mends a selector whose MSR faulted.
 */
void fpmsr_lease_abandon_window(struct fpmsr_lease *lease)
{
	unsigned long flags;
	int err;

	local_irq_save(flags);
	err = fpmsr_window_close(&lease->window);
	local_irq_restore(flags);

	if (err)
		fpmsr_counters_drop_all(&lease->counters);
}

/* Any thread may release a lease. */
void fpmsr_lease_release(struct fpmsr_lease *lease)
{
	if (!lease->thread)
		return;

	fpmsr_lease_abandon_window(lease);
	fpmsr_counters_drop_all(&lease->counters);
	put_task_struct(lease->thread);
	lease->thread = NULL;
	atomic_dec(&lease_count);
}
