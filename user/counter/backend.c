// SPDX-License-Identifier: GPL-2.0
/* One backend's survey of a CPU: counts again alone what reads wrong, and measures the noise. */
#include <errno.h>

#include "counter/survey.h"

/* So many windows show one high reading in three all but once in 10^11 runs. */
#define FIRST_NOISE_READINGS 64
#define NOISE_READINGS 512

static int first_wrong_cell(const struct probe *probe)
{
	for_each_workload(w)
		if (probe->expected[w] != CELL_MISSING && probe->column.cells[w] != CELL_MISSING &&
		    probe->column.cells[w] != probe->expected[w])
			return w;
	return -1;
}

/* A hypervisor that runs out of counters stops some of a group's events without a sign. */
static int count_alone(struct counter *counter, const struct survey_plan *plan, struct probe *probe)
{
	const int w = first_wrong_cell(probe);
	struct workload_set one_row = {};
	struct probe alone = *probe;
	int error;

	if (w < 0)
		return 0;
	one_row.has[w] = true;
	error = survey(counter, &one_row, plan->isa, &alone, 1);
	/* Alone it must be right, or at least be another whole count. */
	if (!error && alone.column.cells[w] != probe->expected[w] &&
	    ABS((int64_t)alone.column.cells[w] - probe->column.cells[w]) < CELL_SCALE / 2)
		return 0;
	probe->needs_room = true;
	memset(probe->stays_off, 0, sizeof(probe->stays_off));
	for_each_workload(row)
		probe->column.cells[row] = CELL_MISSING;
	return error ?: survey(counter, plan->rows, plan->isa, probe, 1);
}

/* An event and a workload on which it counted right, if any did. */
static const struct probe *pick_for_noise(const struct survey_plan *plan, int *workload)
{
	for (const struct probe *probe = plan->probes; probe < plan->probes + plan->count;
	     probe++) {
		if (probe->speculative || probe->sees_moves || probe->stays_off[true])
			continue;
		for_each_workload(w) {
			*workload = w;
			if (probe->expected[w] > 0 && probe->column.cells[w] == probe->expected[w])
				return probe;
		}
	}
	return NULL;
}

/* Counts the same work again and again. A reading above the least is an overcount. */
static int measure_noise(struct counter *counter, const struct survey_plan *plan)
{
	struct lap lap = { .isa = plan->isa, .iterations = LONG_ITERATIONS };
	const struct probe *probe = pick_for_noise(plan, &lap.workload);
	int64_t least = INT64_MAX, counts[MAX_SELECTED];
	struct noise noise = {};
	int error = probe ? counter_select(counter, &probe->column.id, 1) : 0;

	if (error <= 0)
		return error;
	while (noise.readings < (noise.high ? NOISE_READINGS : FIRST_NOISE_READINGS)) {
		error = counter_window(counter, lap_run, &lap, counts);
		if (error)
			return error;
		noise.high = counts[0] < least ? noise.readings : noise.high + (counts[0] > least);
		least = MIN(least, counts[0]);
		noise.readings++;
	}
	*plan->noise = noise;
	return 0;
}

static int run_plan(struct counter *counter, const struct survey_plan *plan)
{
	int error = survey(counter, plan->rows, plan->isa, plan->probes, plan->count);
	int later = 0;

	if (error && error != -EINVAL)
		return error;
	for (size_t i = 0; i < plan->count && plan->count > 1 && !plan->together && !later; i++)
		later = count_alone(counter, plan, &plan->probes[i]);
	if (!later && plan->noise)
		later = measure_noise(counter, plan);
	return later ?: error;
}

int survey_backend(enum backend backend, const struct cpu_context *context,
		   const struct survey_plan *plan, struct obstacle *obstacle)
{
	struct counter counter;
	const int error = counter_open(&counter, backend, context) ?: run_plan(&counter, plan);

	*obstacle = counter.obstacle;
	counter_close(&counter);
	return error;
}
