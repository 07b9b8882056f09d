// SPDX-License-Identifier: GPL-2.0
/* The perf backend: counts raw events through perf_event_open(). */
#include <errno.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "counter/perf/attr.h"

/* What read() gives for a group. */
struct sample {
	uint64_t count, enabled, running;
	uint64_t values[MAX_SELECTED];
};

struct perf {
	struct perf_event_attr attr;
	int fds[MAX_SELECTED];
	size_t open;
	struct sample last;
	bool in_window;
};

static int perf_open(struct counter *counter)
{
	struct perf *perf = g_new0(struct perf, 1);

	perf->attr = perf_attr_of(counter->context, 0);
	perf->attr.read_format |= PERF_FORMAT_GROUP;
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
	int fd;

	perf->attr.config = config;
	/* A pinned group is never multiplexed: it counts, or it fails. */
	perf->attr.pinned = !perf->open;
	perf->attr.disabled = !perf->open;
	fd = perf_attr_open(&perf->attr, 0, cpu, perf->open ? perf->fds[0] : -1);

	if (fd >= 0)
		perf->fds[perf->open++] = fd;
	return fd >= 0;
}

static bool read_group(const struct perf *perf, struct sample *sample)
{
	return read(perf->fds[0], sample, sizeof(*sample)) > 0 && sample->count == perf->open;
}

static int perf_select(struct counter *counter, const uint64_t *ids, size_t count)
{
	struct perf *perf = counter->state;

	keep_events(perf, 0);
	perf->in_window = false;
	while (perf->open < count && add_event(perf, counter->context->cpu, ids[perf->open]))
		;
	if (!perf->open)
		return perf_explain(&counter->obstacle, errno);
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
