// SPDX-License-Identifier: GPL-2.0
/* Reads raw events through the module and perf, on all CPUs at once. */
#include <errno.h>
#include <string.h>

#include "counter/survey.h"
#include "machine/measure.h"

GArray *requests_new(void)
{
	return g_array_new(false, false, sizeof(struct event_request));
}

void requests_add(GArray *requests, const struct pmu *pmu, struct event event)
{
	const struct event_request request = { pmu, event };

	/* The module takes one byte. Such an event's counts follow from those of its parts. */
	if (event.umask > UINT8_MAX)
		return;
	for (guint i = 0; i < requests->len; i++)
		if (g_array_index(requests, struct event_request, i).pmu == pmu &&
		    event_equal(g_array_index(requests, struct event_request, i).event, event))
			return;
	g_array_append_val(requests, request);
}

void requests_add_metric(GArray *requests, const struct metric *metric)
{
	for (unsigned int i = 0; metric_has_formula(metric) && i < metric->term_count; i++)
		if (metric_reads(metric, i))
			requests_add(requests, metric->pmu, metric->terms[i].event);
}

void requests_add_basis(GArray *requests, const struct pmu *pmu, bool all)
{
	for (const struct event_table *const *table = pmu->events; *table; table++)
		for (size_t i = 0; i < MAX_BASIS && (*table)->basis[i]; i++)
			if (all || !(*table)->secondary)
				requests_add(requests, pmu,
					     (struct event){ (*table)->code, (*table)->basis[i] });
}

static bool keep_columns(struct matrix *matrix, enum backend backend, const struct probe *probes,
			 size_t count)
{
	bool complete = true;

	for (size_t i = 0; i < count; i++) {
		*matrix_add_column(matrix, backend, probes[i].column.id) = probes[i].column;
		matrix->lacks_room |= probes[i].needs_room;
		for_each_workload(w)
			complete &= !matrix->rows.has[w] ||
				    probes[i].column.cells[w] != CELL_MISSING;
	}
	return complete;
}

static size_t prepare_probes(const GArray *requests, const struct matrix *matrix,
			     enum backend backend, struct probe *probes)
{
	size_t count = 0;

	for (guint i = 0; i < requests->len; i++) {
		const struct event_request *request = &g_array_index(requests, struct event_request,
								     i);
		const uint64_t id = event_config(request->event);
		const struct column *below = matrix_column(matrix, BACKEND_MSR, id);
		struct probe *probe = &probes[count];

		if (request->pmu != matrix->pmu || matrix_column(matrix, backend, id))
			continue;
		count++;
		probe_init(probe, id);
		probe_add_event(probe, request->pmu, request->event);
		documented_cells(request->pmu, request->event, CERTAINTY_GUESSED, probe->expected);
		for_each_workload(w)
			if (below && below->cells[w] != CELL_MISSING &&
			    probe->expected[w] != CELL_MISSING)
				probe->expected[w] = below->cells[w];
	}
	return count;
}

static void measure_backend(const struct machine *machine, const GArray *requests,
			    const struct cpu_context *context, struct matrix *matrix,
			    enum backend backend)
{
	g_autofree struct probe *probes = g_new(struct probe, requests->len);
	const size_t count = prepare_probes(requests, matrix, backend, probes);
	const struct survey_plan plan = { &matrix->rows, machine->isa, probes, count,
					  .noise = matrix->noise.readings ? NULL : &matrix->noise };
	struct obstacle obstacle = {};

	if (!count)
		return;
	if (machine->survey(backend, context, &plan, &obstacle) == -EBUSY)
		foreign_explain(context->cpu, &(struct foreign){}, &matrix->obstacle);
	if (!keep_columns(matrix, backend, probes, count) && !matrix->gaps[backend].kind)
		matrix->gaps[backend] = obstacle;
}

static void measure_cpu(const struct machine *machine, const struct cpu_context *context,
			struct matrix *matrix, const void *requests)
{
	if (context->family)
		measure_backend(machine, requests, context, matrix, BACKEND_MSR);
	if (!matrix->obstacle.kind)
		measure_backend(machine, requests, context, matrix, BACKEND_PERF);
	if (!matrix->obstacle.kind && !matrix_backends(matrix))
		matrix->obstacle = matrix->gaps[BACKEND_PERF];
}

static bool lacks_column(const GPtrArray *matrices, const GArray *requests)
{
	const struct matrix *matrix;

	for_each_item(matrix, matrices) {
		for (guint i = 0; matrix && i < requests->len; i++) {
			const struct event_request *request =
				&g_array_index(requests, struct event_request, i);

			if (request->pmu == matrix->pmu &&
			    !matrix_column(matrix, BACKEND_PERF, event_config(request->event)))
				return true;
		}
	}
	return false;
}

void measure_events(const struct machine *machine, const GPtrArray *matrices,
		    const GArray *requests)
{
	if (lacks_column(matrices, requests))
		machine_run(machine, matrices, measure_cpu, requests);
}

static bool reads_only_zero(const GPtrArray *matrices)
{
	const struct matrix *matrix;

	for_each_item(matrix, matrices) {
		for (enum backend backend = BACKEND_MSR; backend <= BACKEND_PERF; backend++) {
			const GArray *columns = matrix->columns[backend];

			for (guint i = 0; i < columns->len; i++)
				for_each_workload(w)
					if (g_array_index(columns, struct column, i).cells[w] > 0)
						return false;
		}
	}
	return matrices_backends(matrices);
}

void measure_liveness(const struct machine *machine)
{
	g_autoptr(GPtrArray) trials = matrices_new();
	g_autoptr(GArray) requests = requests_new();
	struct matrix *matrix;

	if (!reads_only_zero(machine->matrices))
		return;
	for_each_item(matrix, machine->matrices) {
		struct matrix *trial = matrix_new(matrix->pmu);

		trial->cpus = matrix->cpus;
		trial->obstacle = matrix->obstacle;
		trial->rows.has[WORKLOAD_NONE_INTEGER_SCALAR_PLAIN] = true;
		g_ptr_array_add(trials, trial);
		requests_add(requests, matrix->pmu, INSTRUCTIONS_EVENT);
	}
	measure_events(machine, trials, requests);
	if (!reads_only_zero(trials) && matrices_backends(trials))
		return;
	for_each_item(matrix, machine->matrices)
		if (!matrix->obstacle.kind)
			obstacle_set(&matrix->obstacle, OBSTACLE_NO_PMU,
				     "run on bare metal, or give the virtual machine a real PMU",
				     "the PMU reads zero for every event, as in some clouds");
}
