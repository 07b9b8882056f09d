// SPDX-License-Identifier: GPL-2.0
/* Finds what sets odd hosts apart, and what changed between two runs of one host. */
#include "fleet/fleet.h"

#define MAX_VALUES_SHOWN 4

/* The values of one trait among a group's hosts, worked out once. */
static GPtrArray *values_of(struct host_group *group, size_t trait)
{
	const struct host_run *run;

	if (!group->values[trait]) {
		g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);

		group->values[trait] = g_ptr_array_new();
		for_each_item(run, group->hosts)
			if (g_hash_table_add(seen, (char *)run->traits[trait]))
				g_ptr_array_add(group->values[trait], (char *)run->traits[trait]);
	}
	return group->values[trait];
}

static json_t *join_values(const GPtrArray *values)
{
	g_autoptr(GString) text = g_string_new(NULL);

	for (guint i = 0; i < MIN(values->len, MAX_VALUES_SHOWN + 1); i++)
		append_part(text, ", ", "%s",
			    i < MAX_VALUES_SHOWN ? (char *)values->pdata[i] : "...");
	return json_text(text->str);
}

json_t *fleet_differences(struct host_group *odd, struct host_group *usual)
{
	json_t *differences = json_array();

	for (size_t trait = 0; trait < TRAIT_COUNT; trait++) {
		GPtrArray *ours = values_of(odd, trait), *theirs = values_of(usual, trait);
		bool apart = true;
		const char *value;

		for_each_item(value, ours)
			apart &= !g_ptr_array_find(theirs, value, NULL);
		if (apart)
			json_array_append_new(differences,
					      json_pack("{ss so so}", "trait", trait_names[trait],
							"odd", join_values(ours), "usual",
							join_values(theirs)));
	}
	return differences;
}

/* Each tool that has no definitions gets a finding of the same name. The caller frees it. */
static char *name_of(const struct finding *finding)
{
	return finding->tool && !finding->file ?
		       g_strdup_printf("%s (%s)", finding->metric, finding->tool) :
		       g_strdup(finding->metric);
}

/* A run lists nothing that it left out, and no sound raw event beside a tool's metrics. */
static bool would_list(const struct outcome *other, const struct finding *finding)
{
	const unsigned int topic = finding_topic(finding);

	return other->answers.in_full & BIT(topic) &&
	       (topic != TOPIC_COUNTERS || !verdict_passes(finding->verdict));
}

/* Each metric -> all that an outcome says of it on the CPUs that @other has too. */
static json_t *summarise(const struct outcome *outcome, const struct outcome *other)
{
	g_autoptr(GHashTable)
		other_metrics = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	json_t *summary = json_object();
	const struct finding *finding;

	for_each_item(finding, other->findings)
		g_hash_table_add(other_metrics, name_of(finding));
	for_each_item(finding, outcome->findings) {
		g_autofree char *name = name_of(finding);
		g_autoptr(GString) text = g_string_new(json_get_text(summary, name));
		struct cpuset common = other->cpus;
		g_autofree char *cpus = NULL;

		if (finding->cpus) {
			cpuset_keep(&common, finding->cpus);
			cpus = cpuset_format(&common);
		}
		if ((cpus && !*cpus) ||
		    (!g_hash_table_contains(other_metrics, name) && !would_list(other, finding)))
			continue;
		append_part(text, "; ", "%s", verdict_name(finding->verdict));
		if (finding->layer)
			g_string_append_printf(text, " (%s)", layer_name(finding->layer));
		if (cpus)
			g_string_append_printf(text, " on CPU %s", cpus);
		if (finding->witness)
			g_string_append_printf(text, ", %s adds %g", finding->witness,
					       finding->observed);
		json_set_text(summary, name, text->str);
	}
	return summary;
}

static void change_free(void *data)
{
	struct change *change = data;

	g_free(change->what);
	g_free(change->before);
	g_free(change->after);
	g_free(change);
}

static void add_change(GPtrArray *changes, const char *host, const char *what, const char *before,
		       const char *after)
{
	struct change *change;

	if (!g_strcmp0(before, after))
		return;
	change = g_new(struct change, 1);
	*change = (struct change){ host, g_strdup(what), g_strdup(before ?: "not judged"),
				   g_strdup(after ?: "not judged") };
	g_ptr_array_add(changes, change);
}

static void compare_runs(GPtrArray *changes, const struct host_run *before,
			 const struct host_run *after)
{
	g_autoptr(json_t) old = NULL, new = NULL;
	const json_t *text;
	const char *metric;

	for (size_t i = 0; i < TRAIT_COUNT; i++)
		add_change(changes, after->name, trait_names[i], before->traits[i],
			   after->traits[i]);
	if (before->outcome == after->outcome)
		return;
	old = summarise(before->outcome, after->outcome);
	new = summarise(after->outcome, before->outcome);
	json_object_foreach(new, metric, text)
		add_change(changes, after->name, metric, json_get_text(old, metric),
			   json_string_value(text));
	json_object_foreach(old, metric, text)
		if (!json_object_get(new, metric))
			add_change(changes, after->name, metric, json_string_value(text), NULL);
}

GPtrArray *fleet_changes(const struct fleet *fleet)
{
	GPtrArray *changes = g_ptr_array_new_with_free_func(change_free);
	const struct host_run *run;

	for_each_item(run, fleet->runs)
		if (run->earlier)
			compare_runs(changes, run->earlier, run);
	return changes;
}

char *host_not_checked(const void *last_run, __maybe_unused const void *data)
{
	const struct cpuset *cpus = &((const struct host_run *)last_run)->combined->not_checked;

	return cpuset_next(cpus, 0) < 0 ? NULL : cpuset_format(cpus);
}
