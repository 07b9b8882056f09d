/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The real libpapi, in a process of its own: it reads its table once, aborts on some lines,
 * and may bring a libpfm4 of its own.
 */
#ifndef FPMSR_COUNTER_PAPI_PROCESS_H
#define FPMSR_COUNTER_PAPI_PROCESS_H

#include <sys/types.h>

#include "counter/papi/libpapi.h"
#include "counter/survey.h"
#include "matmul/count.h"

/* One CPU's part of a survey. */
struct papi_task {
	size_t count;
	struct probe probes[PRESET_COUNT];
	struct obstacle obstacle;
};

/* Memory that both processes see. */
struct papi_shared {
	struct papi_facts facts;
	struct workload_set rows;
	unsigned int isa;
	size_t product_cpu;
	struct product_counts products;
	struct papi_task tasks[]; /* one for each site */
};

struct papi_process {
	pid_t pid; /* 0 once it is gone */
	int socket;
	const struct cpu_context *contexts; /* in the order of their CPUs */
	size_t cpu_count;
	struct papi_shared *shared;
};

/*
 * Starts @library, or the installed one, on @table, or on its own. It stays on @safe_cpus;
 * if there are none, it is only found. No other thread may be running.
 */
void papi_process_start(struct papi_process *process, const char *library, const GString *table,
			const struct cpu_context *contexts, size_t cpu_count,
			const struct cpuset *safe_cpus);

/* Both return false, with the reason in the facts, if the process has died or run out of time. */
bool papi_process_survey(struct papi_process *process);
bool papi_process_count_products(struct papi_process *process);

void papi_process_stop(struct papi_process *process);

#endif
