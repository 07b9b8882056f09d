/* SPDX-License-Identifier: GPL-2.0 */
/* One trial of a batch's fixes: the mended text, read again and matched with the original. */
#ifndef FPMSR_CHECK_MEND_TRIAL_H
#define FPMSR_CHECK_MEND_TRIAL_H

#include "check/input.h"

struct fix_trial {
	const GPtrArray *batch; /* inputs that share their names */
	const struct scope *scope;
	GHashTable *by_name; /* the batch's subjects */
	GPtrArray *rewritten; /* the subjects whose lines were changed */
	GPtrArray *mended; /* the inputs that the mended text reads as */
};

void fix_trial_init(struct fix_trial *trial, const GPtrArray *batch, const struct scope *scope);
void fix_trial_clear(struct fix_trial *trial);

/*
 * Mends the batch for the subjects that are active, reads it again and sets each subject's twin.
 * With no active subject, no input has a mended text.
 */
void fix_trial_run(struct fix_trial *trial);
/* The original subjects that @metric is built on, in the file of @subject first. Free the array. */
GPtrArray *fix_trial_used(const struct fix_trial *trial, const struct subject *subject,
			  const struct metric *metric);

#endif
