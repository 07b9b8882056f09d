/* SPDX-License-Identifier: GPL-2.0 */
/* Finds a CPU's FP events with no table at all. */
#ifndef FPMSR_DISCOVER_DISCOVER_H
#define FPMSR_DISCOVER_DISCOVER_H

#include "counter/survey.h"
#include "judge/solver.h"
#include "model/result.h"

#define UMASK_COUNT 256

struct discovery {
	struct counter counter;
	struct workload_set rows;
	unsigned int isa;
	GPtrArray *responders;
};

/* An event code that FP work increases by whole counts. */
struct responder {
	uint16_t code;
	bool additive; /* each umask counts the sum of its bits, and only those were measured */
	bool exact[UMASK_COUNT];
	int32_t counts[UMASK_COUNT][WORKLOAD_COUNT]; /* per instruction */
};

/*
 * sweep.c: adds an event for each code and umask that FP work increases and integer work does not.
 */
int discover_sweep(struct discovery *discovery, GArray *events);

/* responder.c: measures every umask of the codes of @events that count exactly. */
int discover_responders(struct discovery *discovery, const GArray *events);

/* fields.c: what each bit or field counts, as objects with event, mask, value and counts. */
json_t *discover_fields(const struct discovery *discovery);

/* presets.c: a finding for each FLOP preset, with the formula that was found and measured. */
void discover_presets(struct discovery *discovery, const struct pmu *pmu, GPtrArray *findings);

#endif
