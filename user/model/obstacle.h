/* SPDX-License-Identifier: GPL-2.0 */
/* Something that keeps a count from being made, and what the user can do about it. */
#ifndef FPMSR_MODEL_OBSTACLE_H
#define FPMSR_MODEL_OBSTACLE_H

#include "util/base.h"

enum obstacle_kind {
	OBSTACLE_NONE,
	OBSTACLE_COUNTING, /* a count failed, for a cause that has no kind of its own */
	OBSTACLE_NO_PMU,
	OBSTACLE_OTHER_TOOL, /* another tool has programmed the counters directly */
	OBSTACLE_CPU_HELD, /* another task leaves no time on this CPU */
	OBSTACLE_NO_TABLE,
	OBSTACLE_NO_EVENTS,
	OBSTACLE_HYPERVISOR,
	OBSTACLE_MODULE,
	OBSTACLE_LOCKDOWN,
	OBSTACLE_PARANOID,
	OBSTACLE_LIBPFM4,
	OBSTACLE_PAPI,
	OBSTACLE_TOOL_FAILED, /* it is broken, or hangs */
	OBSTACLE_TOOL_UNFIT, /* it is not installed, or does not know this CPU */
};

/* It holds no pointer, so that PAPI's process can fill it in. Zeroed memory is no obstacle. */
struct obstacle {
	enum obstacle_kind kind;
	char problem[512];
	char advice[512]; /* may be empty */
};

/* @advice may be NULL. */
void obstacle_set(struct obstacle *obstacle, enum obstacle_kind kind, const char *advice,
		  const char *format, ...) __printf(4, 5);
void obstacle_vset(struct obstacle *obstacle, enum obstacle_kind kind, const char *advice,
		   const char *format, va_list args) __printf(4, 0);
bool obstacle_equal(const struct obstacle *a, const struct obstacle *b);
/* "problem: advice", or NULL if there is no obstacle. The caller frees it. */
char *obstacle_format(const struct obstacle *obstacle);
/* The "topic" that the JSON of the info command gives it. */
const char *obstacle_topic(const struct obstacle *obstacle);

#endif
