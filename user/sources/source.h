/* SPDX-License-Identifier: GPL-2.0 */
/* A tool whose definitions are judged: where it keeps them, and how to count through it. */
#ifndef FPMSR_SOURCES_SOURCE_H
#define FPMSR_SOURCES_SOURCE_H

#include "machine/machine.h"
#include "model/result.h"

/* What a source has to work with. */
struct environment {
	struct machine *machine; /* NULL unless the check is live */
	const char *papi_library; /* NULL: the one that the user's programs get */
	const struct scope *scope;
	struct result *result; /* takes notes */
};

/* Each function is optional. */
struct source {
	const struct format *format;
	/* For an audit: adds the paths of its installed files and folders. */
	void (*find)(GPtrArray *paths);
	/*
	 * For a live check: gets ready to count those of @mappings that are in its format.
	 * With @add_installed, it first adds the definitions that the user's programs would get.
	 */
	bool (*start)(const struct environment *environment, GPtrArray *mappings,
		      bool add_installed, GError **error);
	/* Counts @metrics of @mapping through the tool itself, into @matrices. */
	void (*read_through)(const struct environment *environment, const struct mapping *mapping,
			     const GPtrArray *metrics, const GPtrArray *matrices);
	/*
	 * For a live check: @mapping was judged with its line ends and the like put right. Fails
	 * those of @findings that the tool does not get from the file as it is saved.
	 */
	void (*judge_as_saved)(const struct environment *environment, const struct mapping *mapping,
			       const GPtrArray *findings);
	/* How to make the tool use @mended, saved at the absolute @path. The caller frees it. */
	char *(*how_to_use)(const struct environment *environment, const struct mapping *mended,
			    const char *path);
};

extern const struct source papi_source, likwid_source, perf_source;

/* The source that reads @mapping's format; one with no functions if there is none. */
const struct source *source_of(const struct mapping *mapping);
/* find() and start() of every source. The caller frees the array of paths. */
GPtrArray *sources_find(void);
bool sources_start(const struct environment *environment, GPtrArray *mappings, bool add_installed,
		   GError **error);

#endif
