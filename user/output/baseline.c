// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "model/metric.h"
#include "output/saved.h"

/* Lines move and tables get renamed, but a LIKWID group's name is part of what a metric is. */
static char *identity_of(const struct finding *finding)
{
	g_autofree char *group = g_path_get_basename(finding->file ?: "");
	g_autofree char *text = g_strdup_printf(
		"%s\n%s\n%s\n%d\n%d\n%s\n%g", g_str_has_suffix(group, ".txt") ? group : "",
		finding->pmu, finding->metric, finding->verdict, finding->layer,
		finding->witness ?: "",
		/* A faulty counter need not be faulty by the same amount each time. */
		finding->verdict == VERDICT_MISCOUNTS ? 0 : finding->observed);

	return g_ascii_strdown(text, -1);
}

void saved_mark_known(const struct saved *baseline, const GPtrArray *findings)
{
	g_autoptr(GHashTable)
		known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
	struct finding *finding;

	for_each_item(finding, baseline->findings) {
		char *identity = identity_of(finding);
		struct cpuset *cpus = g_new0(struct cpuset, 1);
		const struct cpuset *earlier = g_hash_table_lookup(known, identity);

		if (earlier)
			*cpus = *earlier;
		if (finding->cpus)
			cpuset_join(cpus, finding->cpus);
		g_hash_table_replace(known, identity, cpus);
	}
	for_each_item(finding, findings) {
		g_autofree char *identity = identity_of(finding);
		const struct cpuset *cpus = g_hash_table_lookup(known, identity);
		struct cpuset fresh = { 0 };

		if (cpus && finding->cpus && finding->verdict == VERDICT_MISCOUNTS) {
			fresh = *finding->cpus;
			cpuset_remove(&fresh, cpus);
		}
		finding->in_baseline = cpus && !cpuset_count(&fresh) &&
				       finding->verdict != VERDICT_OK;
	}
}
