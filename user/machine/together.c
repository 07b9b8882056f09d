// SPDX-License-Identifier: GPL-2.0
/* Finds the metrics whose events count right one by one, and not all at once. */
#include "machine/measure.h"

static void record_first_fault(struct matrix *matrix, const struct metric *metric,
			       const struct probe *probes, size_t count)
{
	for (const struct probe *probe = probes; probe < probes + count; probe++) {
		for_each_workload(w) {
			const int32_t read = probe->column.cells[w];
			struct joint_fault *fault;

			if (!workload_is_judged(w) || read == CELL_MISSING ||
			    probe->expected[w] == CELL_MISSING || read == probe->expected[w])
				continue;
			/* Zeroed there, since these are compared as bytes. */
			g_array_set_size(matrix->joint_faults, matrix->joint_faults->len + 1);
			fault = &g_array_index(matrix->joint_faults, struct joint_fault,
					       matrix->joint_faults->len - 1);
			fault->metric_id = metric->id;
			event_from_config(&fault->event, probe->column.id);
			fault->workload = w;
			fault->right = probe->expected[w];
			fault->read = read;
			return;
		}
	}
}

static void count_metric(const struct machine *machine, const struct cpu_context *context,
			 struct matrix *matrix, const struct metric *metric)
{
	const enum backend backend = matrix_backends(matrix) & BIT(BACKEND_PERF) ? BACKEND_PERF :
										   BACKEND_MSR;
	g_autofree struct probe *probes = g_new(struct probe, metric->term_count);
	struct survey_plan plan = { &matrix->rows, machine->isa, probes, .together = true };
	struct obstacle obstacle = {};

	for (unsigned int i = 0; i < metric->term_count; i++) {
		const struct event event = metric->terms[i].event;

		if (!metric_reads(metric, i) || !pmu_event(metric->pmu, event.code))
			continue;
		probe_init(&probes[plan.count], event_config(event));
		probe_add_event(&probes[plan.count], metric->pmu, event);
		matrix_cells(matrix, backend, event, probes[plan.count++].expected);
	}
	if (plan.count > 1 && machine->survey(backend, context, &plan, &obstacle))
		matrix->obstacle = obstacle;
	record_first_fault(matrix, metric, probes, plan.count);
}

static void count_metrics(const struct machine *machine, const struct cpu_context *context,
			  struct matrix *matrix, const void *metrics)
{
	const struct metric *metric;

	for_each_item(metric, (const GPtrArray *)metrics)
		if (matrix->lacks_room && metric->pmu == matrix->pmu && !matrix->obstacle.kind)
			count_metric(machine, context, matrix, metric);
}

void measure_together(const struct machine *machine, const GPtrArray *matrices,
		      const GPtrArray *metrics)
{
	const struct matrix *matrix;
	bool needed = false;

	for_each_item(matrix, matrices)
		needed |= matrix && matrix->lacks_room;
	if (needed)
		machine_run(machine, matrices, count_metrics, metrics);
}
