// SPDX-License-Identifier: GPL-2.0
/* Prints the cost of one empty window on each path, in microseconds. */
#include <stdio.h>

#include "counter/papi/libpapi.h"
#include "machine/machine.h"

#define BATCHES 10
#define WINDOWS 1000

static void nothing(__maybe_unused void *data)
{
}

static double time_windows(const struct cpu_context *context, enum backend backend, uint64_t id)
{
	int64_t counts[MAX_SELECTED], best = INT64_MAX;
	struct counter counter;

	if (counter_open(&counter, backend, context) || counter_select(&counter, &id, 1) != 1)
		g_error("%s: %s", backend_name(backend), counter.obstacle.problem);
	for (int batch = 0; batch < BATCHES; batch++) {
		const int64_t start = g_get_monotonic_time();

		for (int i = 0; i < WINDOWS; i++)
			if (counter_window(&counter, nothing, NULL, counts))
				g_error("%s: %s", backend_name(backend), counter.obstacle.problem);
		best = MIN(best, g_get_monotonic_time() - start);
	}
	counter_close(&counter);
	return (double)best / WINDOWS;
}

int main(void)
{
	static struct papi_facts facts;
	struct cpuset first = { { 1 } };
	const struct event_table *table;
	struct machine machine;
	uint64_t raw;

	machine_probe(&machine, &first);
	if (cpuset_pin(0) || !libpapi_load(NULL, &facts))
		g_error("%s", facts.obstacle.problem);
	libpapi_start(&facts);
	table = machine.contexts->pmu->events[0];
	raw = event_config((struct event){ table->code, table->basis[0] });
	printf("%.1f ", time_windows(machine.contexts, BACKEND_MSR, raw));
	printf("%.1f ", time_windows(machine.contexts, BACKEND_PERF, raw));
	printf("%.1f\n", time_windows(machine.contexts, BACKEND_PAPI,
				      papi_preset_code(&facts, "PAPI_DP_OPS")));
	machine_clear(&machine);
	return 0;
}
