// SPDX-License-Identifier: GPL-2.0
#include <linux/perf_event.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "check.h"
#include "perf.h"

struct event branch_misses(void)
{
	return (struct event){ .code = cpu_is_amd() ? 0xc3 : 0xc5 };
}

int perf_open_pinned(int cpu, struct event event)
{
	struct perf_event_attr attr = {
		.type = PERF_TYPE_RAW,
		.size = sizeof(attr),
		.config = event.umask << 8 | event.code,
		.pinned = 1,
		.exclude_kernel = 1,
	};
	int fd = syscall(SYS_perf_event_open, &attr, cpu == THIS_THREAD ? 0 : -1, cpu, -1, 0);
	uint64_t count;

	check(fd >= 0);

	/* A pinned event that found no room reads as an empty file. */
	if (read(fd, &count, sizeof(count)) == sizeof(count))
		return fd;

	close(fd);
	return -1;
}

struct perf_events perf_take_all(int cpu)
{
	struct perf_events events = {};
	int fd;

	while ((fd = perf_open_pinned(cpu, branch_misses())) >= 0) {
		check(events.count < MAX_COUNTERS);
		events.fds[events.count++] = fd;
	}
	return events;
}

void perf_give_back(struct perf_events *events)
{
	while (events->count)
		close(events->fds[--events->count]);
}

unsigned int perf_free_counters(void)
{
	struct perf_events events = perf_take_all(THIS_THREAD);
	unsigned int count = events.count;

	perf_give_back(&events);
	return count;
}

uint64_t perf_next_event_id(void)
{
	struct perf_event_attr attr = {
		.type = PERF_TYPE_SOFTWARE,
		.size = sizeof(attr),
		.config = PERF_COUNT_SW_DUMMY,
	};
	int fd = syscall(SYS_perf_event_open, &attr, 0, -1, -1, 0);
	uint64_t id;

	check(!ioctl(fd, PERF_EVENT_IOC_ID, &id));
	close(fd);
	return id;
}
