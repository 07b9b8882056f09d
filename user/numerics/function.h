/* SPDX-License-Identifier: GPL-2.0 */
/* The libm functions under test. */
#ifndef FPMSR_NUMERICS_FUNCTION_H
#define FPMSR_NUMERICS_FUNCTION_H

#include "numerics/flush.h"
#include "numerics/inputs.h"

struct function {
	const char *name;
	const struct input_range *spans;
	bool correctly_rounded;
	struct {
		float (*sp)(float x);
		double (*dp)(double x);
		long double (*extended)(long double x);
	} unary;
	struct {
		float (*sp)(float x, float y);
		double (*dp)(double x, double y);
		long double (*extended)(long double x, long double y);
	} binary;
};

/* Ends with an entry that has no name. */
extern const struct function functions[];

const struct function *function_named(const char *name);

static inline bool function_is_binary(const struct function *function)
{
	return function->binary.sp;
}

/* What libm returns while MXCSR declares @flush. */
double function_call(const struct function *function, const struct float_format *format,
		     struct point at, enum flush flush);

/* What libm returns in the next wider type. */
long double function_reference(const struct function *function, const struct float_format *format,
			       struct point at);

#endif
