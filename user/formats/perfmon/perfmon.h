/* SPDX-License-Identifier: GPL-2.0 */
/* Intel's perfmon files, from which perf's are made. They are read into perf's entries. */
#ifndef FPMSR_FORMATS_PERFMON_PERFMON_H
#define FPMSR_FORMATS_PERFMON_PERFMON_H

#include "formats/perf/perf.h"

/* metric.c: gives a metric's @object the MetricExpr and ScaleUnit that perf would have. */
void perfmon_adapt_metric(json_t *object);
/* cpu.c: by mapfile.csv, or else by the names in @path; or NULL. */
const struct pmu *perfmon_pmu_of_path(const char *path);

#endif
