// SPDX-License-Identifier: GPL-2.0
/* A finding as JSON, written and read back. */
#include "output/json.h"

json_t *finding_to_json(const struct finding *finding)
{
	g_autofree char *cause = finding_cause(finding);
	json_t *object = json_object();

	json_set_text(object, "tool", finding->tool);
	json_set_text(object, "metric", finding->metric);
	json_set_text(object, "pmu", finding->pmu);
	if (finding->cpus)
		json_object_set_new(object, "cpus", json_cpus(finding->cpus));
	json_set_text(object, "verdict", verdict_name(finding->verdict));
	json_set_text(object, "layer", layer_name(finding->layer));
	json_set_text(object, "file", finding->file);
	if (finding->line)
		json_object_set_new(object, "line", json_integer(finding->line));
	if (finding->witness) {
		json_set_text(object, "witness", finding->witness);
		json_object_set_new(object, "expected", json_count(finding->expected));
		json_object_set_new(object, "observed", json_count(finding->observed));
	}
	json_set_text(object, "cause", cause);
	if (finding->reasons->len > 1)
		json_object_set_new(object, "reasons", json_texts(finding->reasons));
	json_set_text(object, "fix", finding->fix);
	if (finding->counts_flops)
		json_object_set_new(object, "counts_flops", json_true());
	if (finding->aside)
		json_object_set_new(object, "aside", json_true());
	if (finding->odd_cpu)
		json_object_set_new(object, "odd_cpu", json_true());
	if (finding->regression)
		json_object_set_new(object, "regression", json_true());
	if (finding->in_baseline)
		json_object_set_new(object, "in_baseline", json_true());
	return object;
}

static void read_reasons(const json_t *object, struct finding *finding)
{
	const char *cause = json_get_text(object, "cause");
	const json_t *reason;
	size_t i;

	json_array_foreach(json_object_get(object, "reasons"), i, reason)
		finding_add_reason(finding, "%s", json_string_value(reason) ?: "");
	if (cause && !finding->reasons->len)
		finding_add_reason(finding, "%s", cause);
}

bool finding_from_json(const json_t *object, GPtrArray *findings)
{
	struct finding *finding = finding_new(json_get_text(object, "metric"),
					      json_get_text(object, "pmu"));
	const json_t *cpus = json_object_get(object, "cpus");

	g_ptr_array_add(findings, finding);
	finding->tool = g_strdup(json_get_text(object, "tool"));
	finding->cpus = cpus ? g_new0(struct cpuset, 1) : NULL;
	finding->file = g_strdup(json_get_text(object, "file"));
	finding->line = json_integer_value(json_object_get(object, "line"));
	finding->witness = g_strdup(json_get_text(object, "witness"));
	finding->expected = json_number_value(json_object_get(object, "expected"));
	finding->observed = json_number_value(json_object_get(object, "observed"));
	read_reasons(object, finding);
	finding->fix = g_strdup(json_get_text(object, "fix"));
	finding->counts_flops = json_is_true(json_object_get(object, "counts_flops"));
	finding->aside = json_is_true(json_object_get(object, "aside"));
	finding->odd_cpu = json_is_true(json_object_get(object, "odd_cpu"));
	finding->in_baseline = json_is_true(json_object_get(object, "in_baseline"));
	return finding->metric && finding->pmu && (!cpus || json_get_cpus(cpus, finding->cpus)) &&
	       verdict_parse(json_get_text(object, "verdict"), &finding->verdict) &&
	       layer_parse(json_get_text(object, "layer"), &finding->layer);
}
