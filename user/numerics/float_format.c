// SPDX-License-Identifier: GPL-2.0
/* Describes the two IEEE formats, and measures an error in ulp. */
#include <float.h>
#include <math.h>

#include "numerics/float_format.h"

const struct float_format format_sp = { "sp", "f", FLT_MANT_DIG, FLT_TRUE_MIN, FLT_MIN, FLT_MAX };
const struct float_format format_dp = { "dp", "", DBL_MANT_DIG, DBL_TRUE_MIN, DBL_MIN, DBL_MAX };

double format_round(const struct float_format *format, long double value)
{
	return format == &format_sp ? (float)value : (double)value;
}

double format_decode(const struct float_format *format, uint64_t bits)
{
	const union {
		uint64_t bits;
		double dp;
		float sp[2];
	} encoding = { bits };
	const double value = format == &format_sp ? encoding.sp[1] : encoding.dp;

	return isnan(value) ? NAN : value;
}

bool format_is_denormal(const struct float_format *format, long double value)
{
	return value != 0 && fabsl(value) < format->min_normal;
}

static long double ulp_at(const struct float_format *format, long double value)
{
	if (fabsl(value) < format->min_normal)
		return format->min_denormal;
	return ldexpl(1, ilogbl(value) - (format->digits - 1));
}

double format_ulp_error(const struct float_format *format, double got, long double exact)
{
	const double rounded = format_round(format, exact);

	if (isnan(got) || isnan(rounded))
		return isnan(got) && isnan(rounded) ? 0 : INFINITY;
	if (isinf(got) || isinf(rounded))
		return got == rounded ? 0 : INFINITY;
	if (got == 0 && (!signbit(got) != !signbit(exact) || fabsl(exact) >= format->min_denormal))
		return INFINITY;
	return (double)(fabsl(got - exact) / ulp_at(format, exact));
}
