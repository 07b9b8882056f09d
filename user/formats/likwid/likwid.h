/* SPDX-License-Identifier: GPL-2.0 */
/* LIKWID's performance groups. */
#ifndef FPMSR_FORMATS_LIKWID_LIKWID_H
#define FPMSR_FORMATS_LIKWID_LIKWID_H

#include "formats/claim/claim.h"
#include "formats/expr/formula.h"
#include "formats/fix.h"

#define LIKWID_COUNTERS 16

/* A line of the event set. */
struct likwid_entry {
	struct line line; /* its number is 0 if the mender added it */
	const char *counter; /* with its options */
	const char *event;
	bool ignored; /* an earlier line has its counter */
};

/* A line of the metrics. */
struct likwid_line {
	struct line line;
	const char *name;
	const char *formula;
	struct span formula_span;
	struct claim claim;
};

/* What LIKWID programs. */
struct likwid_set {
	struct likwid_entry *core[LIKWID_COUNTERS];
	GHashTable *others; /* counter name -> entry */
};

struct likwid_group {
	GPtrArray *entries;
	GPtrArray *lines;
	GHashTable *help; /* a metric's name -> its formula in the help text */
	struct likwid_set set;
};

/* group.c */
bool likwid_group_parse(struct mapping *mapping, GError **error);
void likwid_group_free(void *parsed);

/* n for "PMCn[:option]...", else -1. */
int likwid_core_counter(const char *name);

/* A bit for each core counter that @formula names. */
unsigned int likwid_counters_read(const char *formula);

/* help.c: remarks on @metric if the group's help gives it another formula. */
void likwid_check_help(struct mapping *mapping, const struct likwid_line *line,
		       struct metric *metric);

/* likwid.c: whether @pmu has that counter, and may count its FP @event there. */
bool likwid_counter_takes(const struct pmu *pmu, int counter, struct event event);

/* Whether its options leave what its event counts in user mode as it is. */
bool likwid_counts_plainly(const struct likwid_entry *entry);

/* Gives @metric the weights of @line's formula under @set. */
bool likwid_evaluate(struct mapping *mapping, const struct likwid_set *set,
		     const struct likwid_line *line, struct metric *metric);
bool likwid_value(const struct formula *formula, const struct likwid_set *set, const char *text,
		  struct value *value);
/* The value of a counter or a variable under @set. */
bool likwid_look_up(const struct formula *formula, const struct likwid_set *set, const char *name,
		    struct value *value);
bool likwid_reads_fp(const struct likwid_set *set, const char *formula);

/* mend.c */
void likwid_mend(struct mending *mending);

#endif
