/* SPDX-License-Identifier: GPL-2.0 */
/* Runs the chosen checks on every CPU, and groups the CPUs whose bits agree. */
#ifndef FPMSR_NUMERICS_TRIAL_H
#define FPMSR_NUMERICS_TRIAL_H

#include "numerics/check.h"
#include "numerics/retired.h"
#include "util/cpuset.h"

struct trial_row {
	const struct arithmetic_check *check;
	struct check_outcome outcome;
	struct cpuset cpus;
	const struct trial_row *differs_from; /* the other CPUs' row, if these are the odd ones */
};

/* What one CPU's counters show for one a * b - c. It illustrates, and is not judged. */
struct retirement {
	bool counted;
	int cpu;
	struct retired fused;
	struct retired unfused;
};

struct trial {
	struct standard standard;
	GArray *checks; /* struct arithmetic_check */
	GPtrArray *rows; /* struct trial_row */
	GPtrArray *not_covered; /* names of the checks that this machine cannot run */
	struct cpuset not_checked;
	struct retirement retirement;
};

/* Chooses the checks called @names, or all if it is empty. trial_clear() follows either way. */
bool trial_plan(struct trial *trial, const GPtrArray *names, GError **error);
void trial_run(struct trial *trial, const struct cpuset *cpus);
void trial_clear(struct trial *trial);

static inline bool trial_row_ok(const struct trial_row *row)
{
	return row->outcome.passed && !row->differs_from;
}

/* The counts that belong under @row, or NULL. */
const struct retirement *trial_retirement(const struct trial *trial, const struct trial_row *row);

enum status trial_status(const struct trial *trial);

#endif
