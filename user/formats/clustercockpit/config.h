/* SPDX-License-Identifier: GPL-2.0 */
/* The configuration of ClusterCockpit's LIKWID collector: event sets, and metrics over them. */
#ifndef FPMSR_FORMATS_CLUSTERCOCKPIT_CONFIG_H
#define FPMSR_FORMATS_CLUSTERCOCKPIT_CONFIG_H

#include "formats/likwid/likwid.h"
#include "util/json.h"

struct cockpit_metric {
	const char *name, *calc, *unit;
	unsigned int line;
	bool published;
	const struct likwid_set *set; /* NULL for a global metric, which is built on the others */
	bool reads_fp;
};

struct cockpit_config {
	json_t *document; /* it owns the strings */
	GPtrArray *sets, *entries, *metrics;
	GHashTable *by_name; /* the metrics of the sets */
};

bool cockpit_parse(struct mapping *mapping, GError **error);
void cockpit_free(void *parsed);

#endif
