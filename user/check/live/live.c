// SPDX-License-Identifier: GPL-2.0
/* The steps of the pipeline that measure this machine. */
#include "check/steps.h"
#include "cpu/libpfm.h"
#include "cpu/names.h"
#include "cpu/spelling.h"
#include "judge/noise.h"
#include "machine/host.h"
#include "machine/measure.h"

/* libpfm4 knows the names of all events, where the tables have only the FP ones. */
static bool resolve_event(const struct target *target, const char *name, struct event *event,
			  GError **error)
{
	const enum spelling spelling = spelling_read(target->pmu, name, event, error);
	uint64_t selector;

	return spelling == SPELLING_EVENT ||
	       (spelling == SPELLING_UNKNOWN &&
		!libpfm_encode(target->libpfm4_name, names_without_pmu(name), &selector) &&
		event_from_selector(event, selector));
}

static bool request_named_event(const struct scope *scope, const char *name, GArray *requests,
				GError **error)
{
	g_autoptr(GError) why_not = NULL;
	bool known = false;
	struct event event;

	for (size_t i = 0; i < scope->target_count; i++) {
		g_clear_error(&why_not);
		if (resolve_event(&scope->targets[i], name, &event, &why_not)) {
			requests_add(requests, scope->targets[i].pmu, event);
			known = true;
		}
	}
	return known || fail(error, "--event %s: %s", name,
			     why_not ? why_not->message : "no CPU is checked");
}

static void request_selected(GArray *requests, const GPtrArray *inputs)
{
	const struct subject *subject;

	for_each_subject(subject, inputs)
		if (subject->selected)
			requests_add_metric(requests, subject->metric);
}

bool check_defines_metric(const struct check *check, const struct pmu *pmu)
{
	const struct subject *subject;

	for_each_subject(subject, check->inputs)
		if ((subject_input < check->first_asked || check_names_metrics(check)) &&
		    subject->selected && subject->metric->pmu == pmu &&
		    metric_has_formula(subject->metric))
			return true;
	return false;
}

/*
 * Where perf fails on Zen's paired event and there is no module, a dead core reads like the rest.
 * An event that needs no pair tells them apart. Returns whether it added one.
 */
static bool request_second_opinion(const struct machine *machine, GArray *requests)
{
	const guint before = requests->len;
	const struct matrix *matrix;

	for_each_item(matrix, machine->matrices) {
		const struct event_table *const *table = matrix->pmu->events;

		if (!*table || !(*table)->paired || matrix_backends(matrix) != BIT(BACKEND_PERF) ||
		    matrix_counts_code(matrix, (*table)->code))
			continue;
		requests_add_basis(requests, matrix->pmu, true);
	}
	return requests->len > before;
}

bool live_measure(struct check *check, GArray *requests)
{
	const struct request *request = &check->request;
	const guint named = request->events ? request->events->len : 0;
	/* The tools that have yet to answer will name most of the basis. */
	const bool waiting = check->result->overview && sources_pending(&check->environment);
	struct machine *machine = request->machine;
	struct matrix *matrix;
	GError *error = NULL;

	request_selected(requests, check->inputs);
	for (size_t i = 0; i < machine->scope.target_count; i++) {
		const struct pmu *pmu = machine->scope.targets[i].pmu;

		if (request->whole_basis || request->full_matrix || waiting ||
		    !check_defines_metric(check, pmu))
			requests_add_basis(requests, pmu, request->full_matrix);
	}
	for (guint i = 0; i < named; i++) {
		if (!request_named_event(&machine->scope, request->events->pdata[i], requests,
					 &error))
			return check_fail(check, &error);
	}
	check->result->show_matrices = request->full_matrix || named;
	machine_set_rows(machine, check->result->show_matrices);
	measure_events(machine, machine->matrices, requests);
	measure_liveness(machine);
	if (request_second_opinion(machine, requests))
		measure_events(machine, machine->matrices, requests);
	for_each_item(matrix, machine->matrices)
		matrix->noise.odd = noise_is_odd(matrix, machine->matrices);
	return true;
}

static void free_unless_null(void *matrix)
{
	if (matrix)
		matrix_free(matrix);
}

/* A fix is about the table, so one sound CPU of each type is enough to try it on. */
static void pick_sound_cpus(const struct check *check, struct cpuset *picked)
{
	const struct machine *machine = check->request.machine;
	const struct finding *finding;
	struct cpuset faulty = {};

	for_each_item(finding, check->result->findings)
		if (finding->verdict == VERDICT_MISCOUNTS)
			cpuset_join(&faulty, finding->cpus);
	for (size_t i = 0; i < machine->scope.target_count; i++) {
		const int at = machine_pick_cpu(machine, machine->scope.targets[i].pmu, &faulty);

		if (at >= 0)
			cpuset_add(picked, machine->contexts[at].cpu);
	}
}

GPtrArray *live_measure_more(const struct check *check, const GPtrArray *inputs, bool on_all_cpus)
{
	GPtrArray *copies = g_ptr_array_new_with_free_func(free_unless_null);
	const struct machine *machine = check->request.machine;
	g_autoptr(GArray) requests = requests_new();
	const struct matrix *matrix;
	struct cpuset picked = {};

	request_selected(requests, inputs);
	pick_sound_cpus(check, &picked);
	for_each_item(matrix, machine->matrices)
		g_ptr_array_add(copies,
				on_all_cpus || cpuset_has(&picked,
							  machine->contexts[matrix_at].cpu) ?
					matrix_copy(matrix) :
					NULL);
	measure_events(machine, copies, requests);
	return copies;
}

static void note_backends(const struct check *check)
{
	const struct module *module = &check->request.machine->module;
	const unsigned int backends = check->result->backends;
	const struct matrix *matrix = check->request.machine->matrices->pdata[0];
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

static void note_lack_of_room(struct result *result)
{
	const struct matrix *matrix;
	bool lacks_room = false;

	for_each_item(matrix, result->matrices)
		lacks_room |= matrix->lacks_room;
	if (lacks_room)
		result_note(
			result,
			"some events read wrong only beside others, as when a hypervisor runs out of counters, so they were counted alone");
}

static void list_judged_in_full(const struct check *check)
{
	if (check_names_metrics(check))
		return;
	g_ptr_array_add(check->result->judged_in_full, "counters");
	for (size_t i = 0; i < SOURCE_COUNT; i++)
		if (check->environment.installed & BIT(i))
			g_ptr_array_add(check->result->judged_in_full,
					(char *)all_sources[i]->format->tool);
}

void live_describe(struct check *check)
{
	const struct machine *machine = check->request.machine;
	struct result *result = check->result;

	result->matrices = matrices_fold(machine->matrices);
	result->backends |= matrices_backends(result->matrices);
	result->host = host_describe(machine);
	machine_cpus_of(machine, NULL, &result->cpus);
	if (!result->backends)
		result_nothing_read(result);
	result->not_covered = machine_not_covered(machine);
	list_judged_in_full(check);
	note_backends(check);
	note_lack_of_room(result);
}
