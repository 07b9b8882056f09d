// SPDX-License-Identifier: GPL-2.0
#include <sys/resource.h>

#include "counter/msr/foreign.h"
#include "cpu/libpfm.h"
#include "machine/machine.h"
#include "util/workers.h"

const char foreign_obstacle[] =
	"another tool has programmed the counters directly, so they were left alone: stop that tool first";

static void identify(__maybe_unused int cpu, unsigned int index, void *data)
{
	struct site *site = (struct site *)data + index;

	identity_read(&site->identity);
}

/* A table is not at fault if a hypervisor offers fewer counters than the CPU has. */
static unsigned int free_counters(const struct site *site)
{
	const unsigned int counters = MAX(site->counters, site->pmu->counters);
	g_autofree char *watchdog = NULL;

	g_file_get_contents("/proc/sys/kernel/nmi_watchdog", &watchdog, NULL, NULL);
	return counters && watchdog && *watchdog == '1' ?
		       pmu_counters_free(&(struct pmu){ .vendor = site->identity.vendor,
							.counters = counters }) :
		       counters;
}

static void add_target(struct machine *machine, const struct site *site)
{
	size_t i = 0;

	while (i < machine->target_count && machine->targets[i].pmu != site->pmu)
		i++;
	if (i == machine->target_count && i < MAX_CORE_TYPES)
		machine->targets[machine->target_count++] =
			(struct target){ site->pmu, .counters = free_counters(site) };
}

static void add_site(struct machine *machine, struct site *site, int cpu)
{
	const struct module *module = &machine->module;
	struct reading *reading;

	site->cpu = cpu;
	site->pmu = pmu_by_identity(&site->identity, NULL) ?: &machine->unknown;
	site->family = module->family;
	site->counters = module->counters[cpu] ?: site->identity.counters;
	add_target(machine, site);
	reading = reading_new(site->pmu);
	cpuset_add(&reading->cpus, cpu);
	if (module->family ? cpuset_has(&module->foreign, cpu) : foreign_counter_seen(site))
		reading->obstacle = g_strdup(foreign_obstacle);
	g_ptr_array_add(machine->readings, reading);
}

/* Each CPU holds a socket and a descriptor for each counter. */
static void allow_many_files(void)
{
	struct rlimit limit;

	if (getrlimit(RLIMIT_NOFILE, &limit))
		return;
	limit.rlim_cur = limit.rlim_max;
	setrlimit(RLIMIT_NOFILE, &limit);
}

void machine_probe(struct machine *machine, const struct cpuset *cpus)
{
	struct identity identity;
	size_t i;

	identity_read(&identity);
	*machine = (struct machine){
		.site_count = cpuset_count(cpus),
		.sites = g_new0(struct site, cpuset_count(cpus)),
		.readings = readings_new(),
		.isa = identity_isa(),
		.cpu_name = identity_format(&identity),
	};
	machine->unknown = pmu_unknown(machine->cpu_name, identity.vendor);
	allow_many_files();
	module_query(&machine->module);
	for (i = 0; i < machine->site_count; i++)
		machine->sites[i].identity = identity;
	if (identity.hybrid)
		workers_run(cpus, identify, machine->sites);
	i = 0;
	for_each_cpu(cpu, cpus)
		add_site(machine, &machine->sites[i++], cpu);
}

void machine_clear(struct machine *machine)
{
	g_free(machine->sites);
	g_ptr_array_unref(machine->readings);
	module_clear(&machine->module);
	g_free(machine->cpu_name);
}

void machine_cpus_of(const struct machine *machine, const struct pmu *pmu, struct cpuset *cpus)
{
	*cpus = (struct cpuset){ 0 };
	for (size_t i = 0; i < machine->site_count; i++)
		if (machine->sites[i].pmu == pmu)
			cpuset_add(cpus, machine->sites[i].cpu);
}

void machine_name_targets(struct machine *machine)
{
	const char *detected = machine->sites[0].identity.hybrid ? NULL : libpfm_detected_pmu();

	for (size_t i = 0; i < machine->target_count; i++)
		machine->targets[i].libpfm4_name = detected ?: machine->targets[i].pmu->name;
	if (detected)
		machine->unknown.name = detected;
}

void machine_safe_cpus(const struct machine *machine, struct cpuset *cpus)
{
	const struct reading *reading;

	*cpus = (struct cpuset){ 0 };
	for_each_item(reading, machine->readings)
		if (g_strcmp0(reading->obstacle, foreign_obstacle))
			cpuset_join(cpus, &reading->cpus);
}

int machine_pick_site(const struct machine *machine, const struct pmu *pmu,
		      const struct cpuset *avoid)
{
	const struct reading *reading;

	for_each_item(reading, machine->readings)
		if ((!pmu || reading->pmu == pmu) && !reading->obstacle &&
		    !(avoid && cpuset_has(avoid, machine->sites[reading_at].cpu)))
			return (int)reading_at;
	return -1;
}

void machine_set_rows(struct machine *machine, bool everything)
{
	struct reading *reading;

	for_each_item(reading, machine->readings)
		for_each_workload(w)
			reading->rows.has[w] = workload_runs_on(w, machine->isa) &&
					       (everything || workload_is_basic(w));
}

GPtrArray *machine_not_covered(const struct machine *machine)
{
	static const struct {
		enum isa isa;
		const char *name;
	} kinds[] = {
		{ ISA_AVX, "256-bit" }, { ISA_FMA, "FMA" },   { ISA_AVX512, "512-bit" },
		{ ISA_FP16, "FP16" },	{ ISA_BF16, "BF16" },
	};
	GPtrArray *names = g_ptr_array_new();
	/* A width is named on every CPU; the rarer formats only where the PMU has them. */
	unsigned int possible = ISA_AVX | ISA_FMA | ISA_AVX512;

	for (size_t i = 0; i < machine->target_count; i++)
		possible |= machine->targets[i].pmu->isa;
	for (size_t i = 0; i < ARRAY_SIZE(kinds); i++)
		if (kinds[i].isa & possible & ~machine->isa)
			g_ptr_array_add(names, (char *)kinds[i].name);
	return names;
}
