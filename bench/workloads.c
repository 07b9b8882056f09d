// SPDX-License-Identifier: GPL-2.0
/* Prints the milliseconds that one CPU spends in workloads during a default check. */
#include <stdio.h>

#include "counter/survey.h"

/* More groups of events than any default check takes, over all paths and its fixes. */
#define PASSES 24
#define TRIES 20

int main(void)
{
	const unsigned int isa = identity_isa();
	int64_t best = INT64_MAX;

	for (int try = 0; try < TRIES; try++) {
		const int64_t start = g_get_monotonic_time();

		for (int pass = 0; pass < PASSES; pass++) {
			for_each_workload(w) {
				if (!workload_is_basic(w) || !workload_runs_on(w, isa))
					continue;
				workload_run(w, isa, SHORT_ITERATIONS);
				workload_run(w, isa, LONG_ITERATIONS);
			}
		}
		best = MIN(best, g_get_monotonic_time() - start);
	}
	printf("%.2f\n", (double)best / 1000);
	return 0;
}
