/* SPDX-License-Identifier: GPL-2.0 */
/* A text put through the product's own pipeline, for the unit tests and the fuzzers. */
#ifndef FPMSR_TESTS_UNIT_PIPELINE_H
#define FPMSR_TESTS_UNIT_PIPELINE_H

#include "check/check.h"

struct audited {
	struct result result;
	struct check check;
	const GPtrArray *findings;
};

/*
 * Judges and mends @text as the file @path, as --fix would. @cpu may be NULL, and so may
 * @request, which gives any further settings. Returns NULL for bad input.
 */
struct audited *audit_text(const char *path, const char *text, const char *cpu,
			   const struct request *request);
void audited_free(struct audited *audited);
/* The text that --fix writes. */
const char *audited_text(const struct audited *audited);
/* That text, audited in full. */
struct audited *audit_mended(const struct audited *audited, const char *cpu);

/*
 * Says how mending @audited broke a rule, or returns NULL. The rules: no metric is worse, whether
 * or not it was selected, and each metric that had a fix passes. The caller frees the text.
 */
char *mending_fault(const struct audited *audited, const char *cpu);

#endif
