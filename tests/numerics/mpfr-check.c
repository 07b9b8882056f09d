// SPDX-License-Identifier: GPL-2.0
/* Holds what `numerics` takes for the truth against MPFR: `mpfr-check references|witnesses`. */
#include <math.h>
#include <mpfr.h>
#include <stdio.h>

#include "mpfr-reference.h"
#include "numerics/fma.h"

/* In ulp of the format under test. */
#define MAX_REFERENCE_ERROR 0.01

static double reference_error(const struct float_format *format, long double reference,
			      long double exact)
{
	const double rounded = format_round(format, exact);
	const long double ulp =
		ldexpl(1, ilogb(fmax(fabs(rounded), format->min_normal)) - (format->digits - 1));

	if (isfinite(rounded) && rounded != 0)
		return isnan(reference) ? INFINITY : (double)(fabsl(reference - exact) / ulp);
	return format_ulp_error(format, format_round(format, reference), rounded);
}

static bool references_hold(const struct function *function, const struct float_format *format)
{
	double worst = 0;

	for (size_t i = 0; i < inputs_count(function->spans); i++) {
		const struct point at = inputs_at(function->spans, format, i);

		worst = fmax(worst,
			     reference_error(format, function_reference(function, format, at),
					     reference_from_mpfr(function, format, at)));
	}
	printf("%s %s: %zu inputs, %g ulp\n", function->name, format->name,
	       inputs_count(function->spans), worst);
	return worst <= MAX_REFERENCE_ERROR;
}

static bool witness_holds(const struct fma_witness *witness, const struct float_format *format)
{
	mpfr_t a, b, c, fused, unfused;
	bool holds;

	mpfr_inits2(format->digits, a, b, c, fused, unfused, NULL);
	mpfr_set_emax(ilogb(format->max) + 1);
	/* These return 0 only if the value fits the format. */
	holds = !mpfr_set_d(a, witness->a, MPFR_RNDN) && !mpfr_set_d(b, witness->b, MPFR_RNDN) &&
		!mpfr_set_d(c, witness->c, MPFR_RNDN);
	mpfr_fma(fused, a, b, c, MPFR_RNDN);
	mpfr_mul(unfused, a, b, MPFR_RNDN);
	mpfr_add(unfused, unfused, c, MPFR_RNDN);
	holds = holds && mpfr_get_d(fused, MPFR_RNDN) == witness->fused &&
		mpfr_get_d(unfused, MPFR_RNDN) == witness->unfused &&
		witness->fused != witness->unfused;
	mpfr_clears(a, b, c, fused, unfused, NULL);
	printf("%s %a: %s\n", format->name, witness->a, holds ? "holds" : "wrong");
	return holds;
}

int main(int argc, char **argv)
{
	bool held = true;

	if (same_name(argv[argc - 1], "references"))
		for (const struct function *function = functions; function->name; function++) {
			held &= references_hold(function, &format_sp);
			held &= references_hold(function, &format_dp);
		}
	else if (same_name(argv[argc - 1], "witnesses"))
		for (size_t i = 0; i < FMA_WITNESSES; i++) {
			held &= witness_holds(&fma_witnesses(&format_sp)[i], &format_sp);
			held &= witness_holds(&fma_witnesses(&format_dp)[i], &format_dp);
		}
	else
		return STATUS_BAD_INPUT;
	return held ? STATUS_OK : STATUS_FAULT;
}
