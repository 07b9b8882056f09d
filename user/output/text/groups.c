// SPDX-License-Identifier: GPL-2.0
/* Gathers findings that say the same, so that it is said once. */
#include <string.h>

#include "model/meaning.h"
#include "output/text/parts.h"

/* A function may be called only through a pointer of its own type. */
static char *call_key_of(const void *finding, const void *data)
{
	char *(*const *key_of)(const struct finding *finding) = data;

	return (*key_of)(finding);
}

GPtrArray *findings_group(const GPtrArray *findings, char *(*key_of)(const struct finding *finding))
{
	return items_group(findings, call_key_of, &key_of);
}

/* LIKWID's users know a metric by its group, and PAPI's prefix says nothing beside PAPI's name. */
static char *short_name(const struct finding *finding)
{
	const struct preset *preset = preset_find(finding->metric);

	if (finding->group)
		return g_strndup(finding->group, strcspn(finding->group, "."));
	return g_strdup(preset ? preset_short_name(preset) : finding->metric);
}

static char *pmu_of(const struct finding *finding)
{
	return g_strdup(finding->pmu);
}

static char *list_names(const GPtrArray *findings, char *(*name_of)(const struct finding *finding),
			size_t room)
{
	g_autoptr(GPtrArray) groups = findings_group(findings, name_of);
	GString *names = g_string_new(NULL);
	const GPtrArray *group;

	for_each_item(group, groups) {
		g_autofree char *name = name_of(group->pdata[0]);
		const size_t rest = group_at + 1 < groups->len ? strlen(" and 10 more") : 0;

		if (group_at && names->len + strlen(", ") + strlen(name) + rest > room) {
			g_string_append_printf(names, " and %u more", groups->len - group_at);
			break;
		}
		append_part(names, ", ", "%s", name);
	}
	return g_string_free(names, false);
}

char *metric_names(const GPtrArray *findings, size_t room)
{
	return list_names(findings, short_name, room);
}

char *pmu_names(const GPtrArray *findings, size_t room)
{
	return list_names(findings, pmu_of, room);
}

char *findings_cpus(const GPtrArray *findings)
{
	const struct finding *finding;
	struct cpuset cpus = {};

	for_each_item(finding, findings)
		if (finding->cpus)
			cpuset_join(&cpus, finding->cpus);
	return cpuset_format(&cpus);
}

bool findings_have_fix(const GPtrArray *findings)
{
	const struct finding *finding;

	for_each_item(finding, findings)
		if (finding->fix)
			return true;
	return false;
}
