/* SPDX-License-Identifier: GPL-2.0 */
/* Sets of logical CPUs, and taskset's list syntax. */
#ifndef FPMSR_UTIL_CPUSET_H
#define FPMSR_UTIL_CPUSET_H

#include <sys/types.h>

#include "util/base.h"

#define MAX_CPUS 8192 /* the most that Linux supports on x86 */

struct cpuset {
	uint64_t words[MAX_CPUS / 64];
};

#define for_each_cpu(cpu, set) \
	for (int cpu = cpuset_next(set, 0); cpu >= 0; cpu = cpuset_next(set, cpu + 1))

void cpuset_add(struct cpuset *set, int cpu);
bool cpuset_has(const struct cpuset *set, int cpu);
void cpuset_join(struct cpuset *set, const struct cpuset *other);
void cpuset_remove(struct cpuset *set, const struct cpuset *other);
void cpuset_keep(struct cpuset *set, const struct cpuset *other);
unsigned int cpuset_count(const struct cpuset *set);

/* The lowest CPU of @set from @from on, or -1. */
int cpuset_next(const struct cpuset *set, int from);

/* Reads "0,2-5,8-15:2". */
bool cpuset_parse(struct cpuset *set, const char *list);

/* Writes "0,2-5"; the caller frees it. */
char *cpuset_format(const struct cpuset *set);

/* Reads a list from a sysfs file. */
bool cpuset_load(struct cpuset *set, const char *path);

/* The CPUs that the calling thread may run on. */
void cpuset_allowed(struct cpuset *set);

/* The online CPUs that its cpuset allows, whatever affinity it has inherited. */
void cpuset_reachable(struct cpuset *set);
/* Confines the calling thread to @set, or to @cpu. Returns 0 or a negative errno. */
int cpuset_confine(const struct cpuset *set);
int cpuset_pin(int cpu);
/* The same for a thread of any process. */
int cpuset_pin_thread(pid_t thread, int cpu);

#endif
