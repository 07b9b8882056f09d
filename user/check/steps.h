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
 * judging.c: judges the selected metrics of @inputs by the check's evidence, and adds to @findings.
 * In a live check, @matrices must hold their raw events; the tools' own counts are read here.
 */
void check_judge(struct check *check, const GPtrArray *inputs, const GPtrArray *matrices,
		 GPtrArray *findings);

/* Fails the metrics of files in use that their tool cannot load as they are saved. */
void check_judge_as_saved(const struct check *check);

/* load.c: reads the files and starts the sources. */
bool check_load(struct check *check);
/* Waits for one of the tools that were asked, and adds its definitions. False if none is left. */
bool check_load_answer(struct check *check);

/* select.c: marks the subjects to report. A name that none has is an error. */
bool check_select(struct check *check);
/* Whether the request names @metric, or names none. */
bool check_wants(const struct check *check, const char *metric);

/* skip.c: moves the mappings below @operands that are for other CPUs to the skipped ones. */
void skip_other_cpus(struct check *check, const GPtrArray *operands);

/* live.c: adds the events of the selected metrics and of the request to @requests, and reads them. */
bool live_measure(struct check *check, GArray *requests);
/* Copies of the machine's matrices, which also hold the events of @inputs' selected metrics. */
GPtrArray *live_measure_more(const struct check *check, const GPtrArray *inputs, bool on_all_cpus);
/* Whether a metric on @pmu takes the place of its raw events: one of PAPI's, or one that was named. */
bool check_defines_metric(const struct check *check, const struct pmu *pmu);
/* Fills in what the result says of the machine. */
void live_describe(struct check *check);

/* raw_events.c: judges the @requests that no finding on a metric covers. */
void raw_events_judge(const struct check *check, const GArray *requests);

/* recipes.c: solves for the raw counts that some tool can take, and asks for their events. */
void recipes_request(struct check *check, GArray *requests);
/* Adds each installed tool's ways to a right count to the result. */
void recipes_find(const struct check *check);

/* tools.c: adds a finding for each tool and type of core that has none. */
void tools_add_missing(const struct check *check);
/* Gives each tool its verdict and advice. Returns false if a metric that was named cannot be had. */
bool tools_conclude(const struct check *check);

/* mend/: finds the fixes for files that share their names, and gives them to the findings. */
void mend_batch(struct check *check, const GPtrArray *batch);

/* write.c: whether --fix writes @input. Of what is installed, it writes one tool's files. */
bool check_writes(const struct check *check, const struct input *input);

/* baseline.c: sets in_baseline in each of @findings. */
void baseline_mark(const GPtrArray *baseline, const GPtrArray *findings);

/* regression.c: in an audit, marks or adds a finding for each right metric of the baseline that was lost. */
void regressions_find(const struct check *check);

#endif
