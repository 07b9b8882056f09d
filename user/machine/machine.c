// SPDX-License-Identifier: GPL-2.0
/* Finds out which CPUs, PMUs and counters this machine has. */

#include <errno.h>
#include <sys/utsname.h>

#include "counter/msr/foreign.h"
#include "cpu/libpfm.h"
#include "machine/machine.h"
#include "util/deadline.h"
#include "util/process.h"
#include "util/workers.h"

static void identify(__maybe_unused int cpu, unsigned int index, void *identities)
{
	identity_read((struct identity *)identities + index);
}

static bool setting_is(const char *path, char value)
{
	g_autofree char *text = NULL;

	return g_file_get_contents(path, &text, NULL, NULL) && *text == value;
}

static struct target describe_target(const struct cpu_context *context)
{
	const bool watchdog = setting_is("/proc/sys/kernel/nmi_watchdog", '1');
	const unsigned int present = context->counters ?: context->pmu->counters;
	/* On Intel the watchdog takes a fixed counter. */
	const bool one_taken = present && watchdog && context->identity.vendor != VENDOR_INTEL;
	const bool left_to_tsx =
		present && context->identity.tsx_spoils_counter_3 &&
		setting_is("/sys/bus/event_source/devices/cpu/allow_tsx_force_abort", '0');

	return (struct target){
		context->pmu,
		/* A table is not at fault if a hypervisor offers fewer counters than the CPU has. */
		.counters = MAX(present, context->pmu->counters) - one_taken,
		.free_counters = present - one_taken - left_to_tsx,
		.watchdog = watchdog,
		.smt = setting_is("/sys/devices/system/cpu/smt/active", '1'),
	};
}

static void look_for_other_tools(const struct module *module, const struct cpu_context *context,
				 struct obstacle *obstacle)
{
	const struct foreign *foreign = NULL;
	struct foreign found;

	if (module->family && module->foreign) {
		foreign = g_hash_table_lookup(module->foreign, GINT_TO_POINTER(context->cpu));
	} else if (!module->family) {
		foreign_find(context, &found);
		foreign = found.count ? &found : NULL;
	}
	if (foreign)
		foreign_explain(context->cpu, foreign, obstacle);
}

static void add_cpu(struct machine *machine, struct cpu_context *context, int cpu)
{
	const struct module *module = &machine->module;
	struct matrix *matrix;

	context->cpu = cpu;
	context->pmu = pmu_by_identity(&context->identity, NULL) ?: &machine->unknown;
	context->family = module->family;
	context->counters = module->counters[cpu] ?: context->identity.counters;
	/* Asked first, since describe_target() reads files. */
	if (!scope_target(&machine->scope, context->pmu))
		scope_add_target(&machine->scope, describe_target(context));
	matrix = matrix_new(context->pmu);
	cpuset_add(&matrix->cpus, cpu);
	matrix->kernel = machine->kernel;
	matrix->under_hypervisor = context->identity.under_hypervisor;
	look_for_other_tools(module, context, &matrix->obstacle);
	g_ptr_array_add(machine->matrices, matrix);
}

void machine_init(struct machine *machine, const struct cpuset *cpus,
		  const struct identity *identities, unsigned int isa, const struct module *module)
{
	struct utsname system;
	size_t i = 0;

	uname(&system);
	*machine = (struct machine){
		.kernel = g_intern_string(system.release),
		.cpu_count = cpuset_count(cpus),
		.contexts = g_new0(struct cpu_context, cpuset_count(cpus)),
		.matrices = matrices_new(),
		.module = *module,
		.survey = survey_backend,
		.scope.live = true,
		.isa = isa,
		.cpu_name = identity_format(identities),
	};
	machine->unknown = pmu_unknown(machine->cpu_name, identities->vendor);
	for_each_cpu(cpu, cpus) {
		machine->contexts[i].identity = identities[i];
		add_cpu(machine, &machine->contexts[i++], cpu);
	}
}

struct run {
	const struct machine *machine;
	const GPtrArray *matrices;
	machine_work *work;
	const void *data;
	size_t *contexts; /* for each worker */
};

static void run_on_cpu(__maybe_unused int cpu, unsigned int index, void *data)
{
	const struct run *run = data;
	const size_t at = run->contexts[index];

	if (run->work)
		run->work(run->machine, &run->machine->contexts[at], run->matrices->pdata[at],
			  run->data);
}

/* A worker that ran out of time has left gaps where it stopped. What it counted before stands. */
static void explain_worker(struct matrix *matrix, int error)
{
	if (error != -ETIME || !matrix_backends(matrix)) {
		explain_missing_worker(&matrix->obstacle, error);
		return;
	}
	for (enum backend backend = BACKEND_MSR; backend <= BACKEND_PERF; backend++)
		if (matrix->gaps[backend].kind)
			explain_missing_worker(&matrix->gaps[backend], error);
}

void machine_run(const struct machine *machine, const GPtrArray *matrices, machine_work *work,
		 const void *data)
{
	g_autofree size_t *contexts = g_new(size_t, machine->cpu_count);
	g_autofree int *errors = g_new0(int, machine->cpu_count);
	struct run run = { machine, matrices, work, data, contexts };
	struct cpuset cpus = {};
	struct matrix *matrix;
	size_t count = 0;

	for_each_item(matrix, matrices) {
		if (matrix && !matrix->obstacle.kind) {
			cpuset_join(&cpus, &matrix->cpus);
			contexts[count++] = matrix_at;
		}
	}
	workers_run(&cpus, run_on_cpu, &run, errors);
	for (size_t i = 0; i < count; i++) {
		matrix = matrices->pdata[contexts[i]];
		if (errors[i] && matrix->obstacle.kind != OBSTACLE_OTHER_TOOL)
			explain_worker(matrix, errors[i]);
	}
}

void machine_probe(struct machine *machine, const struct cpuset *cpus)
{
	g_autofree struct identity *identities = g_new(struct identity, cpuset_count(cpus));
	g_autofree int *errors = g_new0(int, cpuset_count(cpus));
	struct matrix *matrix;
	struct module module;

	identity_read(identities);
	for (size_t i = 1; i < cpuset_count(cpus); i++)
		identities[i] = identities[0];
	if (identities->hybrid)
		workers_run(cpus, identify, identities, errors);
	process_allow_many_files();
	module_query(&module);
	machine_init(machine, cpus, identities, identity_isa(), &module);
	for_each_item(matrix, machine->matrices)
		if (errors[matrix_at] && !matrix->obstacle.kind)
			explain_missing_worker(&matrix->obstacle, errors[matrix_at]);
	/* Find a CPU that a real-time task holds before PAPI is started on it. */
	if (deadline_left_ms() >= 0)
		machine_run(machine, machine->matrices, NULL, NULL);
}

void machine_clear(struct machine *machine)
{
	papi_process_stop(&machine->papi);
	g_free(machine->contexts);
	g_ptr_array_unref(machine->matrices);
	module_clear(&machine->module);
	g_free(machine->cpu_name);
}

void machine_cpus_of(const struct machine *machine, const struct pmu *pmu, struct cpuset *cpus)
{
	*cpus = (struct cpuset){};
	for (size_t i = 0; i < machine->cpu_count; i++)
		if (!pmu || machine->contexts[i].pmu == pmu)
			cpuset_add(cpus, machine->contexts[i].cpu);
}

void machine_name_targets(struct machine *machine)
{
	const char *detected = machine->contexts[0].identity.hybrid ? NULL : libpfm_detected_pmu();

	for (size_t i = 0; i < machine->scope.target_count; i++)
		machine->scope.targets[i].libpfm4_name =
			detected ?: machine->scope.targets[i].pmu->name;
	if (detected)
		machine->unknown.name = detected;
}

void machine_load_papi(const struct machine *machine, struct papi_process *papi,
		       const char *library, const GString *table)
{
	const struct matrix *matrix;
	struct cpuset safe = {};

	for_each_item(matrix, machine->matrices)
		if (matrix->obstacle.kind != OBSTACLE_OTHER_TOOL &&
		    matrix->obstacle.kind != OBSTACLE_CPU_HELD)
			cpuset_join(&safe, &matrix->cpus);
	papi_process_start(papi, library, table, &safe);
	if (*papi->facts->libpfm_path)
		libpfm_use(papi->facts->libpfm_path);
}

void machine_start_papi(const struct machine *machine, struct papi_process *papi,
			const char *library, const GString *table)
{
	machine_load_papi(machine, papi, library, table);
	papi_process_await(papi);
}

int machine_pick_cpu(const struct machine *machine, const struct pmu *pmu,
		     const struct cpuset *avoid)
{
	const struct matrix *matrix;

	for_each_item(matrix, machine->matrices)
		if ((!pmu || matrix->pmu == pmu) && !matrix->obstacle.kind &&
		    !(avoid && cpuset_has(avoid, machine->contexts[matrix_at].cpu)))
			return (int)matrix_at;
	return -1;
}

void machine_set_rows(struct machine *machine, bool everything)
{
	struct matrix *matrix;

	for_each_item(matrix, machine->matrices)
		for_each_workload(w)
			matrix->rows.has[w] = workload_runs_on(w, machine->isa) &&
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

	for (size_t i = 0; i < machine->scope.target_count; i++)
		possible |= machine->scope.targets[i].pmu->isa;
	for (size_t i = 0; i < ARRAY_SIZE(kinds); i++)
		if (kinds[i].isa & possible & ~machine->isa)
			g_ptr_array_add(names, (char *)kinds[i].name);
	return names;
}
