// SPDX-License-Identifier: GPL-2.0
/* Checks that denormals are kept or flushed as MXCSR says. */
#include "numerics/accuracy.h"
#include "numerics/denormals.h"

static double multiply(const struct float_format *format, struct point at, enum flush flush)
{
	volatile float x_sp = (float)at.x, y_sp = (float)at.y, product_sp;
	volatile double x_dp = at.x, y_dp = at.y, product_dp;

	flush_set(flush);
	product_sp = x_sp * y_sp;
	product_dp = x_dp * y_dp;
	flush_set(FLUSH_NONE);
	return format == &format_sp ? product_sp : product_dp;
}

/* The hardware has no choice: it must give zero exactly when MXCSR has the bit @cause. */
static void try_product(const struct arithmetic_check *check, const struct standard *standard,
			enum flush cause, struct point at, struct check_outcome *outcome)
{
	outcome->at = at;
	outcome->got = multiply(check->format, at, standard->flush);
	/* The x87 unit knows neither FTZ nor DAZ. */
	outcome->expected = standard->flush & cause ? 0 : (double)((long double)at.x * at.y);
	outcome->passed = !format_ulp_error(check->format, outcome->got, outcome->expected);
	outcome_record(outcome, outcome->got);
}

static void try_result(const struct arithmetic_check *check, const struct standard *standard,
		       struct check_outcome *outcome)
{
	try_product(check, standard, FLUSH_RESULTS,
		    (struct point){ check->format->min_normal, 0.75 }, outcome);
}

static void try_operand(const struct arithmetic_check *check, const struct standard *standard,
			struct check_outcome *outcome)
{
	try_product(check, standard, FLUSH_OPERANDS,
		    (struct point){ check->format->min_normal / 2, 3 }, outcome);
}

static void try_pow(const struct arithmetic_check *check, const struct standard *standard,
		    struct check_outcome *outcome)
{
	const struct point at = { format_round(check->format, 0.01L),
				  check->format == &format_sp ? 20.5 : 155.5 };

	accuracy_try(check, standard, at, standard->reference(check->function, check->format, at),
		     outcome);
}

void denormals_add_checks(GArray *checks, const struct float_format *format)
{
	struct arithmetic_check ways[] = {
		{ .via = "result", .run = try_result },
		{ .via = "operand", .run = try_operand },
		{ .via = "libm",
		  .run = try_pow,
		  .libm_name = "pow",
		  .function = function_named("pow") },
	};

	for (size_t i = 0; i < ARRAY_SIZE(ways); i++) {
		ways[i].kind = CHECK_DENORMALS;
		ways[i].name = DENORMALS_NAME;
		ways[i].format = format;
	}
	g_array_append_vals(checks, ways, ARRAY_SIZE(ways));
}
