/* SPDX-License-Identifier: GPL-2.0 */
/* The CPUs to check, their PMUs, and the ways to read them. */
#ifndef FPMSR_MACHINE_MACHINE_H
#define FPMSR_MACHINE_MACHINE_H

#include "counter/counter.h"
#include "counter/msr/module.h"
#include "formats/mapping.h"

#define MAX_CORE_TYPES 4

struct machine {
	size_t cpu_count;
	struct cpu_context *contexts; /* in the order of their CPUs */
	GPtrArray *matrices; /* one for each site */
	struct module module;
	unsigned int isa;
	size_t target_count;
	struct target targets[MAX_CORE_TYPES];
	struct pmu unknown; /* stands for cores that have no table */
	char *cpu_name; /* in perf's form */
};

/* Counts nothing yet, and loads neither PAPI nor libpfm4. */
void machine_probe(struct machine *machine, const struct cpuset *cpus);
void machine_clear(struct machine *machine);

/* Asks libpfm4 what it calls each PMU. */
void machine_name_targets(struct machine *machine);

void machine_cpus_of(const struct machine *machine, const struct pmu *pmu, struct cpuset *cpus);

/* The CPUs on which counting disturbs nobody. */
void machine_safe_cpus(const struct machine *machine, struct cpuset *cpus);

/* The first site of @pmu, or of any if NULL, that has no obstacle and is not in @avoid; or -1. */
int machine_pick_cpu(const struct machine *machine, const struct pmu *pmu,
		     const struct cpuset *avoid);

/* Has every CPU run the basic workloads that it can, or with @everything all of them. */
void machine_set_rows(struct machine *machine, bool everything);

/* The kinds of work that a PMU here has and the machine cannot run; the caller frees the array. */
GPtrArray *machine_not_covered(const struct machine *machine);

extern const struct obstacle other_tool_obstacle;

#endif
