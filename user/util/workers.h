/* SPDX-License-Identifier: GPL-2.0 */
/* One pinned thread on each CPU, all at once. */
#ifndef FPMSR_UTIL_WORKERS_H
#define FPMSR_UTIL_WORKERS_H

#include "util/cpuset.h"

/*
 * Calls @work on each of @cpus and waits for all. @index numbers the CPUs of the set from 0.
 * Unless it is NULL, @errors[index] gets 0, or a negative errno where no thread could be started.
 * That is -EINVAL for a CPU that is offline or outside the cpuset.
 *
 * With @errors, the deadline is kept: a worker that gets no time on its CPU is moved off it, sees
 * deadline_passed() and gets -ETIME. Its results must not be used.
 */
void workers_run(const struct cpuset *cpus, void (*work)(int cpu, unsigned int index, void *data),
		 void *data, int *errors);

#endif
