/* SPDX-License-Identifier: GPL-2.0 */
/* perf's pmu-events JSON. */
#ifndef FPMSR_FORMATS_PERF_PERF_H
#define FPMSR_FORMATS_PERF_PERF_H

#include "formats/expr/formula.h"
#include "formats/expr/infix.h"
#include "formats/fix.h"
#include "util/json.h"

#define GIGA 1000000000
#define BETWEEN_NAMES " ()+-*/%<>&|^,:@\\="
#define JSON_SPACE " \t\r\n"

/* One object of the array: an event or a metric. */
struct perf_entry {
	struct span span;
	unsigned int line; /* of its umask or its expression */
	const char *name;
	const char *unit; /* its PMU; NULL for the core's */
	const char *expression; /* NULL for an event */
	const char *threshold; /* may be NULL */
	const char *scale_unit; /* "100%": a multiplier and a label; may be NULL */
	struct event event;
	const char *problem; /* why an event's encoding is no plain code and umask */
	bool malformed;
	bool read_only; /* its file is not under judgement, so no fix can change it */
	/* What perf_reads_fp() last found. */
	bool scanned, reads_fp;
	const struct pmu *scanned_for;
};

/* The files under judgement from one folder share their names. */
struct perf_folder {
	unsigned int users;
	GPtrArray *entries;
	GHashTable *by_name; /* "unit/name" in lower case -> entry */
	struct mapping *sibling; /* the FP events there, if they are not under judgement */
	GHashTable *defines_fp_events; /* PMU -> whether it does */
};

struct perf_file {
	const char *events_path; /* where its FP events are, if the files under judgement have none */
	bool as_perfmon; /* its umasks are two keys, and its expressions are not in its text */
	GPtrArray *entries;
	/* Both are NULL until perf_join_folder(). */
	GHashTable *by_name; /* its own entries, which come first */
	struct perf_folder *folder; /* reference-counted */
};

/* file.c */
struct cursor {
	const char *text;
	size_t offset;
	unsigned int line;
};

/* Steps over @length bytes and the space after them, and returns the next byte. */
char cursor_advance(struct cursor *cursor, size_t length);
/* Gives @mapping a struct perf_file with no entries. */
struct perf_file *perf_file_new(struct mapping *mapping, const char *events_file);
/* Reads the array at @cursor, as far as its ']'. Each object goes through @adapt, unless that is NULL. */
bool perf_read_array(struct mapping *mapping, struct cursor *cursor, void (*adapt)(json_t *object),
		     GError **error);
bool perf_file_parse(struct mapping *mapping, GError **error);
void perf_file_free(void *parsed);

/* perf.c: the parts of the format that Intel's perfmon shares. */
extern const struct grammar perf_grammar;
bool perf_interpret(struct mapping *mapping, const struct scope *scope, const GPtrArray *peers,
		    GError **error);
bool perf_event_usable(struct mapping *mapping, const struct pmu *pmu, struct event event);

/* folder.c */
void perf_join_folder(const GPtrArray *peers);
void perf_leave_folder(struct perf_file *file);

/* The entry of that name for @pmu in the files of @mapping's folder, or NULL. */
const struct perf_entry *perf_find(struct mapping *mapping, const struct pmu *pmu,
				   const char *name);

/* Reads the folder's file of FP events, if the files under judgement define none of @pmu's. */
bool perf_load_fp_events(struct mapping *mapping, const struct pmu *pmu, GError **error);
/* After that: whether the folder defines any of @pmu's FP events. */
bool perf_defines_fp_events(struct mapping *mapping, const struct pmu *pmu);

/* Whether @entry belongs to @pmu. */
bool perf_entry_serves(const struct perf_entry *entry, const struct pmu *pmu);

/* expression.c: evaluates @text for the formula's metric. */
bool perf_evaluate(const struct formula *formula, const char *text, struct value *value);
/* Gives the value of a @name that is no metric. Its escapes are undone, and it may be changed. */
typedef bool perf_leaf(const struct formula *formula, char *name, struct value *value, void *data);
bool perf_walk(const struct formula *formula, const char *text, perf_leaf *leaf, void *data,
	       struct value *value);
/* Whether a metric names an FP event, itself or through others. With no @pmu, one of any CPU. */
bool perf_reads_fp(struct mapping *mapping, const struct pmu *pmu, struct perf_entry *entry);

/* room.c: sets @metric's crowding if "perf stat -M" cannot count all its events at once. */
void perf_check_room(struct mapping *mapping, const struct target *target, struct metric *metric);

/* mend.c */
void perf_mend(struct mending *mending);

#endif
