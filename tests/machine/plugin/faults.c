// SPDX-License-Identifier: GPL-2.0
#include <limits.h>
#include <string.h>

#include <glib.h>

#include "faults.h"

#define DEFAULT_ERRATA_ONE_IN 1000
#define NOISY_ONE_IN 3
#define DEFAULT_HOST_COUNTERS 5
#define MAX_NUMBERS 2

/* NAME[:NUMBER[:NUMBER]] */
struct spec {
	const char *name;
	unsigned int numbers[MAX_NUMBERS];
	unsigned int count;
};

static bool parse_spec(char **fields, struct spec *spec)
{
	*spec = (struct spec){ .name = fields[0] };
	for (char **field = fields + 1; *field; field++) {
		guint64 number;

		if (spec->count == MAX_NUMBERS ||
		    !g_ascii_string_to_unsigned(*field, 10, 0, UINT_MAX, &number, NULL))
			return false;
		spec->numbers[spec->count++] = number;
	}
	return true;
}

static bool is(const struct spec *spec, const char *name, unsigned int count)
{
	return spec->count == count && !strcmp(spec->name, name);
}

/* The counter that perf would hand out next, so that any new event tramples it. */
static unsigned int first_free_counter(const struct pmu *pmu)
{
	unsigned int n = 0;

	while (n < pmu->core->counters && (pmu->counters[n].selector & SELECTOR_EN) &&
	       pmu->counters[n].selector != FOREIGN_SELECTOR)
		n++;
	return n;
}

static bool add_to_one_cpu(const struct spec *spec, const struct pmu *pmu, struct faults *faults)
{
	if (is(spec, "dead", 1)) {
		faults->dead = true;
	} else if (is(spec, "high", 1)) {
		faults->high = true;
	} else if (is(spec, "swap", 1)) {
		faults->swap = true;
	} else if (is(spec, "noisy", 1)) {
		faults->errata_one_in = NOISY_ONE_IN;
	} else if (is(spec, "foreign", 1) || is(spec, "foreign", 2)) {
		faults->foreign = true;
		faults->foreign_counter = spec->count == 2 ? spec->numbers[1] :
							     first_free_counter(pmu);
		return faults->foreign_counter < pmu->core->counters;
	} else {
		return false;
	}
	return true;
}

static bool add_to_every_cpu(const struct spec *spec, struct faults *faults)
{
	if (is(spec, "perf-only", 0)) {
		faults->perf_only = true;
	} else if (is(spec, "zero", 0)) {
		faults->zero = true;
	} else if (is(spec, "wrap", 0)) {
		faults->wrap = true;
	} else if (is(spec, "replay", 1)) {
		faults->replay_percent = spec->numbers[0];
	} else if (is(spec, "hypervisor", 0)) {
		faults->hypervisor = true;
	} else if (is(spec, "filter", 0)) {
		faults->hypervisor = true;
		faults->dead = true;
	} else if (is(spec, "host-counters", 0) || is(spec, "host-counters", 1)) {
		faults->hypervisor = true;
		faults->host_counters = spec->count ? spec->numbers[0] : DEFAULT_HOST_COUNTERS;
	} else if (is(spec, "unpaired-zero", 0)) {
		faults->unpaired = UNPAIRED_ZERO;
	} else if (is(spec, "unpaired-clip", 0)) {
		faults->unpaired = UNPAIRED_CLIP;
	} else if (is(spec, "errata", 0) || is(spec, "errata", 1)) {
		faults->errata_one_in = spec->count ? spec->numbers[0] : DEFAULT_ERRATA_ONE_IN;
	} else if (is(spec, "msr-fault", 0) || is(spec, "msr-fault", 1)) {
		faults->msr_fault = true;
		faults->msr_fault_countdown = spec->numbers[0];
	} else {
		return is(spec, "none", 0);
	}
	return true;
}

static bool add(const struct spec *spec, const struct pmu *pmus, unsigned int cpus,
		struct faults *faults)
{
	unsigned int cpu = spec->numbers[0];

	if (cpu < cpus && add_to_one_cpu(spec, &pmus[cpu], &faults[cpu]))
		return true;
	for (cpu = 0; cpu < cpus; cpu++)
		if (!add_to_every_cpu(spec, &faults[cpu]))
			return false;
	return true;
}

static void install(struct pmu *pmu, const struct faults *faults)
{
	struct counter *foreign = &pmu->counters[pmu->faults.foreign_counter];

	if (pmu->faults.foreign && foreign->selector == FOREIGN_SELECTOR)
		foreign->selector = 0;
	pmu->faults = *faults;
	if (faults->foreign)
		pmu->counters[faults->foreign_counter].selector = FOREIGN_SELECTOR;
}

const char *faults_replace(struct pmu *pmus, unsigned int cpus, char *const *names)
{
	struct faults *faults = g_new0(struct faults, cpus);
	bool good = true;

	while (good && *names) {
		char **fields = g_strsplit(*names, ":", -1);
		struct spec spec;

		good = fields[0] && parse_spec(fields, &spec) && add(&spec, pmus, cpus, faults);
		g_strfreev(fields);
		names += good;
	}
	for (unsigned int cpu = 0; good && cpu < cpus; cpu++)
		install(&pmus[cpu], &faults[cpu]);
	g_free(faults);
	return *names;
}

bool faults_refuse_msr_access(struct faults *faults)
{
	if (!faults->msr_fault)
		return false;
	if (!faults->msr_fault_countdown)
		return true;
	faults->msr_fault = --faults->msr_fault_countdown;
	return !faults->msr_fault;
}
