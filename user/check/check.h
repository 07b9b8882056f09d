/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The one pipeline: load the definitions, measure, judge, mend, read the mended text again and
 * judge that. The evidence is the documents, a saved run or the machine.
 */
#ifndef FPMSR_CHECK_CHECK_H
#define FPMSR_CHECK_CHECK_H

#include "check/input.h"
#include "sources/source.h"

/* Any pointer may be NULL. */
struct request {
	const GPtrArray *paths; /* files and folders; with none, what is installed */
	const GPtrArray *formulas; /* NAME=EXPRESSION; they too take the place of what is installed */
	const GPtrArray *metrics; /* names to report; with none, all */
	unsigned int fail_on;
	const GPtrArray *baseline; /* findings that are known */
	bool for_writing; /* check_write() will follow, so the mended files are judged in full */

	/* Without a machine. With no matrices either, the evidence is the documents. */
	struct scope scope;
	const GPtrArray *saved_matrices;

	struct machine *machine;
	unsigned int tools; /* with @tools_named, a bit for each source to judge */
	bool tools_named;
	const char *papi_library;
	const GPtrArray *events; /* names of more events to read */
	bool whole_basis; /* read enough events to audit any table against the run */
	bool full_matrix; /* read every documented event under every workload */
	bool brief; /* only the overview is printed, so a fix that it does not mention is not sought */
	unsigned int matmul_order;
};

struct check {
	struct request request;
	struct environment environment;
	bool installed; /* no file was named, so it judges what is installed */
	GPtrArray *read_paths; /* every file that was read, good or bad */
	GPtrArray *mappings;
	GPtrArray *skipped; /* mappings that are for other CPUs */
	GPtrArray *inputs; /* one for each mapping that could be interpreted */
	guint first_asked; /* the inputs from this one on came in while the counters were read */
	GPtrArray *raw_counts; /* the solver's own FLOP counts, as metrics */
	GPtrArray *trial_findings; /* owns the findings on mended text */
	GPtrArray *errors; /* messages, one for each bad file or name */
	GHashTable *known_errors; /* the same, as a set */
	struct result *result;
};

/* Where --fix writes. */
struct destination {
	const char *path; /* a file for one file, else a folder laid out as the inputs are */
	bool force; /* a file whose content would change may be replaced */
	const GPtrArray *protected; /* paths of further inputs, which are never written */
};

void check_init(struct check *check, const struct request *request, struct result *result);
void check_clear(struct check *check);

/*
 * Fills in the result. Mappings that the caller has added to the check are judged in place of the
 * installed ones. Returns false if the errors left nothing to report.
 */
bool check_run(struct check *check);
/* Writes the mended files; or adds an error and, if it can know beforehand, writes none. */
void check_write(struct check *check, const struct destination *destination);

#endif
