/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The real libpapi, in a process of its own: it reads its table once, aborts on some lines,
 * and may bring a libpfm4 of its own.
 */
#ifndef FPMSR_COUNTER_PAPI_PROCESS_H
#define FPMSR_COUNTER_PAPI_PROCESS_H

#include <sys/types.h>

#include "counter/papi/libpapi.h"

struct papi_process {
	pid_t pid; /* 0 once it is gone */
	int socket;
	bool starting; /* only the paths among its facts are known */
	bool hung; /* it is gone because it did not answer */
	struct papi_facts *facts; /* shared with the process; NULL until it is started */
};

/*
 * Starts @library, or the installed one, on @table, or on its own. It stays on @safe_cpus;
 * if there are none, the library is only found. No other thread may be running.
 */
void papi_process_start(struct papi_process *process, const char *library, const GString *table,
			const struct cpuset *safe_cpus);
/* That returns as soon as the facts have the library's paths. This waits for the rest. */
void papi_process_await(struct papi_process *process);

/*
 * Runs @job in the process on a copy of @data, and copies the result back. Pointers in @data must
 * have been valid when the process started. False, with the reason in the facts, if it died or ran
 * out of time.
 */
bool papi_process_call(struct papi_process *process, void (*job)(void *data), void *data,
		       size_t size);
void papi_process_stop(struct papi_process *process);

#endif
