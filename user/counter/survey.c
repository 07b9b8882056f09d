// SPDX-License-Identifier: GPL-2.0
/* Counts each workload under each event, and repeats a count that looks wrong. */
#include <errno.h>
#include <stdlib.h>

#include "counter/survey.h"

/* If one reading in three is high, a sound count fails this many rounds once in 10^30. */
#define MAX_ROUNDS 64
/* For counts that are known to stay off a whole number. */
#define FEW_ROUNDS 7
#define REPEATS_THAT_SETTLE 3

/* The rounds so far of one event on one workload. */
struct samples {
	int32_t differences[MAX_ROUNDS]; /* of the long window and the short one */
	int rounds;
	/* An overcount only adds, so the least of each window is its true count. */
	int64_t least_short, least_long;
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

void lap_run(void *data)
{
	const struct lap *lap = data;

	workload_run(lap->workload, lap->isa, lap->iterations);
}

static int32_t as_cell(int64_t difference)
{
	return (int32_t)CLAMP(difference, -INT32_MAX, INT32_MAX);
}

static int measure_round(struct counter *counter, struct lap *lap, bool lead_in,
			 struct samples *samples)
{
	static const uint64_t lengths[] = { 1, SHORT_ITERATIONS, LONG_ITERATIONS };
	int64_t counts[ARRAY_SIZE(lengths)][MAX_SELECTED];

	/* A first, unused window makes our own code run alike in the two that are compared. */
	for (size_t i = !lead_in; i < ARRAY_SIZE(lengths); i++) {
		int error;

		lap->iterations = lengths[i];
		error = counter_window(counter, lap_run, lap, counts[i]);
		if (error)
			return error;
	}
	for (size_t i = 0; i < counter->selected; i++) {
		struct samples *own = &samples[i];

		own->least_short = own->rounds ? MIN(own->least_short, counts[1][i]) : counts[1][i];
		own->least_long = own->rounds ? MIN(own->least_long, counts[2][i]) : counts[2][i];
		own->differences[own->rounds++] = as_cell(counts[2][i] - counts[1][i]);
	}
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

/* The most frequent difference, or the median if no two agree. */
static int32_t typical(struct samples *samples)
{
	int32_t *sorted = samples->differences, best;
	int most = 1;

	qsort(sorted, samples->rounds, sizeof(*sorted), compare_cells);
	best = sorted[samples->rounds / 2];
	for (int first = 0, end; first < samples->rounds; first = end) {
		for (end = first + 1; end < samples->rounds && sorted[end] == sorted[first];)
			end++;
		if (end - first > most) {
			most = end - first;
			best = sorted[first];
		}
	}
	return best;
}

static bool is_expected(const struct probe *probe, int32_t expected, int32_t sample)
{
	const int64_t excess = (int64_t)sample - expected;

	if (probe->speculative)
		return excess >= 0 &&
		       excess <= MAX(expected, CELL_SCALE) / 100 * SPECULATIVE_TOLERANCE_PERCENT;
	return ABS(excess) <= probe->slack;
}

/* Sets @probe's cell and returns true once its @samples leave no doubt. */
static bool settle(struct probe *probe, int w, struct samples *samples)
{
	const int32_t expected = probe->expected[w],
		      latest = samples->differences[samples->rounds - 1];
	const int32_t least = as_cell(samples->least_long - samples->least_short);
	const bool known = expected != CELL_MISSING;
	int32_t *cell = &probe->column.cells[w];
	int repeats = 0;

	for (int i = 0; i < samples->rounds; i++)
		repeats += samples->differences[i] == latest;
	if (known && is_expected(probe, expected, least)) {
		*cell = expected;
		return true;
	}
	if (known ? latest % CELL_SCALE == 0 && repeats >= REPEATS_THAT_SETTLE :
		    looks_clean(probe, latest, repeats)) {
		*cell = latest;
	} else if (samples->rounds >=
		   (probe->speculative || probe->stays_off[known] ? FEW_ROUNDS : MAX_ROUNDS)) {
		*cell = known ? least : typical(samples);
		probe->stays_off[known] = true;
	} else {
		return false;
	}
	if (known && probe->speculative && *cell > expected)
		*cell = CELL_MISSING;
	return true;
}

static int measure_row(struct counter *counter, struct lap *lap, struct probe *probes)
{
	struct samples samples[MAX_SELECTED] = {};
	unsigned int unsettled = BIT(counter->selected) - 1;
	bool lead_in = false;

	for (size_t i = 0; i < counter->selected; i++)
		lead_in |= probes[i].sees_moves;
	while (unsettled) {
		const int error = measure_round(counter, lap, lead_in, samples);

		if (error)
			return error;
		for (size_t i = 0; i < counter->selected; i++) {
			if (!(unsettled & BIT(i)) ||
			    !settle(&probes[i], lap->workload, &samples[i]))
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

/*
 * Most events count nothing of our own code, so one window is exact and there is nothing to cancel.
 * Sets the cells and returns 1 if that holds for all; else 0, or an error.
 */
static int measure_exact_row(struct counter *counter, struct lap *lap, struct probe *probes)
{
	const int w = lap->workload;
	int64_t counts[MAX_SELECTED] = {};
	int error;

	for (size_t i = 0; i < counter->selected; i++)
		if (probes[i].sees_moves || probes[i].expected[w] == CELL_MISSING)
			return 0;
	lap->iterations = LONG_ITERATIONS - SHORT_ITERATIONS;
	error = counter_window(counter, lap_run, lap, counts);
	for (size_t i = 0; i < counter->selected; i++)
		if (error || counts[i] != probes[i].expected[w])
			return error;
	for (size_t i = 0; i < counter->selected; i++)
		probes[i].column.cells[w] = probes[i].expected[w];
	return 1;
}

static int measure_group(struct counter *counter, const struct workload_set *rows, unsigned int isa,
			 struct probe *probes)
{
	for_each_workload(w) {
		struct lap lap = { w, isa };
		int result;

		if (!rows->has[w])
			continue;
		result = measure_exact_row(counter, &lap, probes) ?:
				 measure_row(counter, &lap, probes);
		if (result < 0)
			return result;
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
