/* SPDX-License-Identifier: GPL-2.0 */
/* The changes that the checker makes to its own process, and starting a child without them. */
#ifndef FPMSR_UTIL_PROCESS_H
#define FPMSR_UTIL_PROCESS_H

#include <sys/types.h>

#include "util/cpuset.h"

/* Has a closed pipe or a file size limit fail the write, not kill us. Call it first of all. */
void process_init(void);
/* Raises the limit on open files as far as it goes: each CPU needs one for each counter. */
void process_allow_many_files(void);

/*
 * As fork(), but the child has the signals, limits and affinity that process_init() found.
 * With @cpus, the child runs only on those, from its first instruction on.
 */
pid_t process_fork(const struct cpuset *cpus);

#endif
