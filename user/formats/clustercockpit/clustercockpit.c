// SPDX-License-Identifier: GPL-2.0
/* ClusterCockpit's collector configuration as a format: yields a metric for each FP formula. */
#include <string.h>

#include "formats/clustercockpit/config.h"
#include "formats/expr/infix.h"

#define NAME_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_"

/* A global metric names the metrics of the sets, and those name counters. */
static bool look_up(struct infix *infix, const char *name, struct value *value)
{
	const struct cockpit_config *config = infix->formula.mapping->parsed;
	const struct cockpit_metric *named = g_hash_table_lookup(config->by_name, name);
	struct infix inner = *infix;

	if (infix->data)
		return likwid_look_up(&infix->formula, infix->data, name, value);
	if (!named)
		return formula_broken(&infix->formula, "it reads %.40s, which no event set defines",
				      name);
	inner.data = (void *)named->set;
	return infix_evaluate(&inner, named->calc, value);
}

/* Adds the metrics that @global names to @parts, and returns whether any of them reads an FP event. */
static bool find_parts(const struct cockpit_config *config, const struct cockpit_metric *global,
		       GHashTable *parts)
{
	bool reads_fp = false;

	for (const char *at = global->calc; *(at += strcspn(at, NAME_CHARACTERS));) {
		g_autofree char *name = g_strndup(at, strspn(at, NAME_CHARACTERS));
		struct cockpit_metric *named = g_hash_table_lookup(config->by_name, name);

		if (named) {
			g_hash_table_add(parts, named);
			reads_fp |= named->reads_fp;
		}
		at += strlen(name);
	}
	return reads_fp;
}

static void add_metric(struct mapping *mapping, const struct folder_targets *targets,
		       const struct cockpit_metric *source, bool is_part)
{
	const struct claim claim =
		claim_read(source->name, source->unit,
			   &(struct conventions){ .partial = is_part && !source->published });

	for (size_t i = 0; i < targets->count && (claim.firm || source->reads_fp); i++) {
		struct metric *metric = mapping_add_for_target(mapping, targets, i, source->name,
							       source->line, source);
		struct infix infix = { { mapping, metric,
					 .takes_context = claim_takes_context(&claim) },
				       look_up,
				       (void *)source->set };
		struct value value;

		if (metric && metric->pmu)
			claim_apply(&infix.formula, &claim,
				    infix_evaluate(&infix, source->calc, &value) ? &value : NULL,
				    whole(1));
	}
}

static bool cockpit_interpret(struct mapping *mapping, const struct scope *scope,
			      __maybe_unused const GPtrArray *peers, __maybe_unused GError **error)
{
	const struct folder_targets targets = mapping_targets(mapping, scope);
	g_autoptr(GHashTable) parts = g_hash_table_new(NULL, NULL);
	const struct cockpit_config *config = mapping->parsed;
	struct cockpit_metric *metric;

	/* The global metrics come last. */
	for_each_item(metric, config->metrics)
		metric->reads_fp = metric->set ? likwid_reads_fp(metric->set, metric->calc) :
						 find_parts(config, metric, parts);
	for_each_item(metric, config->metrics)
		add_metric(mapping, &targets, metric, g_hash_table_contains(parts, metric));
	return true;
}

static enum match cockpit_probe(const char *text)
{
	return text[strspn(text, " \t\r\n")] == '{' && strstr(text, "\"eventsets\"") ?
		       MATCH_CERTAIN :
		       MATCH_NONE;
}

static const char *cockpit_hint(const char *text)
{
	return strstr(text, "\"eventsets\"") ?
		       "ClusterCockpit's is one JSON object, with \"eventsets\" at the top or under \"likwid\"" :
		       NULL;
}

/* Sites name the file for its kind of node, as in collectors.rome.json. */
static const struct pmu *pmu_of_path(const char *path)
{
	return pmu_named_in(path, 1);
}

static const struct grammar cockpit_grammar = {
	.levels = (const char *const[]){ "+-", "*/%", NULL },
	.name_marks = "_",
};

const struct format clustercockpit_format = {
	.name = "ClusterCockpit",
	.tool = "clustercockpit",
	.dialect = DIALECT_LIKWID,
	.grammar = &cockpit_grammar,
	.folder_names_cpu = true,
	.may_bypass_perf = true,
	.probe = cockpit_probe,
	.hint = cockpit_hint,
	.pmu_of_path = pmu_of_path,
	.counter_budget = any_number_of_counters,
	.parse = cockpit_parse,
	.interpret = cockpit_interpret,
	.free_parsed = cockpit_free,
};
