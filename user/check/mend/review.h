/* SPDX-License-Identifier: GPL-2.0 */
/* Holds each metric of a mended text against the original, and changes the plans where needed. */
#ifndef FPMSR_CHECK_MEND_REVIEW_H
#define FPMSR_CHECK_MEND_REVIEW_H

#include "check/mend/trial.h"

/* Starts @subject's plan, if there is a fix for it. */
void review_plan(const struct fix_trial *trial, struct subject *subject);
/* Whether a verdict is promised for @subject in the mended text. */
bool review_has_promise(const struct subject *subject);

/*
 * Both return true if every promise is kept and no metric is worse. Otherwise they have changed a
 * plan, and the trial must be run again.
 */
/* With @measured_later, a promise may rest on counts that no document gives. */
bool review_by_documents(const struct fix_trial *trial, bool measured_later);
/* By the findings of the mended subjects that are selected. */
bool review_by_findings(const struct fix_trial *trial);

#endif
