// SPDX-License-Identifier: GPL-2.0
/* perf's JSON as a format: yields a metric for each FP event and FP metric. */
#include <string.h>

#include "cpu/names.h"
#include "formats/expr/infix.h"
#include "formats/perf/perf.h"

#define PERCENT 100

/* clang-format off */
#define FLOPS { { PRECISIONS_IEEE, OPS_ARITHMETIC, WIDTHS_ALL }, UNIT_FLOPS }
/* Plain counts, however often the CPU counts an FMA. */
#define COUNTS(precisions, widths) \
	{ { precisions, OPS_ARITHMETIC, widths }, UNIT_INSTRUCTIONS, .open_ops = OP_FMA }

static const struct claim {
	const char *name;
	enum shape shape;
	struct meaning meaning;
} claims[] = {
	{ "gflops", SHAPE_RATE, FLOPS },
	{ "flopc", SHAPE_PER_CONTEXT, FLOPS },
	{ "ipflop", SHAPE_CONTEXT_PER, FLOPS },
	{ "iparith", SHAPE_CONTEXT_PER, COUNTS(PRECISIONS_IEEE, WIDTHS_ALL) },
	{ "iparith_scalar_sp", SHAPE_CONTEXT_PER, COUNTS(PRECISION_SP, WIDTH_SCALAR) },
	{ "iparith_scalar_dp", SHAPE_CONTEXT_PER, COUNTS(PRECISION_DP, WIDTH_SCALAR) },
	{ "iparith_scalar_hp", SHAPE_CONTEXT_PER, COUNTS(PRECISION_HP, WIDTH_SCALAR) },
	{ "iparith_avx128", SHAPE_CONTEXT_PER, COUNTS(PRECISIONS_IEEE, WIDTH_128) },
	{ "iparith_avx256", SHAPE_CONTEXT_PER, COUNTS(PRECISIONS_IEEE, WIDTH_256) },
	{ "iparith_avx512", SHAPE_CONTEXT_PER, COUNTS(PRECISIONS_IEEE, WIDTH_512) },
	{ "fp_scalar", SHAPE_PER_CONTEXT, COUNTS(PRECISIONS_IEEE, WIDTH_SCALAR) },
	{ "fp_vector", SHAPE_PER_CONTEXT, COUNTS(PRECISIONS_IEEE, WIDTHS_PACKED) },
	{ "fp_vector_128b", SHAPE_PER_CONTEXT, COUNTS(PRECISIONS_IEEE, WIDTH_128) },
	{ "fp_vector_256b", SHAPE_PER_CONTEXT, COUNTS(PRECISIONS_IEEE, WIDTH_256) },
	{ "fp_vector_512b", SHAPE_PER_CONTEXT, COUNTS(PRECISIONS_IEEE, WIDTH_512) },
};

/* clang-format on */

static const struct claim *find_claim(const char *name)
{
	static const char *const prefixes[] = { "tma_", "info_", "system_", "core_", "inst_mix_" };

	for (size_t i = 0; i < ARRAY_SIZE(prefixes); i++)
		if (!g_ascii_strncasecmp(name, prefixes[i], strlen(prefixes[i])))
			name += strlen(prefixes[i]);
	for (size_t i = 0; i < ARRAY_SIZE(claims); i++)
		if (same_name(name, claims[i].name))
			return &claims[i];
	return NULL;
}

/* A fix may name only what the folder defines, and no wrong event that cannot be mended with it. */
static bool event_usable(struct mapping *mapping, const struct pmu *pmu, struct event event)
{
	g_autofree char *name = names_spell(pmu, DIALECT_PERF, event);
	const struct perf_entry *entry;

	if (!perf_defines_fp_events(mapping, pmu))
		return true;
	entry = perf_find(mapping, pmu, name);
	return entry && !entry->expression &&
	       (!entry->read_only || (event_equal(entry->event, event) && !entry->problem));
}

static bool counts_some_workload(const struct pmu *pmu, struct event event)
{
	int32_t cells[WORKLOAD_COUNT];

	documented_cells(pmu, event, CERTAINTY_READ, cells);
	for_each_workload(w)
		if (cells[w] > 0)
			return true;
	return false;
}

static void read_event(const struct formula *formula, const struct perf_entry *entry,
		       struct event documented)
{
	struct metric *metric = formula->metric;

	metric->parts[0].meaning.like = documented;
	metric->parts[0].weights[0] = whole(1);
	metric->terms[metric->term_count++] = (struct term){ entry->event, documented,
							     entry->name };
	if (entry->problem)
		metric_set_problem(metric, METRIC_BROKEN, entry->problem);
	/* Such as x87's: reading 0 on every workload would show nothing. */
	else if (formula->mapping->provenance.in_use && event_equal(entry->event, documented) &&
		 !counts_some_workload(metric->pmu, documented))
		metric->listing = LISTED_ON_REQUEST;
}

/* What ScaleUnit multiplies the value by. A share of the slots may be given as a percentage. */
static struct ratio multiplier_of(const struct perf_entry *entry, const struct claim *claim)
{
	const char *text = entry->scale_unit;
	struct ratio multiplier;

	if (!text || !g_ascii_isdigit(text[*text == '.']))
		return whole(1);
	multiplier = ratio_parse(&text);
	return g_str_has_prefix(claim->name, "fp_") && *text == '%' ?
		       ratio_div(multiplier, whole(PERCENT)) :
		       multiplier;
}

static void read_metric(const struct formula *formula, struct perf_entry *entry,
			const struct claim *claim)
{
	struct value value;

	entry->shape = claim->shape;
	entry->scale = ratio_div(ratio_of(1, claim->shape == SHAPE_RATE ? GIGA : 1),
				 multiplier_of(entry, claim));
	formula->metric->parts[0].meaning = claim->meaning;
	if (!perf_evaluate(formula, entry->expression, &value))
		return;
	/* It may name a metric of a file that is not here. */
	if (value.opaque)
		formula_unjudgeable(formula, "it reads no FP event that fpmsr has a table for");
	else
		formula_take_weights(formula, &value, claim->shape, entry->scale);
}

static void add_metric(struct mapping *mapping, const struct scope *scope, struct perf_entry *entry,
		       const struct folder_targets *targets, const struct pmu *pmu)
{
	const struct claim *claim = entry->expression ? find_claim(entry->name) : NULL;
	struct event documented = { 0 };
	struct metric *metric;

	if (entry->expression ? !claim :
	    pmu ? names_lookup(pmu, DIALECT_PERF, entry->name, &documented) != LOOKUP_FOUND :
		  !names_look_like_fp(DIALECT_PERF, entry->name))
		return;
	/* Of two metrics of one name in a file, only the last is judged. */
	if (claim && perf_find(mapping, pmu, entry->name) != entry)
		return;
	metric = mapping_add_metric(mapping, entry->name, 0, pmu, entry);
	if (!metric)
		return;
	metric->part_count = 1;
	if (!pmu) {
		metric->pmu_name = targets->folder;
		metric_set_problem(metric, METRIC_UNJUDGEABLE, targets->unknown);
		return;
	}
	if (claim)
		read_metric(&(struct formula){ mapping, metric }, entry, claim);
	else
		read_event(&(struct formula){ mapping, metric }, entry, documented);
	if (claim && scope->live && metric_has_formula(metric))
		perf_check_room(mapping, scope_target(scope, pmu), metric);
	/* A finding on perf's JSON has no line of its own. */
	if (metric->state == METRIC_BROKEN && !mapping->provenance.generated)
		metric->problem = mapping_printf(mapping, "line %u: %s", entry->line,
						 metric->problem);
}

static bool perf_interpret(struct mapping *mapping, const struct scope *scope,
			   const GPtrArray *peers, GError **error)
{
	const struct folder_targets targets = mapping_targets(mapping, scope);
	struct perf_file *file = mapping->parsed;
	struct perf_entry *entry;

	if (!file->folder)
		perf_join_folder(peers);
	for_each_item(entry, file->entries) {
		for (const struct pmu *const *pmu = targets.pmus;
		     pmu < targets.pmus + targets.count; pmu++) {
			if (!perf_entry_serves(entry, *pmu))
				continue;
			if (*pmu && entry->expression && !perf_load_fp_events(mapping, *pmu, error))
				return false;
			add_metric(mapping, scope, entry, &targets, *pmu);
		}
	}
	return true;
}

static bool judges_name(const char *name)
{
	return find_claim(name) || names_look_like_fp(DIALECT_PERF, name);
}

static bool has_entry_key(const char *text)
{
	return strstr(text, "\"EventName\"") || strstr(text, "\"MetricName\"");
}

static enum match perf_probe(const char *text)
{
	text += strspn(text, JSON_SPACE);
	return *text == '[' && text[1 + strspn(text + 1, JSON_SPACE)] == '{' &&
			       has_entry_key(text) ?
		       MATCH_CERTAIN :
		       MATCH_NONE;
}

static const char *perf_hint(const char *text)
{
	return has_entry_key(text) ?
		       "perf's JSON is one array of objects, with nothing before its '['" :
		       NULL;
}

/* perf multiplexes the events that do not fit. */
static unsigned int any_number(__maybe_unused const struct pmu *pmu)
{
	return MAX_TERMS;
}

static const struct grammar perf_grammar = {
	.levels = (const char *const[]){ "|", "^", "&", "<>", "+-", "*/%", NULL },
	.name_marks = "_.:@?\\",
	.literal_mark = '#',
	.has_conditional = true,
};

const struct format perf_format = {
	.name = "perf",
	.tool = "perf",
	.dialect = DIALECT_PERF,
	.grammar = &perf_grammar,
	.folder_names_cpu = true,
	.folder_shares_names = true,
	.probe = perf_probe,
	.event_usable = event_usable,
	.hint = perf_hint,
	.judges_name = judges_name,
	.counter_budget = any_number,
	.parse = perf_file_parse,
	.interpret = perf_interpret,
	.mend = perf_mend,
	.free_parsed = perf_file_free,
};
