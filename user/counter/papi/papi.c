// SPDX-License-Identifier: GPL-2.0
/* The PAPI backend: counts presets through an event set. */
#include <errno.h>
#include <sched.h>
#include <string.h>

#include "counter/papi/libpapi.h"

struct papi {
	int set;
	bool running, in_window;
	long long last[MAX_SELECTED];
};

static int papi_failed(struct counter *counter, int error, const char *what, int result)
{
	return counter_fail(counter, error, NULL, "%s: %s", what,
			    libpapi.strerror(result) ?: "unknown error");
}

static int papi_open(struct counter *counter)
{
	struct papi *papi = g_new0(struct papi, 1);
	int result;

	counter->state = papi;
	papi->set = PAPI_NULL;
	result = libpapi.create_eventset(&papi->set);
	return result == PAPI_OK ? 0 : papi_failed(counter, -EIO, "PAPI_create_eventset", result);
}

static void empty_set(struct papi *papi)
{
	if (papi->running)
		libpapi.stop(papi->set, papi->last);
	papi->running = false;
	papi->in_window = false;
	libpapi.cleanup_eventset(papi->set);
}

static int start_set(struct papi *papi, const uint64_t *ids, size_t *count)
{
	int result = PAPI_OK;
	size_t added = 0;

	empty_set(papi);
	while (added < *count && result == PAPI_OK) {
		result = libpapi.add_event(papi->set, (int)ids[added]);
		added += result == PAPI_OK;
	}
	*count = added;
	if (!added)
		return result;
	result = libpapi.start(papi->set);
	papi->running = result == PAPI_OK;
	return papi->running ? libpapi.read(papi->set, papi->last) : result;
}

static int papi_select(struct counter *counter, const uint64_t *ids, size_t count)
{
	for (;; count--) {
		const int result = start_set(counter->state, ids, &count);

		if (result == PAPI_OK)
			return (int)count;
		if (count <= 1)
			return papi_failed(counter, -EINVAL, "PAPI cannot start it", result);
	}
}

/*
 * PAPI pins its group, so it is never multiplexed: a read fails once the group has lost its
 * counters.
 */
static int papi_lap(struct counter *counter, int64_t counts[MAX_SELECTED])
{
	struct papi *papi = counter->state;
	const bool was_in_window = papi->in_window;
	long long now[MAX_SELECTED];

	papi->in_window = libpapi.read(papi->set, now) == PAPI_OK;
	if (!papi->in_window) {
		libpapi.stop(papi->set, now);
		libpapi.start(papi->set);
		return -EAGAIN;
	}
	for (size_t i = 0; i < counter->selected; i++) {
		counts[i] = now[i] - papi->last[i];
		papi->last[i] = now[i];
	}
	return was_in_window && sched_getcpu() == counter->context->cpu ? 0 : -EAGAIN;
}

static void papi_close(struct counter *counter)
{
	struct papi *papi = counter->state;

	empty_set(papi);
	libpapi.destroy_eventset(&papi->set);
	libpapi.unregister_thread();
	g_free(papi);
}

const struct counter_ops papi_ops = { papi_open, papi_select, papi_lap, papi_close };
