/* SPDX-License-Identifier: GPL-2.0 */
/* Runs the chosen checks on every CPU, and groups the CPUs whose bits agree. */
#ifndef FPMSR_NUMERICS_SURVEY_H
#define FPMSR_NUMERICS_SURVEY_H

#include "numerics/check.h"
#include "util/cpuset.h"

struct survey_row {
	const struct check *check;
	struct outcome outcome;
	struct cpuset cpus;
	const struct survey_row *differs_from; /* the other CPUs' row, if these are the odd ones */
};

struct survey {
	struct standard standard;
	GArray *checks; /* struct check */
	GPtrArray *rows; /* struct survey_row */
	GPtrArray *not_covered; /* names of the checks that this machine cannot run */
	struct cpuset not_checked;
};

/* Chooses the checks called @names, or all if it is empty. survey_clear() follows either way. */
bool survey_plan(struct survey *survey, const GPtrArray *names, GError **error);
void survey_run(struct survey *survey, const struct cpuset *cpus);
void survey_clear(struct survey *survey);

static inline bool survey_row_ok(const struct survey_row *row)
{
	return row->outcome.passed && !row->differs_from;
}

enum status survey_status(const struct survey *survey);

#endif
