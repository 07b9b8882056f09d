// SPDX-License-Identifier: GPL-2.0
/* Stores what many hosts have in common only once. */
#include "fleet/fleet.h"

const char *const trait_names[TRAIT_COUNT] = { "kernel",
					       "microcode",
					       [TRAIT_LIBPFM4] = "libpfm4",
					       [TRAIT_PAPI] = "papi",
					       "model",
					       [TRAIT_CPU] = "cpu",
					       "module",
					       "hypervisor" };

static void shared_finding_free(void *data)
{
	struct shared_finding *shared = data;

	finding_free(shared->finding);
	g_ptr_array_unref(shared->hosts);
	g_free(shared);
}

static void outcome_free(void *data)
{
	struct outcome *outcome = data;

	g_ptr_array_unref(outcome->findings);
	g_ptr_array_unref(outcome->hosts);
	g_free(outcome);
}

void fleet_init(struct fleet *fleet)
{
	*fleet = (struct fleet){
		.runs = g_ptr_array_new_with_free_func(g_free),
		.damaged = g_ptr_array_new_with_free_func(g_free),
		.hosts = g_ptr_array_new(),
		.types = g_ptr_array_new_with_free_func(cpu_type_free),
		.shared = g_ptr_array_new(),
		.findings = g_ptr_array_new(),
		.known_findings = g_hash_table_new_full(finding_hash, finding_equal, NULL,
							shared_finding_free),
		.known_outcomes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
							outcome_free),
		.strings = g_string_chunk_new(BUFSIZ),
	};
}

void fleet_clear(struct fleet *fleet)
{
	g_ptr_array_unref(fleet->runs);
	g_ptr_array_unref(fleet->damaged);
	g_ptr_array_unref(fleet->hosts);
	g_ptr_array_unref(fleet->types);
	g_ptr_array_unref(fleet->shared);
	g_ptr_array_unref(fleet->findings);
	g_hash_table_unref(fleet->known_findings);
	g_hash_table_unref(fleet->known_outcomes);
	g_string_chunk_free(fleet->strings);
}

const char *fleet_keep(struct fleet *fleet, const char *text)
{
	return text ? g_string_chunk_insert_const(fleet->strings, text) : NULL;
}

/* Takes @finding. */
static struct shared_finding *share_finding(struct fleet *fleet, struct finding *finding)
{
	struct shared_finding *shared = g_hash_table_lookup(fleet->known_findings, finding);

	if (shared) {
		finding_free(finding);
		return shared;
	}
	shared = g_new(struct shared_finding, 1);
	*shared = (struct shared_finding){ finding, g_hash_table_size(fleet->known_findings),
					   .hosts = g_ptr_array_new() };
	g_hash_table_insert(fleet->known_findings, finding, shared);
	return shared;
}

static void list_cpus(struct outcome *outcome)
{
	const struct finding *finding;

	for_each_item(finding, outcome->findings) {
		if (!finding->cpus)
			continue;
		cpuset_join(&outcome->cpus, finding->cpus);
		if (outcome->answers.counters == VERDICT_OK ||
		    (finding->verdict != VERDICT_NOT_MEASURED &&
		     finding->verdict != VERDICT_UNAVAILABLE))
			cpuset_join(&outcome->measured, finding->cpus);
	}
}

struct outcome *fleet_share(struct fleet *fleet, GPtrArray *findings, const struct answers *answers,
			    const struct cpuset *not_checked)
{
	g_autofree char *unchecked = cpuset_format(not_checked);
	g_autoptr(GPtrArray) kept = g_ptr_array_new();
	g_autoptr(GString) key = g_string_new(NULL);
	struct finding *finding;
	struct outcome *outcome;

	g_string_printf(key, "%p %p %u %u %u %s", answers->source, answers->recipe,
			answers->backends, answers->in_full, answers->counters, unchecked);
	for (size_t i = 0; i < SOURCE_COUNT; i++)
		g_string_append_printf(key, " %u", answers->tools[i]);
	g_ptr_array_set_free_func(findings, NULL);
	for_each_item(finding, findings) {
		const struct shared_finding *shared = share_finding(fleet, finding);

		g_ptr_array_add(kept, shared->finding);
		g_string_append_printf(key, " %u", shared->number);
	}
	outcome = g_hash_table_lookup(fleet->known_outcomes, key->str);
	if (outcome)
		return outcome;
	outcome = g_new(struct outcome, 1);
	*outcome = (struct outcome){ g_ptr_array_ref(kept), *answers, .not_checked = *not_checked,
				     .hosts = g_ptr_array_new() };
	list_cpus(outcome);
	g_hash_table_insert(fleet->known_outcomes, g_strdup(key->str), outcome);
	return outcome;
}
