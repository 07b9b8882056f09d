/* SPDX-License-Identifier: GPL-2.0 */
/* Is multiply-add fused, and what does it change when a compiler contracts a * b - c? */
#ifndef FPMSR_NUMERICS_FMA_H
#define FPMSR_NUMERICS_FMA_H

#include "numerics/check.h"

#define FMA_NAME "fma"
#define CONTRACTION_NAME "contraction"
#define FMA_WITNESSES 4

/* Inputs on which a * b + c differs between one rounding and two. */
struct fma_witness {
	double a;
	double b;
	double c;
	double fused;
	double unfused;
};

/* FMA_WITNESSES of them. The contraction check uses the first of DP. */
const struct fma_witness *fma_witnesses(const struct float_format *format);

/* Both append to @checks, an array of struct arithmetic_check. */
void fma_add_checks(GArray *checks, const struct float_format *format);
void contraction_add_check(GArray *checks);

/* In ulp: between the two results of a contraction check, and from each to the exact value. */
struct contraction_errors {
	double apart;
	double fused;
	double unfused;
};

struct contraction_errors contraction_errors(const struct check_outcome *outcome);

#endif
