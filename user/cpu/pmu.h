/* SPDX-License-Identifier: GPL-2.0 */
/* The documented table of each kind of core. */
#ifndef FPMSR_CPU_PMU_H
#define FPMSR_CPU_PMU_H

#include "cpu/event.h"
#include "cpu/identity.h"

/* Where hardware cannot give what a metric means, whatever the formula. */
enum limit {
	LIMIT_FMA_TWICE = BIT(0),
	LIMIT_DIV_WITH_SQRT = BIT(1),
	LIMIT_SP_WITH_DP = BIT(2),
};

/* CPUs that have this PMU. */
struct model_range {
	uint8_t family, first, last;
	uint8_t first_stepping;
	enum core_type core_type;
	const char *libpfm4_takes_for; /* where libpfm4 picks another PMU */
};

struct pmu {
	const char *name; /* libpfm4's, where it has one */
	const char *title;
	const char *aliases; /* space-separated: short names, and LIKWID's and perf's folders */
	const char *former_name; /* in PAPI tables, from an earlier libpfm4 */
	const char *once_taken_for; /* what a libpfm4 older than this CPU matches on it */
	const char *e_cores; /* the PMU of a hybrid part's other cores */
	/* Releases that know it, where older ones may not; PAPI's with its own libpfm4. */
	const char *known_to_papi, *known_to_likwid;
	bool unknown_to_libpfm4;
	enum vendor vendor;
	const struct model_range *models; /* ends with a zeroed entry */
	unsigned int isa;
	unsigned int counters; /* with SMT on */
	unsigned int limits;
	const struct event_table *const *events; /* ends with NULL */
};

/* Both end with a zeroed entry. */
extern const struct pmu amd_pmus[], intel_pmus[];

/* The first PMU after NULL, then the others, then NULL. */
const struct pmu *pmu_next(const struct pmu *pmu);

/* By libpfm4's present or former name; NULL if there is no table. */
const struct pmu *pmu_by_libpfm4_name(const char *name);

/* By any of its names. */
const struct pmu *pmu_by_name(const char *name);

/* Sets @libpfm4_name, unless NULL, to what libpfm4 would call the CPU. */
const struct pmu *pmu_by_identity(const struct identity *identity, const char **libpfm4_name);

/* Stands for a CPU that has no table. @name must outlive it. */
struct pmu pmu_unknown(const char *name, enum vendor vendor);

const struct event_table *pmu_event(const struct pmu *pmu, uint16_t code);

static inline bool pmu_has_events(const struct pmu *pmu)
{
	return pmu->events[0];
}

/* The counters that @events take together; above any PMU's number if they exclude each other. */
unsigned int pmu_counters_needed(const struct pmu *pmu, const struct event *events, size_t count);

/* The counters that the NMI watchdog leaves. */
unsigned int pmu_counters_free(const struct pmu *pmu);

#endif
