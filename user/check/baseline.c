// SPDX-License-Identifier: GPL-2.0
/* Tells the findings that a baseline already has from new ones. */
#include "check/steps.h"

/* Lines move and files get renamed, so neither is part of a finding's identity. */
static char *identity_of(const struct finding *finding, const char *group)
{
	/* A faulty counter need not be faulty by the same amount each time. */
	const double observed = finding->verdict == VERDICT_MISCOUNTS ? 0 : finding->observed;
	g_autofree char *text = g_strdup_printf("%s\n%s\n%s\n%d\n%d\n%s\n%g", group ?: "",
						finding->pmu, finding->metric, finding->verdict,
						finding->layer, finding->witness ?: "", observed);

	return g_ascii_strdown(text, -1);
}

static void add_known(GHashTable *known, const struct finding *finding, const char *group)
{
	char *identity = identity_of(finding, group);
	const struct cpuset *earlier = g_hash_table_lookup(known, identity);
	struct cpuset *cpus = g_new0(struct cpuset, 1);

	if (earlier)
		*cpus = *earlier;
	if (finding->cpus)
		cpuset_join(cpus, finding->cpus);
	g_hash_table_replace(known, identity, cpus);
}

void baseline_mark(const GPtrArray *baseline, const GPtrArray *findings)
{
	g_autoptr(GHashTable)
		known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
	struct finding *finding;

	/*
	 * A saved finding does not say whether its file's name is a group's, so both are entered.
	 */
	for_each_item(finding, baseline) {
		g_autofree char *name = g_path_get_basename(finding->file ?: "");

		add_known(known, finding, NULL);
		add_known(known, finding, name);
	}
	for_each_item(finding, findings) {
		g_autofree char *identity = identity_of(finding, finding->group);
		const struct cpuset *cpus = g_hash_table_lookup(known, identity);
		struct cpuset fresh = {};

		if (cpus && finding->cpus && finding->verdict == VERDICT_MISCOUNTS) {
			fresh = *finding->cpus;
			cpuset_remove(&fresh, cpus);
		}
		finding->in_baseline = cpus && !cpuset_count(&fresh) &&
				       finding->verdict != VERDICT_OK && !finding->regression;
	}
}
