// SPDX-License-Identifier: GPL-2.0
/* Counts matrix products in slices that are short enough for a busy machine. */
#include <errno.h>

#include "matmul/count.h"
#include "matmul/product.h"
#include "util/terminal.h"

/* Windows must stay well under a timer tick, or on a busy machine all would be disturbed. */
#define WINDOW_GOAL_US 400
#define EMPTY_WINDOWS 8

struct slice {
	const struct product *product;
	uint64_t first, steps;
	uint64_t stride; /* the steps that the next window may take */
	bool repeated;
	int64_t elapsed_us;
};

static void run_slice(void *data)
{
	struct slice *slice = data;
	const int64_t start = g_get_monotonic_time();

	if (slice->repeated)
		slice->stride = MAX(slice->stride / 2, 1);
	slice->repeated = true;
	slice->steps = MIN(slice->stride, product_steps(slice->product) - slice->first);
	product_run(slice->product, slice->first, slice->steps);
	slice->elapsed_us = g_get_monotonic_time() - start;
}

static void do_nothing(__maybe_unused void *data)
{
}

/* libpapi works out a derived preset in doubles, so each read of one adds FLOPs of its own. */
static int measure_read_cost(struct counter *counter, int64_t cost[MAX_SELECTED])
{
	for (int window = 0; window < EMPTY_WINDOWS; window++) {
		int64_t counts[MAX_SELECTED];
		const int error = counter_window(counter, do_nothing, NULL, counts);

		if (error)
			return error;
		for (size_t i = 0; i < counter->selected; i++)
			cost[i] = window ? MIN(cost[i], counts[i]) : counts[i];
	}
	return 0;
}

static int count_run(struct counter *counter, const struct product *product, const char *task,
		     const int64_t read_cost[MAX_SELECTED], int run, int64_t totals[][ALL_RUNS])
{
	struct slice slice = { .product = product, .stride = 1 };
	const uint64_t steps = product_steps(product);

	for (; slice.first < steps; slice.first += slice.steps) {
		int64_t counts[MAX_SELECTED];
		int error;

		slice.repeated = false;
		error = counter_window(counter, run_slice, &slice, counts);
		if (error)
			return error;
		for (size_t i = 0; i < counter->selected; i++)
			totals[i][run] += counts[i] - read_cost[i];
		if (slice.elapsed_us < WINDOW_GOAL_US)
			slice.stride = MIN(slice.stride + slice.stride / 2 + 1, steps);
		if (run >= ZERO_RUNS)
			progress(task, (run - ZERO_RUNS) * steps + slice.first,
				 2 * steps * PRODUCT_RUNS);
	}
	return 0;
}

static int count_group(struct counter *counter, const struct product_counts *counts,
		       const char *task, int64_t totals[][ALL_RUNS])
{
	static const struct {
		enum precision precision;
		int runs;
	} phases[] = { { PRECISION_NONE, ZERO_RUNS },
		       { PRECISION_SP, PRODUCT_RUNS },
		       { PRECISION_DP, PRODUCT_RUNS } };
	int64_t read_cost[MAX_SELECTED] = { 0 };
	int error = 0, run = 0;

	if (counts->backend == BACKEND_PAPI)
		error = measure_read_cost(counter, read_cost);
	for (size_t i = 0; i < ARRAY_SIZE(phases) && !error; i++) {
		struct product product;

		if (!product_init(&product, phases[i].precision, counts->order, counts->isa))
			return counter_fail(counter, -ENOMEM, NULL,
					    "three such matrices do not fit in memory");
		counter_restart(counter);
		for (int left = phases[i].runs; left && !error; left--)
			error = count_run(counter, &product, task, read_cost, run++, totals);
		product_clear(&product);
	}
	return error;
}

void products_count(void *data)
{
	struct product_counts *counts = data;
	struct counter counter;
	int error = cpuset_pin(counts->context->cpu);

	if (error) {
		explain_missing_worker(&counts->obstacle, error);
		return;
	}
	error = counter_open(&counter, counts->backend, counts->context);

	for (size_t done = 0, pass = 1; done < counts->count && !error; done += counter.selected) {
		g_autofree char *task = g_strdup_printf("matrix products through %s, pass %zu",
							backend_name(counts->backend), pass++);

		error = counter_select(&counter, counts->ids + done, counts->count - done);
		if (error > 0)
			error = count_group(&counter, counts, task, counts->totals + done);
	}
	progress_end();
	counts->complete = !error;
	counts->obstacle = counter.obstacle;
	counter_close(&counter);
}
