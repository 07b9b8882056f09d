/* SPDX-License-Identifier: GPL-2.0 */
/* A tool whose definitions are judged: where it keeps them, and how to count through it. */
#ifndef FPMSR_SOURCES_SOURCE_H
#define FPMSR_SOURCES_SOURCE_H

#include "machine/machine.h"
#include "model/result.h"
#include "sources/inquiry.h"

#define SOURCE_COUNT 3
#define ALL_SOURCES (BIT(SOURCE_COUNT) - 1)

/* What a source has to work with. */
struct environment {
	struct machine *machine; /* NULL unless the check is live */
	const char *papi_library; /* NULL: the one that the user's programs get */
	const struct scope *scope;
	struct result *result; /* takes notes and tools */
	/* A bit for each source. */
	unsigned int installed; /* whose installed definitions are judged */
	unsigned int expected; /* that were asked for, and so are reported even if they are absent */
	struct inquiry inquiries[SOURCE_COUNT];
};

/* Each function is optional. */
struct source {
	const struct format *format;
	/* For an audit: adds the paths of its installed files and folders. */
	void (*find)(GPtrArray *paths);

	/*
	 * For a live check: gets ready to count those of @mappings that are in its format. With a
	 * @tool, it first adds the definitions that the user's programs would get, and describes it.
	 */
	bool (*start)(const struct environment *environment, GPtrArray *mappings, struct tool *tool,
		      GError **error);

	/* The same for a tool that is a @program in PATH, and is asked in the background. */
	const char *program;
	inquiry_question *ask;
	/* @answer is NULL if there was none. Without a @tool, it is only for @mappings' sake. */
	void (*take_answer)(const struct environment *environment, const json_t *answer,
			    GPtrArray *mappings, struct tool *tool);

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

	/* Fills in how to count @metric on @recipe's CPUs, or its fix if @mended. False if there is no way. */
	bool (*recipe)(const struct environment *environment, const struct metric *metric,
		       bool mended, struct recipe *recipe);
	bool pins_program; /* its recipe's command does so by itself */
	bool takes_raw_codes; /* its recipes are for the solver's own formulas */
	const char *how_to_mend; /* for its installed definitions */
};

extern const struct source papi_source, likwid_source, perf_source;
extern const struct source *const all_sources[SOURCE_COUNT];

/* The source that reads @mapping's format; one with no functions if there is none. */
const struct source *source_of(const struct mapping *mapping);
const struct source *source_named(const char *tool);
/* Its bit in a set of sources; 0 for none. */
unsigned int source_bit(const struct source *source);
/* Those that could have a metric of that name. */
unsigned int sources_defining(const char *name);

/* find() of every source. The caller frees the array of paths. */
GPtrArray *sources_find(void);
/* Starts the inquiries, and then each source. */
bool sources_start(struct environment *environment, GPtrArray *mappings, GError **error);
/* Whether an inquiry is under way. */
bool sources_pending(const struct environment *environment);
/* Waits for one inquiry, and takes its answer. False if none was under way. */
bool sources_collect_next(struct environment *environment, GPtrArray *mappings);
/* The same for all of them. */
void sources_collect(struct environment *environment, GPtrArray *mappings);
void sources_cancel(struct environment *environment);

#endif
