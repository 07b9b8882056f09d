// SPDX-License-Identifier: GPL-2.0
/* Opens a counter of any backend, and repeats a count that was disturbed. */
#include <errno.h>
#include <stdio.h>

#include "counter/counter.h"
#include "util/deadline.h"

#define WINDOW_TRIES 200

int counter_fail(struct counter *counter, int error, const char *advice, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	obstacle_vset(&counter->obstacle, OBSTACLE_COUNTING, advice, format, args);
	va_end(args);
	return error;
}

int counter_open(struct counter *counter, enum backend backend, const struct cpu_context *context)
{
	static const struct counter_ops *const ops[BACKEND_COUNT] = { &msr_ops, &perf_ops,
								      &papi_ops };

	*counter = (struct counter){ .ops = ops[backend], .context = context };
	return counter->ops->open(counter);
}

int counter_check_deadline(struct counter *counter)
{
	return deadline_passed() ? counter_fail(counter, -ETIMEDOUT, NULL, "the deadline passed") :
				   0;
}

int counter_select(struct counter *counter, const uint64_t *ids, size_t count)
{
	const int taken = counter_check_deadline(counter) ?:
				  counter->ops->select(counter, ids, MIN(count, MAX_SELECTED));

	counter->selected = MAX(taken, 0);
	if (taken > 0)
		counter_restart(counter);
	return taken;
}

void counter_close(struct counter *counter)
{
	counter->ops->close(counter);
}

void counter_restart(struct counter *counter)
{
	int64_t ignored[MAX_SELECTED];

	counter->ops->lap(counter, ignored);
}

int counter_window(struct counter *counter, void (*work)(void *data), void *data,
		   int64_t counts[MAX_SELECTED])
{
	for (int tries = 0; tries < WINDOW_TRIES; tries++) {
		int error = counter_check_deadline(counter);

		if (error)
			return error;
		work(data);
		error = counter->ops->lap(counter, counts);
		if (error != -EAGAIN)
			return error;
	}
	return counter_fail(
		counter, -EAGAIN, "try again when the machine is quieter",
		"%d windows in a row were disturbed, by other perf users or a change of CPU",
		WINDOW_TRIES);
}

void explain_missing_worker(struct obstacle *obstacle, int error)
{
	if (error == -ETIME)
		obstacle_set(obstacle, OBSTACLE_CPU_HELD,
			     "look for a real-time task on it, or allow more time",
			     "another task left no time on this CPU before the deadline");
	else if (error == -EINVAL)
		obstacle_set(obstacle, OBSTACLE_COUNTING, NULL,
			     "the CPU went offline or left this process's cpuset");
	else
		obstacle_set(obstacle, OBSTACLE_COUNTING,
			     "raise the limit on processes (ulimit -u) or on memory",
			     "no thread can be started (%s)", g_strerror(-error));
}
