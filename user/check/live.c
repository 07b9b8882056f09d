// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "check/check.h"
#include "cpu/libpfm.h"
#include "cpu/names.h"
#include "judge/judge.h"
#include "sources/papi_library.h"

#define SELECTOR_MODE_BITS UINT64_C(0x530000)

void check_judge_mapping(struct check *check, struct mapping *mapping, const GPtrArray *matrices,
			 GPtrArray *findings)
{
	g_autoptr(GPtrArray) groups = NULL;
	struct matrix *matrix;
	struct metric *metric;

	for_each_item(matrix, matrices)
		if (matrix)
			matrix_forget(matrix, BACKEND_PAPI);
	if (mapping->format == &papi_format) {
		struct papi_process own = { 0 };
		struct papi_process *papi = mapping == check->papi_mapping ? &check->papi : &own;

		if (papi == &own && (check->papi.facts->counts || !check->papi.pid))
			library_start(&own, &check->machine, check->options->papi, mapping->text);
		if (papi->facts)
			library_read(&check->machine, matrices, papi, mapping);
		papi_process_stop(&own);
	}
	groups = matrices_fold(matrices);
	check->result->backends |= matrices_backends(groups);
	for_each_item(metric, mapping->metrics)
		judge_everywhere(metric, groups, findings);
}

static bool resolve_event(const struct target *target, const char *name, struct event *event)
{
	const char *bare = strstr(name, "::") ? strstr(name, "::") + 2 : name;
	uint64_t config;

	if (event_parse_raw(name, &config))
		return event_from_config(event, config);
	if (!libpfm_encode(target->libpfm4_name, bare, &config))
		return event_from_config(event, config & ~SELECTOR_MODE_BITS);
	for (enum dialect dialect = 0; dialect < DIALECT_COUNT; dialect++)
		if (names_lookup(target->pmu, dialect, bare, event) == LOOKUP_FOUND)
			return true;
	return false;
}

static bool request_named_events(const struct check *check, GArray *requests, GError **error)
{
	const char *name;

	for_each_item(name, check->options->events) {
		bool known = false;

		for (size_t i = 0; i < check->machine.target_count; i++) {
			const struct target *target = &check->machine.targets[i];
			struct event event;

			if (resolve_event(target, name, &event)) {
				requests_add(requests, target->pmu, event);
				known = true;
			}
		}
		if (!known)
			return fail(
				error,
				"--event %s: not an event of this CPU that is just a code and a umask; rUUEE gives them in hex",
				name);
	}
	return true;
}

static bool defines_metric(const struct check *check, const struct pmu *pmu)
{
	const struct mapping *mapping;
	const struct metric *metric;

	for_each_item(mapping, check->mappings)
		for_each_item(metric, mapping->metrics)
			if (metric->pmu == pmu && metric_has_formula(metric))
				return true;
	return false;
}

/* Whether a finding among the first @told already tells of a fault on @raw's CPUs. */
static bool fault_is_told(const GPtrArray *findings, guint told, const struct finding *raw)
{
	struct cpuset untold = *raw->cpus;

	for (guint i = 0; i < told; i++) {
		const struct finding *finding = findings->pdata[i];

		if (finding->verdict == VERDICT_MISCOUNTS)
			cpuset_remove(&untold, finding->cpus);
	}
	return !cpuset_count(&untold);
}

static void add_eventless(const struct check *check, const struct pmu *pmu)
{
	struct finding *finding = finding_new("FP events", pmu->name);

	finding->cpus = g_new(struct cpuset, 1);
	machine_cpus_of(&check->machine, pmu, finding->cpus);
	if (pmu->title)
		finding_add_reason(finding, "%s has no event that counts FP arithmetic",
				   pmu->title);
	else
		finding_add_reason(
			finding,
			"fpmsr has no table for this CPU; fpmsr-check discover finds its FP events");
	g_ptr_array_add(check->result->findings, finding);
}

/* An event whose work cannot run here reads 0 throughout, which is no pass. */
static bool is_exercised(const struct machine *machine, const struct event_request *request)
{
	int32_t cells[WORKLOAD_COUNT];

	documented_cells(request->pmu, request->event, CERTAINTY_GUESSED, cells);
	for_each_workload(w)
		if (cells[w] > 0 && workload_runs_on(w, machine->isa))
			return true;
	return false;
}

/* Raw events are reported where no metric is defined, and where they alone show a fault. */
static void judge_raw_events(const struct check *check, const struct pmu *pmu,
			     const GArray *requests)
{
	GPtrArray *findings = check->result->findings;
	const bool defined = defines_metric(check, pmu);
	const guint told = findings->len;

	if (!pmu_has_events(pmu) && !defined)
		add_eventless(check, pmu);
	if (defined && check->options->metrics->len)
		return;
	for (guint i = 0; i < requests->len; i++) {
		const struct event_request *request = &g_array_index(requests, struct event_request,
								     i);
		const struct event_table *table = pmu_event(pmu, request->event.code);

		if (request->pmu == pmu && table)
			judge_event_everywhere(pmu, request->event, check->result->groups,
					       defined || table->secondary ||
						       !is_exercised(&check->machine, request),
					       findings);
	}
	for (guint i = findings->len; defined && i-- > told;)
		if (fault_is_told(findings, told, findings->pdata[i]))
			g_ptr_array_remove_index(findings, i);
}

static void note_backends(const struct check *check)
{
	const struct module *module = &check->machine.module;
	const unsigned int backends = check->result->backends;
	const struct matrix *matrix = check->machine.matrices->pdata[0];
	g_autofree char *no_msr = obstacle_format(module->family ? &matrix->gaps[BACKEND_MSR] :
								   &module->obstacle);
	g_autofree char *no_perf = obstacle_format(&matrix->gaps[BACKEND_PERF]);

	if (module->family && g_strcmp0(module->version, FPMSR_VERSION))
		result_note(
			check->result,
			"fpmsr.ko is release %s and fpmsr-check is %s: they speak the same protocol, but install the same release of both",
			module->version ?: "unknown", FPMSR_VERSION);
	if (backends & BIT(BACKEND_PERF) && !(backends & BIT(BACKEND_MSR)))
		result_note(
			check->result,
			"%s, so counts come through perf alone and the hardware cannot be told from perf",
			no_msr ?: "the module gave no counts");
	if (backends & BIT(BACKEND_MSR) && !(backends & BIT(BACKEND_PERF)))
		result_note(check->result, "nothing is read through perf: %s",
			    no_perf ?: "it gave no counts");
}

bool check_judge(struct check *check, GError **error)
{
	const struct options *options = check->options;
	struct machine *machine = &check->machine;
	g_autoptr(GArray) requests = requests_new();
	struct mapping *mapping;
	struct matrix *matrix;

	for_each_item(mapping, check->mappings)
		requests_add_metrics(requests, mapping);
	/* A saved run gets the whole basis, so that any table can be audited against it. */
	for (size_t i = 0; i < machine->target_count; i++)
		if (options->json || options->matrix ||
		    !defines_metric(check, machine->targets[i].pmu))
			requests_add_basis(requests, machine->targets[i].pmu, options->matrix);
	if (!request_named_events(check, requests, error))
		return false;
	machine_set_rows(machine, options->matrix || options->events->len);
	measure_events(machine, machine->matrices, requests);
	measure_liveness(machine);
	for_each_item(mapping, check->mappings)
		check_judge_mapping(check, mapping, machine->matrices, check->result->findings);
	for_each_item(matrix, machine->matrices)
		matrix_forget(matrix, BACKEND_PAPI);
	check->result->groups = matrices_fold(machine->matrices);
	check->result->backends |= matrices_backends(check->result->groups);
	for (size_t i = 0; i < machine->target_count; i++)
		judge_raw_events(check, machine->targets[i].pmu, requests);
	note_backends(check);
	return true;
}
