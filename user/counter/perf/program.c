// SPDX-License-Identifier: GPL-2.0
/* Opens a group of events that a program's threads and children inherit. */
#include <errno.h>
#include <unistd.h>

#include "counter/perf/attr.h"
#include "counter/perf/program.h"

/* It is not pinned: a pinned group that loses its counters in a child just stops, without a sign. */
bool program_counter_open(struct program_counter *counter, const struct cpu_context *context,
			  pid_t pid, const struct event *events, size_t count,
			  struct obstacle *obstacle)
{
	struct perf_event_attr attr = perf_attr_of(context, 0);

	attr.inherit = true;
	for (counter->count = 0; counter->count < count; counter->count++) {
		attr.config = event_config(events[counter->count]);
		attr.disabled = !counter->count;
		attr.enable_on_exec = !counter->count;
		counter->fds[counter->count] =
			perf_attr_open(&attr, pid, -1, counter->count ? counter->fds[0] : -1);
		if (counter->fds[counter->count] < 0) {
			perf_explain(obstacle, errno);
			return false;
		}
	}
	return true;
}

bool program_counter_read(struct program_counter *counter)
{
	for (size_t i = counter->count; i--;) {
		struct {
			uint64_t value, enabled, running;
		} sample;

		if (read(counter->fds[i], &sample, sizeof(sample)) != sizeof(sample))
			return false;
		counter->totals[i] = (int64_t)sample.value;
		counter->enabled_ns = sample.enabled;
		counter->running_ns = sample.running;
	}
	return true;
}

void program_counter_close(struct program_counter *counter)
{
	while (counter->count)
		close(counter->fds[--counter->count]);
}
