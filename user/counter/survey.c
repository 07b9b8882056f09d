// SPDX-License-Identifier: GPL-2.0
/* Counts each workload under each event, and repeats a count that looks wrong. */
#include <errno.h>
#include <stdlib.h>

#include "counter/survey.h"

#define MAX_ROUNDS 7
#define REPEATS_THAT_SETTLE 3

struct lap {
	int workload;
	unsigned int isa;
	uint64_t iterations;
};

void probe_init(struct probe *probe, uint64_t id)
{
	*probe = (struct probe){ .column.id = id };
	for_each_workload(w) {
		probe->column.cells[w] = CELL_MISSING;
		probe->expected[w] = CELL_MISSING;
	}
}

void probe_add_event(struct probe *probe, const struct pmu *pmu, struct event event)
{
	const struct event_table *table = pmu_event(pmu, event.code);

	probe->speculative |= table && table->speculative;
	probe->sees_moves |= !table || table->secondary;
}

static void run_lap(void *data)
{
	const struct lap *lap = data;

	workload_run(lap->workload, lap->isa, lap->iterations);
}

static int measure_round(struct counter *counter, struct lap *lap, bool lead_in,
			 int32_t values[MAX_SELECTED])
{
	static const uint64_t lengths[] = { 1, SHORT_ITERATIONS, LONG_ITERATIONS };
	int64_t counts[ARRAY_SIZE(lengths)][MAX_SELECTED];

	/* A first, unused window makes our own code run alike in the two that are compared. */
	for (size_t i = !lead_in; i < ARRAY_SIZE(lengths); i++) {
		int error;

		lap->iterations = lengths[i];
		error = counter_window(counter, run_lap, lap, counts[i]);
		if (error)
			return error;
	}
	for (size_t i = 0; i < counter->selected; i++)
		values[i] = (int32_t)CLAMP(counts[2][i] - counts[1][i], -INT32_MAX, INT32_MAX);
	return 0;
}

static int compare_cells(const void *a, const void *b)
{
	return (*(const int32_t *)a > *(const int32_t *)b) -
	       (*(const int32_t *)a < *(const int32_t *)b);
}

/*
 * A random overcount is small, so it never gives a whole count per instruction. A one-time cost in
 * our own code may be large, so an event that can count it must read the same twice.
 */
static bool looks_clean(const struct probe *probe, int32_t sample, int repeats)
{
	return sample % CELL_SCALE == 0 && (!sample || !probe->sees_moves || repeats > 1);
}

/* Sets @probe's cell and returns true once its @rounds samples leave no doubt. */
static bool settle(struct probe *probe, int w, int32_t *samples, int rounds)
{
	const int32_t expected = probe->expected[w], latest = samples[rounds - 1];
	const bool has_floor = probe->speculative && expected != CELL_MISSING;
	int32_t *cell = &probe->column.cells[w];
	int repeats = 0;

	for (int i = 0; i < rounds; i++)
		repeats += samples[i] == latest;
	if (has_floor && latest >= expected &&
	    latest - expected <= MAX(expected, CELL_SCALE) / 100 * SPECULATIVE_TOLERANCE_PERCENT) {
		*cell = expected;
		return true;
	}
	if (expected == CELL_MISSING ? looks_clean(probe, latest, repeats) : latest == expected) {
		*cell = latest;
		return true;
	}
	if (repeats < REPEATS_THAT_SETTLE && rounds < MAX_ROUNDS)
		return false;
	/* A small error may be the same random overcount repeated, so it takes all rounds. */
	if (rounds < MAX_ROUNDS && (expected == CELL_MISSING || latest % CELL_SCALE))
		return false;
	qsort(samples, rounds, sizeof(*samples), compare_cells);
	*cell = repeats >= REPEATS_THAT_SETTLE ? latest : samples[rounds / 2];
	if (has_floor && *cell > expected)
		*cell = CELL_MISSING;
	return true;
}

static int measure_row(struct counter *counter, struct lap *lap, struct probe *probes)
{
	int32_t samples[MAX_SELECTED][MAX_ROUNDS] = { 0 };
	unsigned int unsettled = BIT(counter->selected) - 1;
	bool lead_in = false;

	for (size_t i = 0; i < counter->selected; i++)
		lead_in |= probes[i].sees_moves;
	for (int round = 0; unsettled; round++) {
		int32_t values[MAX_SELECTED] = { 0 };
		const int error = measure_round(counter, lap, lead_in, values);

		if (error)
			return error;
		for (size_t i = 0; i < counter->selected; i++) {
			if (!(unsettled & BIT(i)))
				continue;
			samples[i][round] = values[i];
			if (!settle(&probes[i], lap->workload, samples[i], round + 1))
				continue;
			unsettled &= ~BIT(i);
			if (probes[i].column.cells[lap->workload] == CELL_MISSING)
				counter_fail(counter, 0, NULL,
					     "a speculative event reads more than %d%% high",
					     SPECULATIVE_TOLERANCE_PERCENT);
		}
	}
	return 0;
}

static int measure_group(struct counter *counter, const struct workload_set *rows, unsigned int isa,
			 struct probe *probes)
{
	for_each_workload(w) {
		struct lap lap = { w, isa };
		const int error = rows->has[w] ? measure_row(counter, &lap, probes) : 0;

		if (error)
			return error;
	}
	return 0;
}

int survey(struct counter *counter, const struct workload_set *rows, unsigned int isa,
	   struct probe *probes, size_t count)
{
	int last_error = 0;

	for (size_t done = 0; done < count;) {
		uint64_t ids[MAX_SELECTED];
		int result;

		for (size_t i = 0; i < MIN(count - done, MAX_SELECTED); i++)
			ids[i] = probes[done + i].column.id;
		result = counter_select(counter, ids, count - done);
		if (result == -EINVAL) {
			last_error = result;
			done++;
			continue;
		}
		if (result > 0)
			result = measure_group(counter, rows, isa, probes + done);
		if (result)
			return result;
		done += counter->selected;
	}
	return last_error;
}

int survey_backend(enum backend backend, const struct cpu_context *context,
		   const struct survey_plan *plan, struct obstacle *obstacle)
{
	struct counter counter;
	const int error = counter_open(&counter, backend, context) ?:
				  survey(&counter, plan->rows, plan->isa, plan->probes,
					 plan->count);

	*obstacle = counter.obstacle;
	counter_close(&counter);
	return error;
}
