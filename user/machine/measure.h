/* SPDX-License-Identifier: GPL-2.0 */
/* Fills the machine's matrices, on all CPUs at once. */
#ifndef FPMSR_MACHINE_MEASURE_H
#define FPMSR_MACHINE_MEASURE_H

#include "counter/papi/process.h"
#include "machine/machine.h"

#define INSTRUCTIONS_EVENT ((struct event){ 0xc0, 0 })

/* An event to be read on the cores of one PMU. */
struct event_request {
	const struct pmu *pmu;
	struct event event;
};

GArray *requests_new(void);
void requests_add(GArray *requests, const struct pmu *pmu, struct event event);
void requests_add_metric(GArray *requests, const struct metric *metric);

/* The umasks that show all that @pmu's FP events tell apart; with @all, the secondary ones too. */
void requests_add_basis(GArray *requests, const struct pmu *pmu, bool all);

/*
 * Reads the events through the module and perf. @matrices has an entry for each CPU, and NULL
 * where the CPU is to be left out. A CPU on which nothing can be read gets an obstacle.
 */
void measure_events(const struct machine *machine, const GPtrArray *matrices,
		    const GArray *requests);

/* Gives every CPU an obstacle if the PMU is there and counts nothing at all. */
void measure_liveness(const struct machine *machine);

/* presets.c: reads @metrics through @papi. Each gets a column under its id. */
void measure_presets(const struct machine *machine, const GPtrArray *matrices,
		     struct papi_process *papi, const GPtrArray *metrics);

/*
 * together.c: on CPUs whose counters lack room, counts the events of each of @metrics at once, as
 * its tool would, and records the joint faults.
 */
void measure_together(const struct machine *machine, const GPtrArray *matrices,
		      const GPtrArray *metrics);

#endif
