/* SPDX-License-Identifier: GPL-2.0 */
/* Accuracy in ulp: each function of the table against a more precise reference. */
#ifndef FPMSR_NUMERICS_ACCURACY_H
#define FPMSR_NUMERICS_ACCURACY_H

#include "numerics/check.h"
#include "util/cpuset.h"

/* Appends to @checks, an array of struct arithmetic_check. */
void accuracy_add_check(GArray *checks, const struct function *function,
			const struct float_format *format);

/* Computes the references of all sweeps in @checks once, sharing the work among @cpus. */
void accuracy_prepare(GArray *checks, const struct standard *standard, const struct cpuset *cpus);

double accuracy_bound(const struct arithmetic_check *check, const struct standard *standard);

/* Calls the function of @check at @at and adds the result to @outcome. */
void accuracy_try(const struct arithmetic_check *check, const struct standard *standard,
		  struct point at, long double reference, struct check_outcome *outcome);

#endif
