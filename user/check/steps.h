/* SPDX-License-Identifier: GPL-2.0 */
/* The steps of the pipeline, for the files of this folder. */
#ifndef FPMSR_CHECK_STEPS_H
#define FPMSR_CHECK_STEPS_H

#include "check/check.h"

static inline bool check_names_metrics(const struct check *check)
{
	return check->request.metrics && check->request.metrics->len;
}

/* check.c: takes @error into the check's errors, once, and returns false. */
bool check_fail(struct check *check, GError **error);
/*
 * Judges the selected metrics of @inputs by the check's evidence, and adds to @findings.
 * In a live check, @matrices must hold their raw events; the tools' own counts are read here.
 */
void check_judge(struct check *check, const GPtrArray *inputs, const GPtrArray *matrices,
		 GPtrArray *findings);

/* load.c: reads the files and starts the sources. */
bool check_load(struct check *check);

/* skip.c: moves the mappings below @operands that are for other CPUs to the skipped ones. */
void skip_other_cpus(struct check *check, const GPtrArray *operands);

/*
 * live.c: reads the events of the selected metrics and of the request. The caller frees the list.
 */
GArray *live_measure(struct check *check);
/* Copies of the machine's matrices, which also hold the events of @inputs' selected metrics. */
GPtrArray *live_measure_more(const struct check *check, const GPtrArray *inputs, bool on_all_cpus);
/* Whether any selected metric has a formula on @pmu. */
bool check_defines_metric(const struct check *check, const struct pmu *pmu);
/* Fills in what the result says of the machine. */
void live_describe(struct check *check);

/* raw_events.c: judges the @requests that no finding on a metric covers. */
void raw_events_judge(const struct check *check, const GArray *requests);

/* mend.c: finds the fixes for files that share their names, and gives them to the findings. */
void mend_batch(struct check *check, const GPtrArray *batch);

/* baseline.c: sets in_baseline in each of @findings. */
void baseline_mark(const GPtrArray *baseline, const GPtrArray *findings);

#endif
