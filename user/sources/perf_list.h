/* SPDX-License-Identifier: GPL-2.0 */
/* Reads what "perf list" prints into the objects of perf's own event files. */
#ifndef FPMSR_SOURCES_PERF_LIST_H
#define FPMSR_SOURCES_PERF_LIST_H

#include "util/json.h"

/* An event or a metric of the list. It owns none of its texts. */
struct perf_listed {
	const char *name;
	const char *unit; /* a metric's PMU, or NULL */
	const char *encoding; /* an event's: "cpu/event=0xc7,umask=0x1/" */
	const char *expression, *threshold, *scale; /* a metric's */
};

/* Both give an array of what perf_list_keep_fp() keeps. */

/* From "perf list -j"; NULL if @text is not that. */
json_t *perf_list_from_json(const GString *text);
/* From "perf list --details". It cuts @text up. */
json_t *perf_list_from_details(GString *text);

/*
 * perf_select.c: the FP events among @all, the metrics that read them, and all that those are built
 * on. @all holds struct perf_listed, and the result points into it.
 */
GPtrArray *perf_list_keep_fp(const GArray *all);

#endif
