/* SPDX-License-Identifier: GPL-2.0 */
/* What a file format must provide, and the list of all formats. */
#ifndef FPMSR_FORMATS_FORMAT_H
#define FPMSR_FORMATS_FORMAT_H

#include "model/metric.h"

struct grammar;
struct mapping;
struct mending;
struct scope;

/* How sure a format is that a text is its own. The surest one gets it. */
enum match {
	MATCH_NONE,
	MATCH_LIKELY,
	MATCH_CERTAIN,
};

struct format {
	const char *name; /* for messages */
	const char *tool; /* for a finding's "tool" */
	enum dialect dialect; /* how it spells events */
	const struct grammar *grammar; /* NULL unless its formulas are infix expressions */

	bool has_lines; /* each definition is one line, so line ends and lengths matter */
	bool rejects_crlf;
	bool folder_names_cpu;
	bool folder_shares_names; /* a definition may use those of the other files in its folder */
	bool one_core_type; /* a hybrid part has a file for each; and names are shared from the folder above */
	bool file_names_group; /* the same metric in a file of another name is another metric */
	bool may_bypass_perf; /* its tool can be built to program the counters itself */

	enum match (*probe)(const char *text);
	/* For a text that no format took: how it falls short of this one, or NULL. Optional. */
	const char *(*hint)(const char *text);
	/* Makes a whole file for @scope of a fragment, and returns how many lines it put before it. Optional. */
	unsigned int (*complete)(GString *text, const struct scope *scope);
	/* Leaves @mapping->parsed NULL if the text holds no definitions. */
	bool (*parse)(struct mapping *mapping, GError **error);
	void (*free_parsed)(void *parsed);
	/* Adds the metrics. @peers are the files that share names with @mapping, and itself. */
	bool (*interpret)(struct mapping *mapping, const struct scope *scope,
			  const GPtrArray *peers, GError **error);

	/* The CPU that its path names, or NULL. Optional: without it, that is its folder's name. */
	const struct pmu *(*pmu_of_path)(const char *path);
	/* Whether a metric of that name would be judged. Optional. */
	bool (*judges_name)(const char *name);

	/* How many counters one metric may take. */
	unsigned int (*counter_budget)(const struct pmu *pmu);
	/* Whether a fix in @mapping may name @event. Optional: without it, it may name any. */
	bool (*event_usable)(struct mapping *mapping, const struct pmu *pmu, struct event event);
	/* Spells each fix that is wanted, and records the edits. Optional. */
	void (*mend)(struct mending *mending);
};

extern const struct format papi_format, likwid_format, perf_format, perfmon_format,
	clustercockpit_format, formula_format;

/* The format that @text is in, or NULL. */
const struct format *format_recognise(const char *text);
/* complete() of the first format that takes @text for a fragment; else 0. */
unsigned int format_complete(GString *text, const struct scope *scope);
/* Why a text that holds no definitions may have been meant to, or NULL. */
const char *format_hint(const char *text);
/* "PAPI, LIKWID, ... or ClusterCockpit": those of other projects' files. The caller frees it. */
char *formats_list(void);

#endif
