// SPDX-License-Identifier: GPL-2.0
/* --formula as a format: each line is NAME=EXPRESSION, with a preset's name and events in any spelling. */
#include <string.h>

#include "cpu/names.h"
#include "cpu/spelling.h"
#include "formats/expr/infix.h"
#include "formats/fix.h"

struct definition {
	struct line line;
	const struct preset *preset;
	struct span expression;
};

static const struct preset *preset_at(const char *text)
{
	g_autofree char *name = g_strndup(text, strcspn(text, "=\n"));

	return text[strlen(name)] == '=' ? preset_named(g_strstrip(name)) : NULL;
}

struct mapping *mapping_of_formulas(const GPtrArray *formulas, GError **error)
{
	g_autoptr(GString) text = g_string_new(NULL);
	struct mapping *mapping;
	const char *formula;

	for_each_item(formula, formulas) {
		g_autofree char *line = g_strdelimit(g_strdup(formula), "\r\n", ' ');

		if (!preset_at(line)) {
			fail(error,
			     "--formula takes NAME=EXPRESSION with a preset's name, as in DP_OPS=r01c7+2*r04c7, not '%.80s'",
			     line);
			return NULL;
		}
		g_string_append_printf(text, "%s\n", line);
	}
	mapping = mapping_parse("", g_steal_pointer(&text), false, error);
	if (mapping)
		mapping->provenance.generated = true;
	return mapping;
}

static enum match formula_probe(const char *text)
{
	return preset_at(text) ? MATCH_LIKELY : MATCH_NONE;
}

static bool formula_parse(struct mapping *mapping, GError **error)
{
	GPtrArray *definitions = g_ptr_array_new_with_free_func(g_free);
	struct line line = {};

	mapping->parsed = definitions;
	while (next_line(mapping->text, &line)) {
		const char *text = mapping->text->str + line.span.offset;
		const size_t start = strcspn(text, "=") + 1;
		const struct definition definition = { line,
						       preset_at(text),
						       { line.span.offset + start,
							 line.span.length - start } };

		if (definition.preset)
			g_ptr_array_add(definitions, g_memdup2(&definition, sizeof(definition)));
		else if (line.span.length)
			return fail(error,
				    "%s:%u: a line must be NAME=FORMULA, with a name such as DP_OPS",
				    mapping->path, line.number);
	}
	return true;
}

/* The slashes and commas of "cpu/event=0xc7,umask=1/" are no operators. The caller frees it. */
static char *escape_terms(const char *text)
{
	GString *escaped = g_string_new(NULL);
	bool inside = false;

	for (const char *at = text; *at; at++) {
		const bool opens = !inside && *at == '/' &&
				   (g_str_has_suffix(escaped->str, "cpu") ||
				    g_str_has_suffix(escaped->str, "cpu_core") ||
				    g_str_has_suffix(escaped->str, "cpu_atom"));

		if (inside || opens)
			g_string_append_c(escaped, '\\');
		g_string_append_c(escaped, *at);
		inside = opens || (inside && *at != '/');
	}
	return g_string_free(escaped, false);
}

static bool look_up(struct infix *infix, const char *name, struct value *value)
{
	const struct formula *formula = &infix->formula;
	const struct pmu *pmu = formula->metric->pmu;
	g_autofree char *text = formula_unescape(name);
	struct term term = { .name = mapping_printf(formula->mapping, "%s", text) };
	g_autoptr(GError) error = NULL;
	const enum spelling spelling = spelling_read(pmu, text, &term.event, &error);
	bool *is_finding = infix->data;
	const char *vendor;

	if (spelling == SPELLING_EVENT && (pmu_event(pmu, term.event.code) || !pmu->title))
		return value_term(formula, value, term);
	vendor = names_other_vendor(pmu, text, term.event);
	*is_finding = vendor || spelling == SPELLING_EVENT;
	if (vendor)
		return formula_of_other_vendor(formula, text, vendor);
	return formula_broken(formula, "%s: %s", text,
			      error ? error->message : "it is no FP event");
}

/* Returns false if the formula cannot be read at all, which is a mistake of the user's. */
static bool define(struct mapping *mapping, const struct definition *definition,
		   struct metric *metric)
{
	g_autofree char *text = escape_terms(mapping_copy(mapping, definition->expression));
	bool is_finding = false;
	struct infix infix = { { mapping, metric }, look_up, &is_finding };
	struct value value;

	metric->part_count = 1;
	metric->parts[0].meaning = definition->preset->meaning;
	metric->scale = whole(1);
	if (!infix_evaluate(&infix, text, &value))
		return is_finding || metric->state != METRIC_BROKEN;
	formula_take_weights(&infix.formula, &value);
	return true;
}

static bool formula_interpret(struct mapping *mapping, const struct scope *scope,
			      __maybe_unused const GPtrArray *peers, GError **error)
{
	const struct definition *definition;

	if (!scope->target_count)
		return fail(error, "a formula needs --cpu or --run, to say which CPU it is for");
	for_each_item(definition, (const GPtrArray *)mapping->parsed) {
		const char *name = preset_short_name(definition->preset);
		struct metric *metric = NULL;
		bool readable = false;

		/* On a hybrid part, a name may be that of one type of core only. */
		for (size_t i = 0; i < scope->target_count; i++) {
			metric = mapping_add_metric(mapping, name, definition->line.number,
						    scope->targets[i].pmu, definition);
			if (!metric)
				return true;
			if (define(mapping, definition, metric))
				readable = true;
			else
				metric->state = METRIC_UNDEFINED;
		}
		if (!readable && *mapping->path)
			return fail(error, "%s:%u: %s", mapping->path, definition->line.number,
				    metric->problem);
		if (!readable)
			return fail(error, "--formula %s: %s", name, metric->problem);
	}
	return true;
}

static void formula_mend(struct mending *mending)
{
	const struct definition *last = NULL;
	struct fix *fix;

	for_each_item(fix, mending->fixes) {
		const struct definition *definition = fix->metric->origin;
		g_autofree char *sum = sum_format_raw(&fix->solution->sums[0]);

		if (definition == last) {
			fix->why_not = "the formula is being mended for another CPU";
			continue;
		}
		last = definition;
		mending_edit(mending, definition->expression, sum);
		fix->text = mapping_printf(mending->mapping, "%s=%s", fix->metric->name, sum);
	}
}

static void formula_free_parsed(void *parsed)
{
	g_ptr_array_unref(parsed);
}

static const struct grammar formula_grammar = {
	.levels = (const char *const[]){ "+-", "*/", NULL },
	.name_marks = "_.:=\\",
};

const struct format formula_format = {
	.name = "--formula",
	.tool = "formula",
	.dialect = DIALECT_RAW,
	.grammar = &formula_grammar,
	.has_lines = true,
	.probe = formula_probe,
	.counter_budget = pmu_counters_free,
	.parse = formula_parse,
	.interpret = formula_interpret,
	.mend = formula_mend,
	.free_parsed = formula_free_parsed,
};
