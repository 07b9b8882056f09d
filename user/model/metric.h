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

enum metric_state {
	METRIC_DEFINED, /* it has a formula to judge */
	METRIC_UNDEFINED,
	METRIC_BROKEN, /* its definition cannot work, whatever the counters read */
	METRIC_UNJUDGEABLE,
};

/* How a metric's sum stands in its formula. */
enum shape {
	SHAPE_COUNT, /* sum */
	SHAPE_RATE, /* scale * sum / time */
	SHAPE_PER_CONTEXT, /* sum / context */
	SHAPE_PER_BYTE, /* the same, where the context may be cache lines */
	SHAPE_CONTEXT_PER, /* context / sum */
	SHAPE_SHARE, /* 100 * sum / sum */
};

/* When a metric is reported. */
enum listing {
	LISTED_BY_DEFAULT,
	LISTED_BRIEFLY, /* the same, but the text names only its PMU */
	LISTED_ALWAYS, /* it breaks other metrics, so --metric does not hide it */
	LISTED_ON_REQUEST, /* only if --metric names it */
	LISTED_NEVER, /* it is another CPU's, and is read only so that no fix harms it */
};

/* A definition. Its reader builds it, and nothing changes it afterwards. */
struct metric {
	/* The strings belong to its mapping. */
	const char *name;
	const char *pmu_name;
	const struct pmu *pmu; /* NULL where there is no table */
	const struct metric_file *file; /* NULL if it comes from none */
	unsigned int line;
	unsigned int id; /* its index among its file's metrics */
	const void *origin; /* where its format found it */
	GPtrArray *uses; /* names of the other definitions that it is built on, or NULL */

	enum metric_state state;
	const char *problem; /* why it has no formula */
	enum layer layer; /* where a broken one is at fault */
	const char *note; /* added to the finding, whatever the verdict */
	const char
		*crowding; /* if its events do not fit perf's counters together, the words for it */
	enum listing listing;
	bool keep; /* no fix may rewrite it */
	bool claimless; /* its name makes no claim to judge, so it never changes the exit status */
	bool site_made; /* a wrong weight is a better witness against it than work that it leaves out */
	bool removable; /* taking its line out is a fix */

	enum shape shape;
	struct ratio scale; /* the factor that a right formula has */
	struct work
		assumed; /* if it has operations: its name admits that it holds only for this work */
	unsigned int term_count;
	struct term terms[MAX_TERMS];
	unsigned int part_count;
	struct part {
		struct meaning meaning;
		struct ratio weights[MAX_TERMS];
	} parts[MAX_PARTS];
};

/* How a tool gets at the counters. */
enum access {
	ACCESS_UNKNOWN, /* through perf or not, as it was built */
	ACCESS_PERF,
	ACCESS_DIRECT,
};

/* What the metrics of one file have in common. */
struct metric_file {
	const char *tool;
	const char *path; /* NULL if there is no such file */
	const char *group; /* where the file's name is part of each metric's name; else NULL */
	enum access access;
};

static inline bool metric_has_formula(const struct metric *metric)
{
	return metric->state == METRIC_DEFINED;
}

static inline bool term_misencoded(const struct term *term)
{
	return term->documented.code && !event_equal(term->event, term->documented);
}

/* For the reader that is building @metric. */
void metric_set_problem(struct metric *metric, enum metric_state state, const char *problem);
void metric_add_use(struct metric *metric, const char *name);
void metric_clear(struct metric *metric);
void metric_free(struct metric *metric);

/* Whether it is a count or a rate of FLOPs. */
bool metric_counts_flops(const struct metric *metric);
bool metric_is_speculative(const struct metric *metric);
/* Whether any part gives term @i a weight. */
bool metric_reads(const struct metric *metric, unsigned int i);
/* Whether two metrics have the same state, meaning, events and weights, and so the same verdict. */
bool metric_same_definition(const struct metric *a, const struct metric *b);

/* The sum of the @count first @counts, each times its weight. It is invalid on overflow. */
struct ratio weighted_sum(const struct ratio *weights, const int64_t *counts, unsigned int count);
/* @part's value on workload @w, in cells; false if a cell that it needs is missing. */
bool part_value(const struct metric *metric, const struct part *part,
		const int32_t cells[][WORKLOAD_COUNT], int w, struct ratio *value);

#endif
