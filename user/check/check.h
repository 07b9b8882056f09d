/* SPDX-License-Identifier: GPL-2.0 */
/* One live check, from the files to judge to the findings. */
#ifndef FPMSR_CHECK_CHECK_H
#define FPMSR_CHECK_CHECK_H

#include "cmd/options.h"
#include "machine/measure.h"
#include "model/result.h"

struct check {
	const struct options *options;
	struct machine machine;
	struct scope scope;
	GPtrArray *mappings;
	struct papi_process papi; /* on the first PAPI mapping */
	const struct mapping *papi_mapping;
	const char *why_no_fix_base; /* why --fix has no file to start from */
	struct result *result;
};

/* tables.c: reads the named files, or the table of the user's PAPI. */
bool check_load_tables(struct check *check, GError **error);

/* judging.c: measures what the mappings and the options ask for, and fills in the findings. */
bool check_judge(struct check *check, GError **error);

/*
 * Reads @mapping's presets through a PAPI started on it, unless that is @check's own, and judges
 * all its metrics on @matrices. Their raw events must have been read.
 */
void check_judge_mapping(struct check *check, struct mapping *mapping, const GPtrArray *matrices,
			 GPtrArray *findings);

/* verify.c: measures each fix, and withdraws those that do not hold. */
void check_verify_fixes(struct check *check);

/* matmul.c: false if there was nothing to count, or a path failed. */
bool check_matmul(struct check *check);

#endif
