// SPDX-License-Identifier: GPL-2.0
#include "check/check.h"

static bool has_fix(const GPtrArray *mappings)
{
	const struct mapping *mapping;
	const struct metric *metric;

	for_each_item(mapping, mappings)
		for_each_item(metric, mapping->metrics)
			if (metric->fix)
				return true;
	return false;
}

static void free_sample(void *matrix)
{
	if (matrix)
		matrix_free(matrix);
}

/* One sound CPU of each type is enough, since a fix is about the table. */
static GPtrArray *sample_matrices(const struct check *check)
{
	const struct machine *machine = &check->machine;
	GPtrArray *sample = g_ptr_array_new_with_free_func(free_sample);
	const struct finding *finding;
	struct cpuset faulty = { 0 };

	for_each_item(finding, check->result->findings)
		if (finding->verdict == VERDICT_MISCOUNTS)
			cpuset_join(&faulty, finding->cpus);
	g_ptr_array_set_size(sample, (gint)machine->cpu_count);
	for (size_t i = 0; i < machine->target_count; i++) {
		const int context = machine_pick_cpu(machine, machine->targets[i].pmu, &faulty);

		if (context >= 0)
			sample->pdata[context] = matrix_copy(machine->matrices->pdata[context]);
	}
	return sample;
}

static GPtrArray *judge_mended(struct check *check, const GPtrArray *mended,
			       const struct scope *scope)
{
	g_autoptr(GPtrArray) sample = sample_matrices(check);
	g_autoptr(GArray) requests = requests_new();
	GPtrArray *findings = findings_new();
	struct mapping *mapping;

	if (!mappings_interpret(mended, scope, NULL))
		return findings;
	for_each_item(mapping, mended)
		requests_add_metrics(requests, mapping);
	measure_events(&check->machine, sample, requests);
	for_each_item(mapping, mended)
		check_judge_mapping(check, mapping, sample, findings);
	return findings;
}

/* Why @metric's fix does not hold, or NULL. */
static const char *objection(const struct metric *metric, const struct mapping *mapping,
			     const GPtrArray *findings)
{
	const char *why = "no sound CPU is there to try it on";
	const struct finding *finding;

	for_each_item(finding, findings) {
		if (finding->subject->pmu != metric->pmu ||
		    !same_name(finding->metric, metric->name) ||
		    g_strcmp0(finding->file, mapping->path))
			continue;
		if (!verdict_passes(finding->verdict))
			return finding->reasons->pdata[0];
		why = NULL;
	}
	return why;
}

static void withdraw(const struct check *check, struct metric *metric, const char *why)
{
	struct finding *finding;

	metric->wants_fix = false;
	for_each_item(finding, check->result->findings)
		if (finding->subject == metric && finding_takes_fix(finding))
			finding_add_reason(
				finding,
				"a fix by the documents is not offered, as it was not borne out here (%s)",
				why);
}

void check_verify_fixes(struct check *check)
{
	g_autoptr(GPtrArray) names = g_ptr_array_new();
	g_autoptr(GPtrArray) mended = mappings_new();
	g_autoptr(GPtrArray) findings = NULL;
	struct scope scope = check->scope;
	const struct mapping *mapping;
	struct metric *metric;
	bool withdrawn = false;

	mappings_mend(check->mappings);
	if (!has_fix(check->mappings))
		return;
	for_each_item(mapping, check->mappings) {
		struct mapping *copy = mapping_parse(mapping->path, mapping_render(mapping), false,
						     NULL);

		if (copy)
			g_ptr_array_add(mended, copy);
		for_each_item(metric, mapping->metrics)
			if (metric->fix)
				g_ptr_array_add(names, (char *)metric->name);
	}
	scope.metrics = names;
	findings = judge_mended(check, mended, &scope);
	for_each_item(mapping, check->mappings) {
		for_each_item(metric, mapping->metrics) {
			const char *why = metric->fix && metric->wants_fix ?
						  objection(metric, mapping, findings) :
						  NULL;

			if (why)
				withdraw(check, metric, why);
			withdrawn |= !!why;
		}
	}
	if (withdrawn)
		mappings_mend(check->mappings);
	if (check->papi_mapping && !check->papi.facts->counts && has_fix(check->mappings))
		result_note(check->result,
			    "fixes were measured on their events, but not through PAPI");
}
