// SPDX-License-Identifier: GPL-2.0
/* Groups the hosts by their type of CPU and then by their findings, with the odd ones first. */
#include <string.h>

#include "cpu/pmu.h"
#include "fleet/fleet.h"

static void group_free(void *data)
{
	struct host_group *group = data;

	for (size_t i = 0; i < TRAIT_COUNT; i++)
		g_clear_pointer(&group->values[i], g_ptr_array_unref);
	g_clear_pointer(&group->claims, g_hash_table_unref);
	g_ptr_array_unref(group->outcomes);
	g_ptr_array_unref(group->hosts);
	g_free(group);
}

void cpu_type_free(void *data)
{
	struct cpu_type *type = data;

	g_ptr_array_unref(type->groups);
	g_free(type->title);
	g_free(type);
}

GPtrArray *host_names(const GPtrArray *hosts)
{
	GPtrArray *names = g_ptr_array_new();
	const struct host_run *run;

	for_each_item(run, hosts)
		g_ptr_array_add(names, (char *)run->name);
	return names;
}

static int by_text(const void *left, const void *right)
{
	return strcmp(*(char *const *)left, *(char *const *)right);
}

/* The keys of @set, sorted. */
static char *join_keys(GHashTable *set, const char *separator)
{
	guint count;
	g_autofree char **keys = (char **)g_hash_table_get_keys_as_array(set, &count);

	qsort(keys, count, sizeof(*keys), by_text);
	return g_strjoinv(separator, keys);
}

/* Its kinds of core, each with its CPUs. */
static GHashTable *cores_of(const struct outcome *outcome)
{
	GHashTable *cores = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
	const struct finding *finding;

	for_each_item(finding, outcome->findings) {
		if (!g_hash_table_contains(cores, finding->pmu))
			g_hash_table_insert(cores, finding->pmu, g_new0(struct cpuset, 1));
		if (finding->cpus)
			cpuset_join(g_hash_table_lookup(cores, finding->pmu), finding->cpus);
	}
	return cores;
}

static char *title_of(const char *cores)
{
	g_auto(GStrv) names = g_strsplit(cores, "\n", -1);
	GString *title = g_string_new(NULL);

	for (char **name = names; *name; name++)
		append_part(title, " and ", "%s",
			    pmu_by_name(*name) ? pmu_by_name(*name)->title : *name);
	return g_string_free(title, false);
}

/* What a finding says, without what differs between sound hosts: paths, lines and the number of CPUs. */
static char *claim_of(const struct finding *finding, GHashTable *cores)
{
	const bool everywhere = !finding->cpus ||
				!memcmp(finding->cpus, g_hash_table_lookup(cores, finding->pmu),
					sizeof(struct cpuset));
	const bool sound = verdict_passes(finding->verdict) ||
			   finding->verdict == VERDICT_UNAVAILABLE;
	g_autofree char *cpus = everywhere || sound ? NULL : cpuset_format(finding->cpus);
	g_autofree char *cause = sound ? NULL : finding_cause(finding);

	return g_strjoin("\n", finding->pmu, finding->metric, verdict_name(finding->verdict),
			 layer_name(finding->layer) ?: "", finding->in_baseline ? "known" : "",
			 cpus ?: "", cause ?: "", NULL);
}

static GHashTable *claims_of(const struct outcome *outcome, GHashTable *cores)
{
	GHashTable *claims = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	const struct finding *finding;

	for_each_item(finding, outcome->findings)
		g_hash_table_add(claims, claim_of(finding, cores));
	return claims;
}

GPtrArray *group_own_findings(const struct host_group *group, const struct host_group *usual)
{
	g_autoptr(GHashTable) cores = cores_of(group_outcome(group));
	GPtrArray *own = g_ptr_array_new();
	struct finding *finding;

	for_each_item(finding, group_outcome(group)->findings) {
		g_autofree char *claim = claim_of(finding, cores);

		if (!g_hash_table_contains(usual->claims, claim))
			g_ptr_array_add(own, finding);
	}
	return own;
}

static struct host_group *group_new(const struct outcome *outcome)
{
	struct host_group *group = g_new(struct host_group, 1);
	const struct finding *finding;

	*group = (struct host_group){ g_ptr_array_new(), g_ptr_array_new() };
	for_each_item(finding, outcome->findings) {
		group->faults += !verdict_passes(finding->verdict) &&
				 finding->verdict != VERDICT_UNAVAILABLE;
		group->has_odd_cpu |= finding->odd_cpu;
	}
	return group;
}

struct sorter {
	struct fleet *fleet;
	GHashTable *types, *groups; /* by what their members share */
};

static struct cpu_type *find_type(const struct sorter *sorter, GHashTable *cores)
{
	g_autofree char *key = join_keys(cores, "\n");
	struct cpu_type *type = g_hash_table_lookup(sorter->types, key);

	if (type)
		return type;
	type = g_new(struct cpu_type, 1);
	*type = (struct cpu_type){ *key ? title_of(key) : g_strdup("Unknown CPU"),
				   g_ptr_array_new_with_free_func(group_free) };
	g_ptr_array_add(sorter->fleet->types, type);
	g_hash_table_insert(sorter->types, g_steal_pointer(&key), type);
	return type;
}

static void place(const struct sorter *sorter, struct outcome *outcome)
{
	const struct answers *answers = &outcome->answers;
	g_autoptr(GHashTable) cores = cores_of(outcome), claims = claims_of(outcome, cores);
	g_autofree char *all = join_keys(claims, "\t");
	g_autofree char *key = g_strdup_printf("%s %u %u %u %u %u %s", answers->source,
					       answers->backends, answers->counters,
					       answers->tools[0], answers->tools[1],
					       answers->tools[2], all);

	outcome->group = g_hash_table_lookup(sorter->groups, key);
	if (!outcome->group) {
		outcome->group = group_new(outcome);
		g_ptr_array_add(find_type(sorter, cores)->groups, outcome->group);
		g_hash_table_insert(sorter->groups, g_steal_pointer(&key), outcome->group);
	}
	g_ptr_array_add(outcome->group->outcomes, outcome);
}

static void group_hosts(struct fleet *fleet)
{
	g_autoptr(GHashTable) types = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autoptr(GHashTable) groups = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	struct host_run *run;

	for_each_item(run, fleet->hosts) {
		if (!run->combined->group)
			place(&(struct sorter){ fleet, types, groups }, run->combined);
		g_ptr_array_add(run->combined->hosts, run);
		g_ptr_array_add(run->combined->group->hosts, run);
	}
}

static int compare_oddness(const void *left, const void *right)
{
	const struct host_group *a = *(struct host_group *const *)left,
				*b = *(struct host_group *const *)right;

	return b->has_odd_cpu - a->has_odd_cpu		       ?:
		       (int)a->hosts->len - (int)b->hosts->len ?:
								 (int)b->faults - (int)a->faults;
}

/* Within an outcome, what is wrong comes first, a wrong count before a wrong table. */
static int urgency(const struct finding *finding)
{
	return finding->verdict == VERDICT_MISCOUNTS ? 0 : verdict_passes(finding->verdict) ? 2 : 1;
}

static void list_findings(struct fleet *fleet, const struct outcome *outcome)
{
	const struct finding *finding;
	const struct host_run *run;

	for (int rank = 0; rank <= 2; rank++) {
		for_each_item(finding, outcome->findings) {
			struct shared_finding *shared =
				urgency(finding) == rank ?
					g_hash_table_lookup(fleet->known_findings, finding) :
					NULL;

			/* A run may hold one finding twice. */
			if (!shared || shared->last_outcome == outcome)
				continue;
			if (!shared->last_outcome) {
				g_ptr_array_add(fleet->shared, shared);
				g_ptr_array_add(fleet->findings, shared->finding);
			}
			shared->last_outcome = outcome;
			for_each_item(run, outcome->hosts)
				g_ptr_array_add(shared->hosts, (char *)run->name);
		}
	}
}

static void list_groups(struct fleet *fleet, bool usual)
{
	const struct host_group *group;
	const struct outcome *outcome;
	const struct cpu_type *type;

	for_each_item(type, fleet->types)
		for_each_item(group, type->groups)
			if ((group == usual_group(type)) == usual)
				for_each_item(outcome, group->outcomes)
					list_findings(fleet, outcome);
}

void fleet_settle(struct fleet *fleet, unsigned int fail_on)
{
	const struct cpu_type *type;

	fleet->fail_on = fail_on;
	fleet_combine(fleet);
	group_hosts(fleet);
	for_each_item(type, fleet->types) {
		g_autoptr(GHashTable) cores = NULL;

		g_ptr_array_sort(type->groups, compare_oddness);
		cores = cores_of(group_outcome(usual_group(type)));
		usual_group(type)->claims = claims_of(group_outcome(usual_group(type)), cores);
	}
	list_groups(fleet, false);
	list_groups(fleet, true);
	fleet->status = fleet->damaged->len ?
				STATUS_BAD_INPUT :
				findings_summarise(fleet->findings, fail_on, true).status;
}
