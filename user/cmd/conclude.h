/* SPDX-License-Identifier: GPL-2.0 */
/* The steps that the live check and the audit share. */
#ifndef FPMSR_CMD_CONCLUDE_H
#define FPMSR_CMD_CONCLUDE_H

#include "cmd/options.h"
#include "formats/mapping.h"
#include "output/saved.h"

/* Loads --baseline, if it is given; call saved_clear() in any case. */
bool load_baseline(const struct options *options, struct saved *baseline, GError **error);

/* Refuses a --metric that none of @mappings has. */
bool check_metric_names(const struct options *options, const GPtrArray *mappings, GError **error);

/* Copies the mappings' fixes and remarks into @result. */
void collect_fixes(struct result *result, const GPtrArray *mappings);

/* Writes --fix OUT: a file for one file, else a folder laid out as the inputs are. */
bool write_fixes(const struct options *options, const GPtrArray *mappings, struct result *result,
		 GError **error);

/* With --json prints all of @result and returns true; else prints nothing. */
bool print_as_json(const struct options *options, const struct result *result);

#endif
