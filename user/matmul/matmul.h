/* SPDX-License-Identifier: GPL-2.0 */
/* --matmul: counts matrix products with PAPI's FLOP presets, or the solver's formulas. */
#ifndef FPMSR_MATMUL_MATMUL_H
#define FPMSR_MATMUL_MATMUL_H

#include "machine/machine.h"
#include "model/result.h"

/*
 * Counts through each backend that @result was read through, and through PAPI for its presets among
 * @metrics. False if there was nothing to count, or a backend failed.
 */
bool matmul_count(struct machine *machine, const GPtrArray *metrics, unsigned int order,
		  struct result *result);

#endif
