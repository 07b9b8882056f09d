/* SPDX-License-Identifier: GPL-2.0 */
/* A verdict on one metric, for one PMU and the CPUs that agree on it. */
#ifndef FPMSR_MODEL_FINDING_H
#define FPMSR_MODEL_FINDING_H

#include "util/cpuset.h"

enum verdict {
	VERDICT_OK,
	VERDICT_LIMITED,
	VERDICT_ESTIMATED,
	VERDICT_MIS_MAPPED,
	VERDICT_MISCOUNTS,
	VERDICT_UNAVAILABLE,
	VERDICT_NOT_MEASURED,
	VERDICT_COUNT,
};

/* What gives exit 1: a bit for each verdict, and one more. */
#define FAIL_ON_ODD_CPU BIT(VERDICT_COUNT)
#define FAIL_ON_DEFAULT (BIT(VERDICT_MIS_MAPPED) | BIT(VERDICT_MISCOUNTS))

enum layer {
	LAYER_NONE,
	LAYER_HARDWARE,
	LAYER_HARDWARE_OR_PERF,
	LAYER_PERF,
	LAYER_LIBPFM4,
	LAYER_MAPPING,
	LAYER_HYPERVISOR,
	LAYER_COUNT,
};

/* It owns its strings and its CPUs. */
struct finding {
	char *tool; /* NULL for a raw event */
	char *metric;
	char *pmu;
	struct cpuset *cpus; /* NULL in an audit */
	enum verdict verdict;
	enum layer layer;
	char *file;
	char *group; /* see struct metric_file; it is not saved */
	unsigned int line;
	char *witness;
	double expected; /* both per one instruction of the witness */
	double observed;
	GPtrArray *reasons; /* each a clause in plain words */
	char *fix;
	bool counts_flops; /* the metric is a count or a rate of FLOPs */
	bool aside; /* that it is not measured does not keep the whole from passing */
	bool odd_cpu; /* these CPUs differ from the others of their type */
	bool in_baseline;
	bool regression; /* the baseline has it as right, and it is now gone or not judged */
	bool brief; /* the text names only its PMU */
};

const char *verdict_name(enum verdict verdict);
bool verdict_parse(const char *name, enum verdict *verdict);
const char *layer_name(enum layer layer);
bool layer_parse(const char *name, enum layer *layer);

/* Whether the formula is as right as the hardware allows, and its events count right. */
static inline bool verdict_passes(enum verdict verdict)
{
	return verdict == VERDICT_OK || verdict == VERDICT_LIMITED || verdict == VERDICT_ESTIMATED;
}

/* Higher for a verdict that is worse news. */
int verdict_severity(enum verdict verdict);

static inline bool finding_takes_fix(const struct finding *finding)
{
	return finding->verdict == VERDICT_MIS_MAPPED || finding->verdict == VERDICT_UNAVAILABLE;
}

struct finding *finding_new(const char *metric, const char *pmu);
struct finding *finding_copy(const struct finding *finding);
void finding_free(struct finding *finding);

/* An array that owns the findings added to it. */
GPtrArray *findings_new(void);

/* Sets the verdict and drops the reasons so far. What is not measured has no witness. */
void finding_set_verdict(struct finding *finding, enum verdict verdict, enum layer layer);
void finding_add_reason(struct finding *finding, const char *format, ...) __printf(2, 3);
/* Both in one call. */
#define finding_decide(finding, verdict, layer, ...) \
	(finding_set_verdict(finding, verdict, layer), finding_add_reason(finding, __VA_ARGS__))

/* All reasons as one sentence, or NULL if there is none. The caller frees it. */
char *finding_cause(const struct finding *finding);
bool finding_same_reasons(const struct finding *a, const struct finding *b);

/* Whether two findings say the same, whichever CPUs they are about. */
bool finding_agrees(const struct finding *a, const struct finding *b);
guint finding_agreement_hash(const void *key);

/* For a hash table of findings that are the same in all, CPUs and fix included. */
guint finding_hash(const void *key);
gboolean finding_equal(const void *left, const void *right);

/* For a finding that may be from a saved run. */
bool finding_counts_flops(const struct finding *finding);
/* Whether @finding gives exit 1 under @fail_on. */
bool finding_fails(const struct finding *finding, unsigned int fail_on);

#endif
