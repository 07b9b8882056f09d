/* SPDX-License-Identifier: GPL-2.0 */
/* perf's pmu-events JSON. */
#ifndef FPMSR_MAPPING_PERF_H
#define FPMSR_MAPPING_PERF_H

#include "mapping/formula.h"

/* One object of the array: an event or a metric. */
struct perf_entry {
	struct span span;
	unsigned int line;
	const char *name;
	const char *unit; /* its PMU; NULL for the core's */
	const char *expression; /* NULL for an event */
	struct event event;
	const char *flaw; /* why an event's encoding is no plain code and umask */
	bool malformed;
	struct metric *metric; /* NULL unless it is judged */
	enum shape shape;
};

struct perf_file {
	GPtrArray *entries;
	GHashTable *by_name; /* "unit/name" in lower case -> entry */
	const GPtrArray *peers;
	char *folder;
	struct mapping *sibling; /* the FP events beside it, if they are not under judgement */
	bool sibling_sought;
};

/* perf_file.c */
bool perf_file_parse(struct mapping *mapping, GError **error);
void perf_file_free(void *source);

/* The entry of that name for @pmu in the files of @mapping's folder, or NULL. */
const struct perf_entry *perf_find(struct mapping *mapping, const struct pmu *pmu,
				   const char *name);

/* Whether the folder defines any of @pmu's FP events. */
bool perf_defines_fp_events(struct mapping *mapping, const struct pmu *pmu);

/* Whether @entry belongs to @pmu. */
bool perf_entry_serves(const struct perf_entry *entry, const struct pmu *pmu);

/* perf_expression.c: evaluates @text for the formula's metric. */
bool perf_evaluate(const struct formula *formula, const char *text, struct value *value);

/* perf_mend.c */
void perf_mend(struct mapping *mapping);

#endif
