/* SPDX-License-Identifier: GPL-2.0 */
/* The functions of the sweep, from MPFR. */
#ifndef FPMSR_TESTS_MPFR_REFERENCE_H
#define FPMSR_TESTS_MPFR_REFERENCE_H

#include "numerics/function.h"

/* Correctly rounded to the type that function_reference() uses. */
long double reference_from_mpfr(const struct function *function, const struct float_format *format,
				struct point at);

#endif
