/* SPDX-License-Identifier: GPL-2.0 */
/* The event set of a LIKWID group as it is being mended. */
#ifndef FPMSR_FORMATS_LIKWID_PLAN_H
#define FPMSR_FORMATS_LIKWID_PLAN_H

#include "formats/likwid/likwid.h"

struct likwid_plan {
	struct mapping *mapping;
	const struct pmu *pmu;
	struct likwid_entry slots[LIKWID_COUNTERS]; /* free while their event is NULL */
	unsigned int changed, reserved; /* a bit for each counter */
};

/* Reserves the counters that are read by any line but those in the set @to_mend. */
void likwid_plan_init(struct likwid_plan *plan, struct mapping *mapping, const struct pmu *pmu,
		      GHashTable *to_mend);

bool likwid_plan_has(const struct likwid_plan *plan, struct event event);

/* Finds or makes a counter for each addend of @sum, and reserves it. False if they run out. */
bool likwid_plan_place(struct likwid_plan *plan, const struct likwid_line *line,
		       const struct sum *sum, int counters[MAX_TERMS]);

struct likwid_set likwid_plan_set(struct likwid_plan *plan);

#endif
