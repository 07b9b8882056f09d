/* SPDX-License-Identifier: GPL-2.0 */
/* perf's pmu-events JSON. */
#ifndef FPMSR_FORMATS_PERF_PERF_H
#define FPMSR_FORMATS_PERF_PERF_H

#include "formats/expr/formula.h"

#define JSON_SPACE " \t\r\n"

/* One object of the array: an event or a metric. */
struct perf_entry {
	struct span span;
	unsigned int line;
	const char *name;
	const char *unit; /* its PMU; NULL for the core's */
	const char *expression; /* NULL for an event */
	const char *scale_unit; /* "100%": a multiplier and a label; may be NULL */
	struct event event;
	const char *problem; /* why an event's encoding is no plain code and umask */
	bool malformed;
	struct metric *metric; /* NULL unless it is judged */
	enum shape shape;
	bool rescaled; /* its ScaleUnit is part of its value */
};

/* The files under judgement from one folder share their names. */
struct perf_folder {
	GPtrArray *entries;
	GHashTable *by_name; /* "unit/name" in lower case -> entry */
	struct mapping *sibling; /* the FP events there, if they are not under judgement */
	GHashTable *defines_fp_events; /* PMU -> whether, once it has been asked */
};

struct perf_file {
	GPtrArray *entries;
	/* Both are NULL until perf_join_folders(). */
	GHashTable *by_name; /* its own entries, which come first */
	struct perf_folder *folder; /* counted */
};

/* perf_file.c */
bool perf_file_parse(struct mapping *mapping, GError **error);
void perf_file_free(void *parsed);

/* perf_folder.c */
void perf_join_folders(const GPtrArray *mappings);
void perf_leave_folder(struct perf_file *file);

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
