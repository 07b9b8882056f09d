/* SPDX-License-Identifier: GPL-2.0 */
/* Says in words what an event or a formula counts. */
#ifndef FPMSR_MODEL_DESCRIBE_H
#define FPMSR_MODEL_DESCRIBE_H

#include "model/metric.h"

/* "FLOPs of DP add/sub", from what one instruction of each of @rows adds; NULL if that is no arithmetic. */
char *counts_describe(const int32_t counts[WORKLOAD_COUNT], const struct workload_set *rows);
/* "2 x FLOPs of DP + FLOPs of SP", by the documents; NULL if they do not tell. */
char *part_describe(const struct metric *metric, const struct part *part);

#endif
