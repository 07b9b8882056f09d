/* SPDX-License-Identifier: GPL-2.0 */
/* The two IEEE formats, and errors in their ulp. A double carries values of both. */
#ifndef FPMSR_NUMERICS_FLOAT_FORMAT_H
#define FPMSR_NUMERICS_FLOAT_FORMAT_H

#include "util/base.h"

struct float_format {
	const char *name;
	const char *libm_suffix;
	int digits;
	double min_denormal;
	double min_normal;
	double max;
};

extern const struct float_format format_sp, format_dp;

double format_round(const struct float_format *format, long double value);

/* The value whose encoding is the top of @bits; every NaN comes out as the same quiet one. */
double format_decode(const struct float_format *format, uint64_t bits);

bool format_is_denormal(const struct float_format *format, long double value);

/*
 * How far @got is from @exact, unrounded. It is infinite where no bound may excuse @got: a wrong
 * NaN, infinity or sign of zero, or zero in place of a denormal.
 */
double format_ulp_error(const struct float_format *format, double got, long double exact);

#endif
