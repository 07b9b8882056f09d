/* SPDX-License-Identifier: GPL-2.0 */
/* All that a check, an audit or a discovery has to report. */
#ifndef FPMSR_MODEL_RESULT_H
#define FPMSR_MODEL_RESULT_H

#include "model/finding.h"
#include "model/matrix.h"
#include "util/json.h"

struct result {
	const char *source;
	unsigned int backends; /* a bit for each one that was read */
	json_t *host; /* NULL in an audit */
	GPtrArray *findings;
	GPtrArray *notes; /* on the circumstances */
	GPtrArray *remarks; /* on the files */
	GPtrArray *groups; /* readings, or NULL */
	GPtrArray *not_covered;
	struct cpuset not_checked;
	GArray *matmul;
	int matmul_cpu;
	GPtrArray *written; /* lines on what --fix wrote */
};

void result_init(struct result *result, const char *source);
void result_clear(struct result *result);

/* Says it on standard error at once, and keeps it for the saved run. */
void result_note(struct result *result, const char *format, ...) __printf(2, 3);

/* With @live, a finding that is not measured keeps the run from passing. */
enum status findings_status(const GPtrArray *findings, unsigned int fail_on, bool live);

/* run_json.c */
json_t *result_to_json(const struct result *result);
json_t *backends_to_json(unsigned int backends);
json_t *finding_to_json(const struct finding *finding);

/* run_text.c */
const char *status_name(enum status status);

/* "msr, perf", or "nothing"; the caller frees it. */
char *backends_format(unsigned int backends);

void result_print_heading(const struct result *result);
void result_print_findings(const struct result *result);
void result_print_result(const struct result *result, enum status status);

/* One line, and the details under it. */
void finding_print(const struct finding *finding, int name_width);

#endif
