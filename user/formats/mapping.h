/* SPDX-License-Identifier: GPL-2.0 */
/* A file of definitions in any format, and the metrics that it yields. */
#ifndef FPMSR_FORMATS_MAPPING_H
#define FPMSR_FORMATS_MAPPING_H

#include "formats/format.h"
#include "util/file.h"

#define MAX_MAPPING_BYTES (8 * MIB)
#define MAX_LINE_BYTES 65536
#define MAX_FORMULA_DEPTH 64
#define MAX_METRICS 20000
#define MAX_TARGETS 64

/* A PMU to read a file for. */
struct target {
	const struct pmu *pmu;
	const char *libpfm4_name; /* the CPU line that PAPI would match; NULL: the PMU's own */
	/* The rest is 0 unless the check is live. */
	unsigned int counters; /* what a definition may ask of such a CPU, beside the watchdog */
	unsigned int free_counters; /* the general ones that perf has for a program here */
	bool watchdog;
	bool smt;
};

/* What a file is read for. */
struct scope {
	struct target targets[MAX_TARGETS]; /* none: those that the file or its folder names */
	size_t target_count;
	bool live; /* the installed libpfm4 decides which events exist */
	bool other_cpus_too; /* also yield the metrics of CPUs that are no target, LISTED_NEVER */
	const char *unjudgeable; /* if set, why no metric of a target without a table can be judged */
};

/* The one with that PMU, or NULL. */
const struct target *scope_target(const struct scope *scope, const struct pmu *pmu);
/* Does nothing if @scope has a target with that PMU, or is full. */
void scope_add_target(struct scope *scope, struct target target);

/* What the finder of a file knows of it. */
struct provenance {
	bool found_in_folder;
	bool generated; /* its text stands in no file, so its lines have no numbers */
	unsigned int added_lines; /* so many were put before a fragment, to make a file of it */
	bool mended; /* its text has fixes that the file lacks */
	bool partial; /* what it does not define is not missing */
	bool beside_own_table; /* its tool adds these definitions to its own, which come first */
	bool in_use; /* the installed tool reads it on this machine, whatever its folder is called */
	enum access access; /* of that tool, where its format leaves that open */
	const char *why_no_fix_base; /* if set, why --fix cannot start from this text */
	/* Unless it is METRIC_DEFINED, the state of every metric, whatever the text says. */
	enum metric_state state;
	const char *problem;
};

struct mapping {
	const struct format *format;
	char *path;
	struct provenance provenance;
	GString *text; /* as the real tool can load it */
	bool respelled; /* that differs from the text as saved */
	const char *misread; /* if the tool cannot get its definitions from the text as saved, why */
	const char *also_read; /* the path of another file that its metrics rest on, or NULL */
	void *parsed; /* the format's own */
	struct metric_file file;
	GPtrArray *metrics;
	GPtrArray *notes; /* "PATH:LINE: ...", where the real tool would misread the file */
	GStringChunk *strings;
};

/*
 * Takes @text. A file that holds no definitions is an error, unless it was @found_in_folder:
 * then the result is NULL and @error stays clear.
 */
struct mapping *mapping_parse(const char *path, GString *text, bool found_in_folder,
			      GError **error);
struct mapping *mapping_load(const char *path, bool found_in_folder, GError **error);
/* Of texts that read NAME=EXPRESSION. It has no path. */
struct mapping *mapping_of_formulas(const GPtrArray *formulas, GError **error);
void mapping_free(struct mapping *mapping);

/*
 * Fills in its metrics anew. @peers is as for a format's interpret(). After an error it has none.
 */
bool mapping_interpret(struct mapping *mapping, const struct scope *scope, const GPtrArray *peers,
		       GError **error);

/* The absolute path of the folder that holds it; the caller frees it. */
char *mapping_folder(const struct mapping *mapping);
/* The CPU that its folder's name stands for, or its path in its format's way; or NULL. */
const struct pmu *mapping_folder_pmu(const struct mapping *mapping);
/* The CPU that a word in the name of the file, or of up to so many @folders above it, stands for. */
const struct pmu *pmu_named_in(const char *path, unsigned int folders);
/* Whether a folder that is named for @named holds @pmu's definitions. */
bool folder_serves(const struct pmu *named, const struct pmu *pmu);

#endif
