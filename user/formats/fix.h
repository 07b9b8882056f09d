/* SPDX-License-Identifier: GPL-2.0 */
/* Finding a fix for a metric, and writing fixes into its file's text. */
#ifndef FPMSR_FORMATS_FIX_H
#define FPMSR_FORMATS_FIX_H

#include "formats/reader.h"
#include "judge/solution.h"

struct fix {
	const struct metric *metric;
	struct solution *solution; /* with SOLUTION_NONE, the fix is to take the line out */
	/* The format's mender sets one of these. They live as long as the mapping. */
	const char *text; /* the new line or lines */
	const char *why_not;
	/*
	 * If @text does not say which definition it changes: the same, for another metric's
	 * finding.
	 */
	const char *named_text;
	GPtrArray *more_lines; /* lines that change with it to keep their counts, or NULL */
	const char *note; /* what else the user should know of it, or NULL */
};

/* What a format's mender works on. */
struct mending {
	struct mapping *mapping;
	const GPtrArray *fixes; /* in the order of their metrics */
	GArray *edits;
};

/* What a fix for a metric of @mapping must meet on @pmu. */
struct need mapping_need(const struct mapping *mapping, const struct metric *metric,
			 const struct pmu *pmu);
/* The best definition of @metric that @mapping can spell. */
void mapping_solve(struct mapping *mapping, const struct metric *metric, struct solution *best);
/* @mapping's text with @fixes, each of which gets its text or the reason for none. */
GString *mapping_mend(struct mapping *mapping, const GPtrArray *fixes);

void fix_clear(struct fix *fix);

void fix_add_line(struct fix *fix, const char *line);
/* For menders: puts @text in place of @span. Edits must not overlap. */
void mending_edit(struct mending *mending, struct span span, const char *text);

#endif
