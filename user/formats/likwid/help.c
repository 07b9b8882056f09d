// SPDX-License-Identifier: GPL-2.0
/* Holds a metric against the formula that its group's help text gives for it. */
#include "cpu/names.h"
#include "formats/expr/infix.h"
#include "formats/likwid/likwid.h"

/* The help names events, where the metrics name counters. */
static bool look_up(struct infix *infix, const char *name, struct value *value)
{
	struct term term = { .name = "an event" };

	if (names_lookup(infix->formula.metric->pmu, DIALECT_LIKWID, name, &term.event) ==
	    LOOKUP_FOUND)
		return value_term(&infix->formula, value, term);
	if (name_listed("time runtime", name))
		value_time(value);
	else
		value_context(value);
	return !names_look_like_fp(DIALECT_LIKWID, name);
}

void likwid_check_help(struct mapping *mapping, const struct likwid_line *line,
		       struct metric *metric)
{
	const char *text = g_hash_table_lookup(((const struct likwid_group *)mapping->parsed)->help,
					       line->name);
	/* With the same terms, so that the weights can be compared. */
	struct metric helped = *metric;
	struct infix infix = { { mapping, &helped }, look_up };
	struct value value;

	if (text && infix_evaluate(&infix, text, &value) &&
	    formula_take_weights(&infix.formula, &value) &&
	    !metric_same_definition(metric, &helped))
		mapping_remark(mapping, metric, "the group's help gives it another formula");
}
