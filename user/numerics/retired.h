/* SPDX-License-Identifier: GPL-2.0 */
/* What the counters say retires for a*b - c, fused and not. */
#ifndef FPMSR_NUMERICS_RETIRED_H
#define FPMSR_NUMERICS_RETIRED_H

#include "util/base.h"

struct retired {
	double flops;
	double instructions;
	bool instructions_known;
};

/* Per one evaluation in DP. False where no counter can be read on @cpu. */
bool retired_contraction(int cpu, struct retired *fused, struct retired *unfused);

#endif
