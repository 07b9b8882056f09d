/* SPDX-License-Identifier: GPL-2.0 */
/* A file of definitions in any of the three formats, and the metrics that it yields. */
#ifndef FPMSR_FORMATS_MAPPING_H
#define FPMSR_FORMATS_MAPPING_H

#include "formats/format.h"
#include "util/file.h"

#define MAX_MAPPING_BYTES (8 * MIB)
#define MAX_LINE_BYTES 65536
#define MAX_FORMULA_DEPTH 64
#define MAX_METRICS 20000

/* A PMU to read a file for. */
struct target {
	const struct pmu *pmu;
	const char *libpfm4_name; /* the CPU line that PAPI would match; NULL: the PMU's own */
	unsigned int counters; /* those free on this machine; 0 in an audit */
};

struct scope {
	const struct target *targets; /* none: those that the file or its folder names */
	size_t target_count;
	const GPtrArray *metrics; /* none: all */
	bool live; /* the installed libpfm4 has the last word */
};

struct mapping {
	const struct format *format;
	char *path;
	GString *text; /* as the real tool can load it */
	GPtrArray *metrics;
	GPtrArray *notes; /* "PATH:LINE: ...": where the real tool would stumble */
	bool found_in_folder;
	void *parsed; /* the format's own */
	GArray *edits;
	GStringChunk *strings;
};

/*
 * Takes @text. A file that holds no definitions is an error, unless it was @found_in_folder:
 * then the result is NULL and @error stays clear.
 */
struct mapping *mapping_parse(const char *path, GString *text, bool found_in_folder,
			      GError **error);
struct mapping *mapping_load(const char *path, bool found_in_folder, GError **error);
void mapping_free(struct mapping *mapping);

/* An array that owns the mappings added to it. */
GPtrArray *mappings_new(void);

/* Fills in the metrics of each. */
bool mappings_interpret(const GPtrArray *mappings, const struct scope *scope, GError **error);

/* Sets each metric's fix anew. */
void mappings_mend(const GPtrArray *mappings);

/* The file again, with the fixes. */
GString *mapping_render(const struct mapping *mapping);

/* Whether @scope asks for @name; PAPI_ is optional. */
bool scope_wants(const struct scope *scope, const char *name);

#endif
