/* SPDX-License-Identifier: GPL-2.0 */
/* What every reader yields: a weighted sum of events, and what it is meant to count. */
#ifndef FPMSR_MODEL_METRIC_H
#define FPMSR_MODEL_METRIC_H

#include "model/finding.h"
#include "model/matrix.h"
#include "model/meaning.h"
#include "model/ratio.h"

#define MAX_TERMS 24
/* A share, such as a vectorization ratio, has a numerator and a denominator. */
#define MAX_PARTS 2

struct term {
	struct event event;
	struct event documented; /* what the name stands for, if it has a code */
	const char *name;
	bool by_libpfm4; /* libpfm4 gave the encoding, not the file */
};

struct sum {
	unsigned int count;
	struct addend {
		struct event event;
		struct ratio weight;
	} addends[MAX_TERMS];
};

enum solution_kind {
	SOLUTION_NONE,
	SOLUTION_LIMITED, /* only a listed limit of the hardware remains */
	SOLUTION_EXACT,
};

struct solution {
	enum solution_kind kind;
	struct sum sums[MAX_PARTS];
	char *why_not_exact;
};

enum metric_state {
	METRIC_DEFINED, /* it has a formula to judge */
	METRIC_UNDEFINED,
	METRIC_BROKEN, /* its definition cannot work, whatever the counters read */
	METRIC_UNJUDGEABLE,
};

/* Whether a fix for @metric may use @event. */
struct metric;
typedef bool (*event_filter)(const struct metric *metric, struct event event, void *data);

/* Its strings belong to its mapping. */
struct metric {
	const char *name;
	const char *file;
	unsigned int line;
	const char *pmu_name;
	const struct pmu *pmu; /* NULL where there is no table */
	const char *tool;
	enum dialect dialect;
	unsigned int (*counter_budget)(const struct pmu *pmu);
	event_filter usable;
	void *source; /* the reader's own; passed to @usable */

	enum metric_state state;
	const char *problem; /* why it has no formula */
	enum layer layer; /* where a broken one is at fault */
	bool no_fix;
	const char *note; /* added to the finding, whatever the verdict */

	unsigned int term_count;
	struct term terms[MAX_TERMS];
	unsigned int part_count;
	struct part {
		struct meaning meaning;
		struct ratio weights[MAX_TERMS];
	} parts[MAX_PARTS];

	unsigned int id; /* its index among its file's metrics */

	/* Left by the judge for the mender, and by the mender for the report. */
	bool wants_fix;
	struct solution *solution;
	const char *fix;
	const char *why_unmended; /* a definition exists, and still there is no fix */
};

static inline bool metric_has_formula(const struct metric *metric)
{
	return metric->state == METRIC_DEFINED;
}

/* For the reader that is building @metric. */
static inline void metric_set_problem(struct metric *metric, enum metric_state state,
				      const char *problem)
{
	metric->state = state;
	metric->problem = problem;
	metric->layer = LAYER_MAPPING;
}

static inline bool term_misencoded(const struct term *term)
{
	return term->documented.code && !event_equal(term->event, term->documented);
}

/* Whether any part gives term @i a weight. */
bool metric_reads(const struct metric *metric, unsigned int i);

/* @part's value on workload @w, in cells; false if a cell that it needs is missing. */
bool part_value(const struct metric *metric, const struct part *part,
		const int32_t cells[][WORKLOAD_COUNT], int w, struct ratio *value);

void metric_free(struct metric *metric);

#endif
