/* SPDX-License-Identifier: GPL-2.0 */
/* The CPUs to check, their PMUs, and the ways to read them. */
#ifndef FPMSR_MACHINE_MACHINE_H
#define FPMSR_MACHINE_MACHINE_H

#include "counter/msr/module.h"
#include "counter/papi/process.h"
#include "counter/survey.h"
#include "formats/mapping.h"

struct machine {
	size_t cpu_count;
	struct cpu_context *contexts; /* in the order of their CPUs */
	GPtrArray *matrices; /* one for each context */
	struct module module;
	struct papi_process papi; /* not started until machine_start_papi() */
	const struct mapping *papi_table; /* what that process has loaded, if it is judged */
	/* How the module and perf are read: survey_backend(), unless a test supplies the counts. */
	typeof(survey_backend) *survey;
	unsigned int isa;
	struct scope scope; /* a target for each type of core */
	struct pmu unknown; /* stands for cores that have no table */
	const char *kernel; /* its release */
	char *cpu_name; /* in perf's form */
};

/* Counts nothing yet, and loads neither PAPI nor libpfm4. */
void machine_probe(struct machine *machine, const struct cpuset *cpus);
/*
 * The part of machine_probe() that asks nothing of the machine. @identities has one for each CPU.
 */
void machine_init(struct machine *machine, const struct cpuset *cpus,
		  const struct identity *identities, unsigned int isa, const struct module *module);
void machine_clear(struct machine *machine);

/* Starts @papi as papi_process_start() does, and from then on uses the libpfm4 that it uses. */
void machine_load_papi(const struct machine *machine, struct papi_process *papi,
		       const char *library, const GString *table);
/* The same, and waits until it has started. */
void machine_start_papi(const struct machine *machine, struct papi_process *papi,
			const char *library, const GString *table);

typedef void machine_work(const struct machine *machine, const struct cpu_context *context,
			  struct matrix *matrix, const void *data);
/*
 * Calls @work on each CPU whose entry in @matrices is not NULL and has no obstacle, all at once.
 * A CPU on which it cannot run, or not in time, gets an obstacle.
 */
void machine_run(const struct machine *machine, const GPtrArray *matrices, machine_work *work,
		 const void *data);

/* Asks libpfm4 what it calls each PMU. */
void machine_name_targets(struct machine *machine);

/* With no @pmu, all of them. */
void machine_cpus_of(const struct machine *machine, const struct pmu *pmu, struct cpuset *cpus);

/*
 * The index of the first CPU of @pmu, or of any if NULL, that has no obstacle and is not in
 * @avoid; or -1.
 */
int machine_pick_cpu(const struct machine *machine, const struct pmu *pmu,
		     const struct cpuset *avoid);

/* Has every CPU run the basic workloads that it can, or with @everything all of them. */
void machine_set_rows(struct machine *machine, bool everything);

/* The kinds of work that a PMU here has and the machine cannot run; the caller frees the array. */
GPtrArray *machine_not_covered(const struct machine *machine);

#endif
