/* SPDX-License-Identifier: GPL-2.0 */
/* LIKWID's performance groups. */
#ifndef FPMSR_FORMATS_LIKWID_LIKWID_H
#define FPMSR_FORMATS_LIKWID_LIKWID_H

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

struct likwid_claim {
	enum shape shape;
	struct ratio scale;
	unsigned int part_count;
	struct meaning meanings[MAX_PARTS];
	unsigned int optional_widths; /* part of the claim only if the formula counts them */
};

/* A line of the metrics. */
struct likwid_line {
	struct line line;
	const char *name;
	const char *formula;
	struct span formula_span;
	struct likwid_claim claim;
};

/* What LIKWID programs. */
struct likwid_set {
	struct likwid_entry *core[LIKWID_COUNTERS];
	GHashTable *others; /* counter name -> entry */
};

struct likwid_group {
	GPtrArray *entries;
	GPtrArray *lines;
	struct likwid_set set;
};

/* group.c */
bool likwid_group_parse(struct mapping *mapping, GError **error);
void likwid_group_free(void *parsed);

/* n for "PMCn[:option]...", else -1. */
int likwid_core_counter(const char *name);

/* claim.c: the precision that a name or a file name speaks of, or 0. */
unsigned int likwid_precision(const char *name);

/*
 * False if @name makes no FP claim. A claim that needs the group's @precision, and lacks it, has
 * no parts.
 */
bool likwid_claim(const char *name, unsigned int precision, struct likwid_claim *claim);

/* likwid.c: whether @pmu has that counter, and may count its FP @event there. */
bool likwid_counter_takes(const struct pmu *pmu, int counter, struct event event);

/* Whether its options leave what its event counts in user mode as it is. */
bool likwid_counts_plainly(const struct likwid_entry *entry);

/* Gives @metric the weights of @line's formula under @set. */
bool likwid_evaluate(struct mapping *mapping, const struct likwid_set *set,
		     const struct likwid_line *line, struct metric *metric);
bool likwid_value(const struct formula *formula, const struct likwid_set *set, const char *text,
		  struct value *value);

/* mend.c */
void likwid_mend(struct mending *mending);

#endif
