// SPDX-License-Identifier: GPL-2.0
/* Counts matrix products: each in one window, as a user's program does, or for the module in slices. */
#include <errno.h>

#include "matmul/count.h"
#include "matmul/product.h"
#include "util/deadline.h"
#include "util/terminal.h"

/* The module's windows end at a context switch, so they must stay well under a timer tick. */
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

struct run {
	const struct product *product;
	const char *task;
	int number;
};

static void show_progress(const struct run *run, uint64_t step)
{
	const uint64_t steps = product_steps(run->product);

	if (run->number >= ZERO_RUNS)
		progress(run->task, (run->number - ZERO_RUNS) * steps + step,
			 2 * steps * PRODUCT_RUNS);
}

/* Row by row, to show progress and keep the deadline. Neither does FP arithmetic. */
static void run_whole(void *data)
{
	const struct run *run = data;
	const uint64_t steps = product_steps(run->product), row = MIN(run->product->order, steps);

	for (uint64_t step = 0; step < steps && !deadline_passed(); step += row) {
		product_run(run->product, step, row);
		show_progress(run, step);
	}
}

static int count_in_slices(struct counter *counter, const struct run *run,
			   int64_t totals[MAX_SELECTED])
{
	struct slice slice = { .product = run->product, .stride = 1 };
	const uint64_t steps = product_steps(run->product);

	for (; slice.first < steps; slice.first += slice.steps) {
		int64_t counts[MAX_SELECTED];
		int error;

		slice.repeated = false;
		error = counter_window(counter, run_slice, &slice, counts);
		if (error)
			return error;
		for (size_t i = 0; i < counter->selected; i++)
			totals[i] += counts[i];
		if (slice.elapsed_us < WINDOW_GOAL_US)
			slice.stride = MIN(slice.stride + slice.stride / 2 + 1, steps);
		show_progress(run, slice.first);
	}
	return 0;
}

static int count_run(struct counter *counter, struct run *run,
		     const int64_t read_cost[MAX_SELECTED], int64_t totals[][ALL_RUNS])
{
	int64_t counts[MAX_SELECTED] = {};
	const int error = counter->ops == &msr_ops ?
				  count_in_slices(counter, run, counts) :
				  counter_window(counter, run_whole, run, counts);

	for (size_t i = 0; i < counter->selected; i++)
		totals[i][run->number] = counts[i] - read_cost[i];
	return error ?: counter_check_deadline(counter);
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
	int64_t read_cost[MAX_SELECTED] = {};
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
			error = count_run(counter, &(struct run){ &product, task, run++ },
					  read_cost, totals);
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
