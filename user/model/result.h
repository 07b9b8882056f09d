/* SPDX-License-Identifier: GPL-2.0 */
/* All that a check, an audit or a discovery has to report. */
#ifndef FPMSR_MODEL_RESULT_H
#define FPMSR_MODEL_RESULT_H

#include "model/finding.h"
#include "model/matrix.h"
#include "model/tool.h"
#include "util/json.h"

struct summary {
	enum status status;
	unsigned int verdicts[VERDICT_COUNT]; /* how many findings have each */
};

/* The counts of one preset over the runs of one matrix product. */
struct matmul_row {
	const char *metric;
	enum backend backend;
	const char *workload;
	int64_t expected, high, low;
	double average;
};

struct result {
	const char *source; /* "measured", "emulated", "documented" or "none" */
	unsigned int backends; /* a bit for each one that was read */
	json_t *host; /* NULL in an audit */
	GPtrArray *findings;
	struct summary summary;
	unsigned int fail_on;

	struct cpuset cpus; /* those of a live check */
	struct finding *counters; /* in a live check, the worst finding on a raw event; else NULL */
	GPtrArray *tools; /* the installed ones that were judged */
	GArray *recipes;
	GPtrArray *
		judged_in_full; /* "counters", and each tool that was looked for; none with --metric */
	bool overview; /* it is about the installed tools, and no metric was asked for */
	bool named; /* metrics were asked for */
	bool has_baseline; /* so only what is new is printed */
	bool verbose; /* the text has every finding in full */

	GPtrArray *notes; /* on the circumstances */
	GPtrArray *file_notes; /* where the real tool would misread a file */
	GPtrArray *skipped; /* folders that are for other CPUs */
	GPtrArray *not_covered; /* kinds of work that cannot run here, or NULL */
	struct cpuset not_checked;

	GPtrArray *matrices; /* one for each set of CPUs that agree, or NULL */
	bool show_matrices; /* the text has them too */
	GArray *matmul; /* struct matmul_row, or NULL */
	unsigned int matmul_order;
	int matmul_cpu;
	json_t *readings; /* what each workload added to a profiled tool's number, or NULL */
	double tool_seconds, own_seconds; /* with those */
	json_t *fields; /* what discovery found in each umask, or NULL */

	GPtrArray *written; /* messages on what --fix wrote */
	bool has_mended;
	struct summary mended; /* of the files as they were written */
};

void result_init(struct result *result, const char *source);
void result_clear(struct result *result);
/* It is then not called measured. What is emulated keeps that label. */
void result_nothing_read(struct result *result);
/* Says it on standard error at once, and keeps it for the saved run. */
void result_note(struct result *result, const char *format, ...) __printf(2, 3);

/* With @live, one finding that is not measured keeps the whole from passing. */
struct summary findings_summarise(const GPtrArray *findings, unsigned int fail_on, bool live);

/* The worst that gives exit 1, apart from wrong definitions of instruction counts; or NULL. */
const struct finding *findings_worst_failure(const GPtrArray *findings, unsigned int fail_on);

static inline bool findings_are_complete(const GPtrArray *findings)
{
	return !findings_summarise(findings, 0, true).status;
}

#endif
