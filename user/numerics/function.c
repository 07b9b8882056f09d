// SPDX-License-Identifier: GPL-2.0
/* The libm functions under test, with their inputs and references. */
#include <math.h>

#include "numerics/function.h"

/* Each list reaches overflow and denormal results in both formats, where the function has them. */
static const struct input_range tgamma_spans[] = {
	{ { 128000, -64, 64 } }, { { 6300, -190, -64 } }, { { 2900, 64, 180 } }, { { 4000 } }, {},
};

static const struct input_range pow_spans[] = {
	{ { 16000, 0, 4 }, { 997, -80, 80 } },
	{ { 8000, 0, 4 }, { 997, -1100, 1100 } },
	{ { 4000, -4, 0 }, { 160, -80, 80 } }, /* whole exponents */
	{ { 4000, 0.999, 1.001 }, { 997, -1e6, 1e6 } },
	{ { 8000 }, { 997, -2, 2 } },
	{},
};

static const struct input_range exp_spans[] = {
	{ { 20500, -110, 95 } },
	{ { 14650, -750, 715 } },
	{ { 4000 } },
	{},
};

static const struct input_range positive_spans[] = { { { 16000, 0, 4 } }, { { 16000 } }, {} };
static const struct input_range periodic_spans[] = { { { 32000, -64, 64 } }, { { 4000 } }, {} };

/* Called by address, so the compiler cannot put its own version in libm's place. */
const struct function functions[] = {
	{ "tgamma", tgamma_spans, .unary = { tgammaf, tgamma, tgammal } },
	{ "pow", pow_spans, .binary = { powf, pow, powl } },
	{ "exp", exp_spans, .unary = { expf, exp, expl } },
	{ "log", positive_spans, .unary = { logf, log, logl } },
	{ "sin", periodic_spans, .unary = { sinf, sin, sinl } },
	{ "cos", periodic_spans, .unary = { cosf, cos, cosl } },
	{ "sqrt", positive_spans, .unary = { sqrtf, sqrt, sqrtl }, .correctly_rounded = true },
	{},
};

const struct function *function_named(const char *name)
{
	for (const struct function *function = functions; function->name; function++)
		if (same_name(function->name, name))
			return function;
	return NULL;
}

/* The conversions stay outside the flushing, or they would lose the denormals themselves. */
static double call_sp(const struct function *function, struct point at, enum flush flush)
{
	volatile float x = (float)at.x, y = (float)at.y, result;

	flush_set(flush);
	result = function_is_binary(function) ? function->binary.sp(x, y) : function->unary.sp(x);
	flush_set(FLUSH_NONE);
	return result;
}

static double call_dp(const struct function *function, struct point at, enum flush flush)
{
	double result;

	flush_set(flush);
	result = function_is_binary(function) ? function->binary.dp(at.x, at.y) :
						function->unary.dp(at.x);
	flush_set(FLUSH_NONE);
	return result;
}

double function_call(const struct function *function, const struct float_format *format,
		     struct point at, enum flush flush)
{
	return format == &format_sp ? call_sp(function, at, flush) : call_dp(function, at, flush);
}

long double function_reference(const struct function *function, const struct float_format *format,
			       struct point at)
{
	if (format == &format_sp)
		return call_dp(function, at, FLUSH_NONE);
	return function_is_binary(function) ? function->binary.extended(at.x, at.y) :
					      function->unary.extended(at.x);
}
