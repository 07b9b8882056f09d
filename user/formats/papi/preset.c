// SPDX-License-Identifier: GPL-2.0
/* Reads one PRESET line into a metric's events and weights. */
#include <string.h>

#include "formats/papi/papi.h"

#define PAPI_LINE_BYTES 2047

enum {
	FIELD_KEYWORD,
	FIELD_NAME,
	FIELD_TYPE,
	FIELD_REST
};

struct reader {
	struct formula formula;
	const struct target *target;
};

static bool has_formula(const char *type)
{
	return name_listed("DERIVED_POSTFIX DERIVED_INFIX", type);
}

static bool takes_first_term(const char *type)
{
	return name_listed("NOT_DERIVED DERIVED_CMPD", type);
}

char **papi_terms(char **fields, unsigned int *count)
{
	const guint length = g_strv_length(fields);
	const guint first = FIELD_REST + (length > FIELD_TYPE && has_formula(fields[FIELD_TYPE]));

	*count = 0;
	while (first + *count < length && !name_listed("NOTE SDESC LDESC", fields[first + *count]))
		++*count;
	return *count ? fields + first : NULL;
}

bool papi_is_one_event(char **fields)
{
	unsigned int count;

	return papi_terms(fields, &count) && count == 1 && !has_formula(fields[FIELD_TYPE]);
}

/* A preset that is a term stands for its own event; with @any_size, for the first of them. */
static bool read_term(const struct reader *reader, const char *name, bool any_size,
		      struct value *value)
{
	const struct formula *formula = &reader->formula;
	const struct mapping *mapping = formula->mapping;
	unsigned int line = formula->metric->line, count;
	g_autofree char *current = g_strdup(name);
	const struct papi_definition *inner;
	struct term term;

	for (unsigned int depth = 0;
	     (inner = papi_earlier(mapping->parsed, reader->target->libpfm4_name, current, line));
	     depth++) {
		g_auto(GStrv) fields = papi_fields(mapping, inner);
		char **terms = papi_terms(fields, &count);

		metric_add_use(formula->metric, inner->name);
		if (depth == MAX_FORMULA_DEPTH)
			return formula_broken(formula,
					      "it exceeds the limit of %d presets within presets",
					      MAX_FORMULA_DEPTH);
		if (!terms || (!any_size && !papi_is_one_event(fields)))
			return formula_broken(
				formula,
				"its term %s is itself a formula, whose events PAPI misnumbers",
				current);
		g_free(current);
		current = g_strdup(terms[0]);
		line = inner->line.number;
	}
	if (!g_ascii_strncasecmp(current, "PAPI_", strlen("PAPI_")))
		return formula->takes_context && !g_hash_table_contains(((const struct papi_table *)
										 mapping->parsed)
										->by_name,
									current) ?
			       formula_unjudgeable(
				       formula,
				       "its term %s is defined in PAPI's own table, not here",
				       current) :
			       formula_broken(
				       formula,
				       "its term %s is not defined above it (a cycle, or the wrong order)",
				       current);
	if (!papi_native(formula, reader->target, current, &term))
		return false;
	if (!formula->takes_context || pmu_event(formula->metric->pmu, term.event.code))
		return value_term(formula, value, term);
	value_other_event(value, current);
	return true;
}

static bool combine_terms(const struct formula *formula, char **fields, const struct value *terms,
			  unsigned int count, struct value *value)
{
	const char *type = fields[FIELD_TYPE];

	if (same_name(type, "DERIVED_POSTFIX"))
		return papi_postfix(formula, fields[FIELD_REST], terms, count, value);
	if (same_name(type, "DERIVED_INFIX"))
		return papi_infix(formula, fields[FIELD_REST], terms, count, value);
	*value = terms[0];
	for (unsigned int i = 1; i < count && !takes_first_term(type); i++)
		if (!value_apply(formula, value, same_name(type, "DERIVED_ADD") ? '+' : '-',
				 &terms[i]))
			return false;
	return true;
}

/* An event without a table may count FP work, but only if its name suggests so. */
static bool reads_fp_events(const struct formula *formula)
{
	static const char *const hints[] = { "FP",  "FLO", "SSE", "AVX", "X87", "SIMD",
					     "MMX", "AMX", "VEC", "DIV", "MUL" };
	const struct metric *metric = formula->metric;

	for (unsigned int i = 0; i < metric->term_count; i++) {
		bool hinted = !metric->pmu->title || !metric_reads(metric, i) ||
			      pmu_event(metric->pmu, metric->terms[i].event.code);

		for (size_t j = 0; j < ARRAY_SIZE(hints) && !hinted; j++)
			hinted = strcasestr(metric->terms[i].name, hints[j]);
		if (!hinted)
			return formula_broken(formula, "%s is no FP event", metric->terms[i].name);
	}
	return true;
}

static bool fits_counters(const struct reader *reader)
{
	struct metric *metric = reader->formula.metric;
	const unsigned int counters = reader->target->counters ?: metric->pmu->counters;
	struct event events[MAX_TERMS];
	unsigned int needed;

	for (unsigned int i = 0; i < metric->term_count; i++)
		events[i] = metric->terms[i].event;
	needed = counters ? pmu_counters_needed(metric->pmu, events, metric->term_count) : 0;
	if (needed > counters)
		return formula_broken(
			&reader->formula,
			"its %u events do not fit the %u free counters together, so PAPI cannot start it",
			metric->term_count, counters);
	if (reader->target->counters && needed > reader->target->free_counters)
		metric->note = mapping_printf(reader->formula.mapping,
					      "its events need %u counters and %u are free", needed,
					      reader->target->free_counters);
	if (!reader->target->counters && needed > pmu_counters_free(metric->pmu))
		metric->note = "its events fit the counters only with the NMI watchdog off";
	return true;
}

static bool check_type(const struct formula *formula, char **fields)
{
	const char *type = g_strv_length(fields) > FIELD_TYPE ? fields[FIELD_TYPE] : NULL;

	if (!name_listed("PRESET EVENT", fields[FIELD_KEYWORD]))
		return formula_broken(formula, "PAPI does not know the keyword '%.30s'",
				      fields[FIELD_KEYWORD]);
	if (!type)
		return formula_broken(formula, "the line ends before its type");
	if (name_listed("DERIVED_PS DERIVED_ADD_PS", type))
		return formula_broken(formula, "%s gives a rate, not a count", type);
	return name_listed(PAPI_TYPES, type) ||
	       formula_broken(formula, "PAPI aborts on the unknown type '%.30s'", type);
}

static bool evaluate(const struct reader *reader, struct value *value)
{
	const struct formula *formula = &reader->formula;
	const struct papi_definition *definition =
		((const struct papi_origin *)formula->metric->origin)->definition;
	g_auto(GStrv) fields = papi_fields(formula->mapping, definition);
	struct value values[MAX_PAPI_TERMS];
	unsigned int count;
	char **terms = papi_terms(fields, &count);

	if (definition->line.span.length > PAPI_LINE_BYTES)
		return formula_broken(formula, "PAPI cuts the line after %d bytes",
				      PAPI_LINE_BYTES);
	if (!check_type(formula, fields))
		return false;
	if (!terms)
		return formula_broken(formula, "it names no event");
	/* PAPI silently ignores further terms. */
	count = MIN(count, papi_term_limit(formula->mapping->parsed));
	for (unsigned int i = 0; i < count; i++)
		if (!read_term(reader, terms[i], takes_first_term(fields[FIELD_TYPE]), &values[i]))
			return false;
	return combine_terms(formula, fields, values, count, value);
}

void papi_define(struct mapping *mapping, struct metric *metric, const struct claim *claim)
{
	const struct papi_origin *origin = metric->origin;
	const struct reader reader = { { mapping, metric, .takes_context = claim },
				       &origin->target };
	struct value value;
	const bool read = evaluate(&reader, &value);

	metric->scale = whole(1);
	if (claim)
		claim_apply(&reader.formula, claim, read ? &value : NULL, whole(1));
	else if (read)
		formula_take_weights(&reader.formula, &value);
	if (metric_has_formula(metric) && reads_fp_events(&reader.formula))
		fits_counters(&reader);
}
