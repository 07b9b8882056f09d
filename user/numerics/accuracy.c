// SPDX-License-Identifier: GPL-2.0
/* Sweeps each libm function and measures its error in ulp. */
#include <math.h>
#include <stdatomic.h>

#include "numerics/accuracy.h"
#include "util/workers.h"

#define CORRECT_ROUNDING_ULP 0.5
#define REFERENCES_PER_BATCH 512

struct preparation {
	GArray *checks;
	const struct standard *standard;
	atomic_size_t *taken; /* for each check, the references that some CPU has begun to compute */
};

double accuracy_bound(const struct arithmetic_check *check, const struct standard *standard)
{
	return MIN(standard->max_ulp,
		   check->function->correctly_rounded ? CORRECT_ROUNDING_ULP : INFINITY);
}

static double error_of(const struct float_format *format, enum flush flush, double got,
		       long double reference)
{
	/* DAZ alone flushes too, when a last step takes the result as its operand. */
	if (got == 0 && flush != FLUSH_NONE && format_is_denormal(format, reference))
		return 0;
	return format_ulp_error(format, got, reference);
}

void accuracy_try(const struct arithmetic_check *check, const struct standard *standard,
		  struct point at, long double reference, struct check_outcome *outcome)
{
	const double got = function_call(check->function, check->format, at, standard->flush);
	const double bound = accuracy_bound(check, standard);
	double error = error_of(check->format, standard->flush, got, reference);

	/* The shared reference may come from a faulty CPU, which must not make this one fail. */
	if (error > bound) {
		reference = standard->reference(check->function, check->format, at);
		error = error_of(check->format, standard->flush, got, reference);
	}
	outcome_record(outcome, got);
	outcome->total_ulp += error;
	if (error < outcome->max_ulp || (error > 0 && error == outcome->max_ulp))
		return;
	outcome->passed = error <= bound;
	outcome->max_ulp = error;
	outcome->at = at;
	outcome->got = got;
	outcome->expected = format_round(check->format, reference);
}

/* Under DAZ libm sees such an operand as zero in some instructions and not in others. */
static bool has_no_answer(const struct float_format *format, enum flush flush, struct point at)
{
	return flush & FLUSH_OPERANDS &&
	       (format_is_denormal(format, at.x) || format_is_denormal(format, at.y));
}

static void sweep(const struct arithmetic_check *check, const struct standard *standard,
		  struct check_outcome *outcome)
{
	for (size_t i = 0; i < check->reference_count; i++) {
		const struct point at = inputs_at(check->function->spans, check->format, i);

		if (!has_no_answer(check->format, standard->flush, at))
			accuracy_try(check, standard, at, check->references[i], outcome);
	}
}

void accuracy_add_check(GArray *checks, const struct function *function,
			const struct float_format *format)
{
	const size_t count = inputs_count(function->spans);
	const struct arithmetic_check check = {
		.kind = CHECK_ACCURACY,
		.name = function->name,
		.via = "libm",
		.format = format,
		.libm_name = function->name,
		.run = sweep,
		.function = function,
		.references = g_new(long double, count),
		.reference_count = count,
	};

	g_array_append_val(checks, check);
}

static bool compute_batch(const struct arithmetic_check *check, const struct standard *standard,
			  atomic_size_t *taken)
{
	const size_t first = atomic_fetch_add(taken, REFERENCES_PER_BATCH);
	const size_t end = MIN(first + REFERENCES_PER_BATCH, check->reference_count);

	for (size_t i = first; i < end; i++)
		check->references[i] =
			standard->reference(check->function, check->format,
					    inputs_at(check->function->spans, check->format, i));
	return end < check->reference_count;
}

static void compute_references(int cpu __maybe_unused, unsigned int index __maybe_unused,
			       void *data)
{
	const struct preparation *work = data;

	for (guint i = 0; i < work->checks->len;)
		if (!compute_batch(&g_array_index(work->checks, struct arithmetic_check, i),
				   work->standard, &work->taken[i]))
			i++;
}

void accuracy_prepare(GArray *checks, const struct standard *standard, const struct cpuset *cpus)
{
	struct preparation work = { checks, standard, g_new0(atomic_size_t, checks->len) };

	workers_run(cpus, compute_references, &work, NULL);
	/* In case no worker could start. */
	compute_references(-1, 0, &work);
	g_free(work.taken);
}
