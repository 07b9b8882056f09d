// SPDX-License-Identifier: GPL-2.0
/* The perf backend: counts raw events through perf_event_open(). */
#include <errno.h>
#include <linux/perf_event.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "counter/counter.h"

#define DEVICES "/sys/bus/event_source/devices/"

/* What read() gives for a group. */
struct sample {
	uint64_t count, enabled, running;
	uint64_t values[MAX_SELECTED];
};

struct perf {
	uint32_t type;
	int fds[MAX_SELECTED];
	size_t open;
	struct sample last;
	bool in_window;
};

const char *perf_device(const struct cpu_context *context)
{
	static const char *const names[] = { "cpu_atom", "cpu_lowpower" };

	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		g_autofree char *path = g_strconcat(DEVICES, names[i], "/cpus", NULL);
		struct cpuset cpus;

		if (cpuset_load(&cpus, path) && cpuset_has(&cpus, context->cpu))
			return names[i];
	}
	return "cpu_core";
}

static uint32_t pmu_type(const struct cpu_context *context)
{
	g_autofree char *path = context->identity.hybrid ?
					g_strconcat(DEVICES, perf_device(context), "/type", NULL) :
					NULL;
	g_autofree char *type = NULL;

	return path && g_file_get_contents(path, &type, NULL, NULL) ? strtoul(type, NULL, 10) :
								      PERF_TYPE_RAW;
}

static int perf_open(struct counter *counter)
{
	struct perf *perf = g_new0(struct perf, 1);

	perf->type = pmu_type(counter->context);
	counter->state = perf;
	return 0;
}

static void keep_events(struct perf *perf, size_t count)
{
	while (perf->open > count)
		close(perf->fds[--perf->open]);
}

static bool add_event(struct perf *perf, int cpu, uint64_t config)
{
	struct perf_event_attr attr = {
		.size = sizeof(attr),
		.type = perf->type,
		.config = config,
		.read_format = PERF_FORMAT_GROUP | PERF_FORMAT_TOTAL_TIME_ENABLED |
			       PERF_FORMAT_TOTAL_TIME_RUNNING,
		/* A pinned group is never multiplexed: it counts, or it fails. */
		.pinned = !perf->open,
		.disabled = !perf->open,
		.exclude_kernel = true,
		.exclude_hv = true,
		.exclude_guest = true,
	};
	const int fd = (int)syscall(SYS_perf_event_open, &attr, 0, cpu,
				    perf->open ? perf->fds[0] : -1, PERF_FLAG_FD_CLOEXEC);

	if (fd >= 0)
		perf->fds[perf->open++] = fd;
	return fd >= 0;
}

static bool read_group(const struct perf *perf, struct sample *sample)
{
	return read(perf->fds[0], sample, sizeof(*sample)) > 0 && sample->count == perf->open;
}

static int open_failed(struct counter *counter, int error)
{
	if (error == EACCES || error == EPERM)
		return counter_fail(counter, -EPERM,
				    "run as root, or set kernel.perf_event_paranoid=2",
				    "perf_event_paranoid forbids counting");
	if (error == ENOENT || error == EOPNOTSUPP || error == ENODEV) {
		obstacle_set(&counter->obstacle, OBSTACLE_NO_PMU,
			     "run on bare metal, or give the virtual machine one",
			     "the kernel has no PMU for this CPU");
		return -ENOENT;
	}
	/* To the callers, -EBUSY would mean that another tool programs the counters directly. */
	return counter_fail(counter, error == EBUSY ? -ENOSPC : -error, NULL,
			    "perf_event_open failed (%s)", g_strerror(error));
}

static int perf_select(struct counter *counter, const uint64_t *ids, size_t count)
{
	struct perf *perf = counter->state;

	keep_events(perf, 0);
	perf->in_window = false;
	while (perf->open < count && add_event(perf, counter->context->cpu, ids[perf->open]))
		;
	if (!perf->open)
		return open_failed(counter, errno);
	/* perf accepts a group that would fit if the watchdog and other users were not there. */
	for (; perf->open; keep_events(perf, perf->open - 1))
		if (!ioctl(perf->fds[0], PERF_EVENT_IOC_ENABLE, 0) && read_group(perf, &perf->last))
			return (int)perf->open;
	return counter_fail(counter, -ENOSPC, "try again when they are done",
			    "other perf users have pinned all the counters");
}

static int perf_lap(struct counter *counter, int64_t counts[MAX_SELECTED])
{
	struct perf *perf = counter->state;
	const bool was_in_window = perf->in_window;
	const struct sample before = perf->last;

	perf->in_window = read_group(perf, &perf->last);
	if (!perf->in_window)
		ioctl(perf->fds[0], PERF_EVENT_IOC_ENABLE, 0);
	if (!was_in_window || !perf->in_window || sched_getcpu() != counter->context->cpu ||
	    perf->last.enabled - before.enabled != perf->last.running - before.running)
		return -EAGAIN;
	for (size_t i = 0; i < perf->open; i++)
		counts[i] = (int64_t)(perf->last.values[i] - before.values[i]);
	return 0;
}

static void perf_close(struct counter *counter)
{
	keep_events(counter->state, 0);
	g_free(counter->state);
}

const struct counter_ops perf_ops = { perf_open, perf_select, perf_lap, perf_close };
