/* SPDX-License-Identifier: GPL-2.0 */
/* What the readers of all formats share. */
#ifndef FPMSR_FORMATS_READER_H
#define FPMSR_FORMATS_READER_H

#include "formats/mapping.h"

/* A stretch of a mapping's text. */
struct span {
	size_t offset, length;
};

struct line {
	struct span span; /* without its newline */
	unsigned int number;
};

/* Steps through the text; start with a zeroed @line. */
bool next_line(const GString *text, struct line *line);

/* What follows the first line of @text that begins with the word @keyword, in any case; or NULL. */
const char *find_keyword(const char *text, const char *keyword);

/* normalise.c: leaves the format NULL if there is none for the text. */
bool mapping_normalise(struct mapping *mapping, GError **error);

/* Text that lives as long as @mapping. */
const char *mapping_printf(struct mapping *mapping, const char *format, ...) __printf(2, 3);
const char *mapping_copy(struct mapping *mapping, struct span span);

void mapping_note(struct mapping *mapping, unsigned int line, const char *format, ...)
	__printf(3, 4);

/* A new metric of @mapping; NULL past MAX_METRICS. */
struct metric *mapping_add_metric(struct mapping *mapping, const char *name, unsigned int line,
				  const struct pmu *pmu, const void *origin);

/* The PMUs that a file is read for. Its folder names one, unless @scope does. */
struct folder_targets {
	size_t count;
	const struct pmu *pmus[MAX_TARGETS];
	/* Where nothing names a CPU, the one PMU is NULL and these are set. */
	const char *folder;
	const char *unknown; /* the reason for no verdict */
};

struct folder_targets mapping_targets(struct mapping *mapping, const struct scope *scope);

/* Sets @metric's crowding if its tool needs more general counters for it than are @free. */
void mapping_check_room(struct mapping *mapping, struct metric *metric, unsigned int needed,
			unsigned int free);

/* Adds to what is said of @metric whatever its verdict. */
void mapping_remark(struct mapping *mapping, struct metric *metric, const char *text);

/* The budget of a tool that counts in turns what does not fit. */
unsigned int any_number_of_counters(const struct pmu *pmu);
/* A new metric for one of @targets. Where that is no PMU, it is already settled as not measured. */
struct metric *mapping_add_for_target(struct mapping *mapping, const struct folder_targets *targets,
				      size_t target, const char *name, unsigned int line,
				      const void *origin);

#endif
