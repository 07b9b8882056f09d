/* SPDX-License-Identifier: GPL-2.0 */
/* The event by workload grid. */
#ifndef FPMSR_OUTPUT_GRID_H
#define FPMSR_OUTPUT_GRID_H

#include "model/matrix.h"

/* One grid for each of @groups, and one more where perf differs from the MSRs. */
void grid_print(const GPtrArray *groups);

#endif
