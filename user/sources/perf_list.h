/* SPDX-License-Identifier: GPL-2.0 */
/* Reads what "perf list" prints into the objects of perf's own event files. */
#ifndef FPMSR_SOURCES_PERF_LIST_H
#define FPMSR_SOURCES_PERF_LIST_H

#include "util/json.h"

/* From "perf list -j"; NULL if @text is not that. */
json_t *perf_list_from_json(const GString *text);
/* From "perf list --details". */
json_t *perf_list_from_details(const GString *text);
/* perf_select.c: an array of the FP events among @entries, the metrics that read them, and all that those are built on. */
json_t *perf_list_keep_fp(const json_t *entries);

#endif
