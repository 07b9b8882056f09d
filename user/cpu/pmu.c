// SPDX-License-Identifier: GPL-2.0
/* Looks up a PMU's table by name or by CPU model. */
#include "cpu/pmu.h"

#define TOO_MANY_COUNTERS 99

const struct pmu *pmu_next(const struct pmu *pmu)
{
	if (!pmu)
		return amd_pmus;
	if (pmu[1].name)
		return pmu + 1;
	return pmu->vendor == VENDOR_INTEL ? NULL : intel_pmus;
}

const struct pmu *pmu_by_libpfm4_name(const char *name)
{
	for (const struct pmu *pmu = pmu_next(NULL); pmu; pmu = pmu_next(pmu))
		if (!pmu->unknown_to_libpfm4 &&
		    (same_name(name, pmu->name) || same_name(name, pmu->former_name)))
			return pmu;
	return NULL;
}

const struct pmu *pmu_by_name(const char *name)
{
	for (const struct pmu *pmu = pmu_next(NULL); pmu; pmu = pmu_next(pmu))
		if (same_name(name, pmu->name) || name_listed(pmu->aliases, name))
			return pmu;
	return pmu_by_libpfm4_name(name);
}

static bool range_includes(const struct model_range *range, const struct identity *identity)
{
	return range->family == identity->family && range->first <= identity->model &&
	       identity->model <= range->last && range->first_stepping <= identity->stepping &&
	       range->core_type == identity->core_type;
}

const struct pmu *pmu_by_identity(const struct identity *identity, const char **libpfm4_name)
{
	const struct pmu *found = NULL;

	/* The last match wins, so that a later stepping overrides its model. */
	for (const struct pmu *pmu = pmu_next(NULL); pmu; pmu = pmu_next(pmu)) {
		for (const struct model_range *range = pmu->models; range->family; range++) {
			if (pmu->vendor != identity->vendor || !range_includes(range, identity))
				continue;
			found = pmu;
			if (libpfm4_name)
				*libpfm4_name = range->libpfm4_takes_for ?: pmu->name;
		}
	}
	return found;
}

struct pmu pmu_unknown(const char *name, enum vendor vendor)
{
	static const struct event_table *const no_events[] = { NULL };

	return (struct pmu){ .name = name, .vendor = vendor, .events = no_events };
}

const struct event_table *pmu_event(const struct pmu *pmu, uint16_t code)
{
	for (const struct event_table *const *table = pmu->events; *table; table++)
		if ((*table)->code == code)
			return *table;
	return NULL;
}

unsigned int pmu_counters_needed(const struct pmu *pmu, const struct event *events, size_t count)
{
	unsigned int needed = 0;

	for (size_t i = 0; i < count; i++) {
		const struct event_table *table = pmu_event(pmu, events[i].code);
		int rivals = 0;

		needed += table && table->paired ? 2 : 1;
		for (size_t j = 0; j < count; j++)
			rivals += events[j].code == events[i].code;
		if (table && table->counters && rivals > __builtin_popcount(table->counters))
			return TOO_MANY_COUNTERS;
	}
	return needed;
}

unsigned int pmu_counters_free(const struct pmu *pmu)
{
	/* On Intel the watchdog takes a fixed counter. */
	return pmu->vendor == VENDOR_INTEL ? pmu->counters : pmu->counters - 1;
}
