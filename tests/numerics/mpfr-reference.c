// SPDX-License-Identifier: GPL-2.0
#include <float.h>
#include <mpfr.h>
#include <string.h>

#include "mpfr-reference.h"

static const struct counterpart {
	const char *name;
	int (*unary)(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding);
	int (*binary)(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr y, mpfr_rnd_t rounding);
} counterparts[] = {
	{ "tgamma", mpfr_gamma }, { "pow", .binary = mpfr_pow }, { "exp", mpfr_exp },
	{ "log", mpfr_log },	  { "sin", mpfr_sin },		 { "cos", mpfr_cos },
	{ "sqrt", mpfr_sqrt },
};

static const struct counterpart *counterpart_of(const struct function *function)
{
	for (size_t i = 0; i < ARRAY_SIZE(counterparts); i++)
		if (!strcmp(counterparts[i].name, function->name))
			return &counterparts[i];
	g_error("%s has no counterpart in MPFR", function->name);
}

long double reference_from_mpfr(const struct function *function, const struct float_format *format,
				struct point at)
{
	const struct counterpart *counterpart = counterpart_of(function);
	MPFR_DECL_INIT(x, DBL_MANT_DIG);
	MPFR_DECL_INIT(y, DBL_MANT_DIG);
	MPFR_DECL_INIT(sp, DBL_MANT_DIG);
	MPFR_DECL_INIT(dp, LDBL_MANT_DIG);
	mpfr_ptr result = format == &format_sp ? sp : dp;

	mpfr_set_d(x, at.x, MPFR_RNDN);
	mpfr_set_d(y, at.y, MPFR_RNDN);
	if (counterpart->binary)
		counterpart->binary(result, x, y, MPFR_RNDN);
	else
		counterpart->unary(result, x, MPFR_RNDN);
	return mpfr_get_ld(result, MPFR_RNDN);
}
