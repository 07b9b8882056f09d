/* SPDX-License-Identifier: GPL-2.0 */
/* Are denormals kept or flushed, as MXCSR declares? */
#ifndef FPMSR_NUMERICS_DENORMALS_H
#define FPMSR_NUMERICS_DENORMALS_H

#include "numerics/check.h"

#define DENORMALS_NAME "denormals"

/* Appends to @checks, an array of struct arithmetic_check. */
void denormals_add_checks(GArray *checks, const struct float_format *format);

#endif
