// SPDX-License-Identifier: GPL-2.0
/* Evaluates PAPI's postfix and infix formulas, with PAPI's own quirks. */
#include <stdlib.h>
#include <string.h>

#include "formats/papi/papi.h"

struct calculator {
	const struct formula *formula;
	const struct value *terms;
	unsigned int count;
	unsigned int depth;
	struct value stack[MAX_PAPI_TERMS];
};

static bool push(struct calculator *calculator, const char **at)
{
	const struct formula *formula = calculator->formula;
	const unsigned int limit = papi_term_limit(formula->mapping->parsed);
	const bool term = **at == 'N';
	char *end;
	const unsigned long number = strtoul(*at + term, &end, 10);

	if (calculator->depth == limit)
		return formula_broken(formula, "its formula overflows PAPI's stack of %u values",
				      limit);
	if (term && number >= calculator->count)
		return formula_broken(formula, "its formula reads %.*s, but it has %u event%s",
				      (int)MIN(end - *at, 20), *at, calculator->count,
				      calculator->count == 1 ? "" : "s");
	if (number > INT32_MAX)
		return formula_broken(formula, "a number in its formula does not fit PAPI's int");
	if (term)
		calculator->stack[calculator->depth] = calculator->terms[number];
	else
		value_number(&calculator->stack[calculator->depth], whole((int64_t)number));
	calculator->depth++;
	*at = end;
	return true;
}

static bool step(struct calculator *calculator, const char **at)
{
	const struct formula *formula = calculator->formula;
	const char mark = **at;

	if (g_ascii_isdigit((*at)[mark == 'N']))
		return push(calculator, at);
	++*at;
	if (mark == '|')
		return true;
	if (mark == '#')
		return formula_broken(formula, "its formula brings in the clock rate");
	if (!strchr("+-*/", mark))
		return formula_broken(formula, "PAPI cannot evaluate '%c' in a formula", mark);
	if (calculator->depth < 2)
		return formula_broken(formula,
				      "stack underflow: '%c' lacks an operand, so PAPI aborts",
				      mark);
	calculator->depth--;
	return value_apply(formula, &calculator->stack[calculator->depth - 1], mark,
			   &calculator->stack[calculator->depth]);
}

bool papi_postfix(const struct formula *formula, const char *text, const struct value *terms,
		  unsigned int count, struct value *value)
{
	struct calculator calculator;

	calculator.formula = formula;
	calculator.terms = terms;
	calculator.count = count;
	calculator.depth = 0;
	while (*text)
		if (!step(&calculator, &text))
			return false;
	if (calculator.depth != 1)
		return formula_broken(formula,
				      "its formula leaves %u values on the stack, so PAPI aborts",
				      calculator.depth);
	*value = calculator.stack[0];
	return true;
}

static int priority(char op)
{
	return strchr("*/%", op) ? 2 : strchr("+-", op) ? 1 : 0;
}

/* Moves the waiting operators that bind tighter than @floor, down to a parenthesis. */
static void unwind(GString *postfix, GString *waiting, int floor)
{
	g_string_append_c(postfix, '|');
	while (waiting->len && waiting->str[waiting->len - 1] != '(' &&
	       priority(waiting->str[waiting->len - 1]) > floor) {
		g_string_append_printf(postfix, "%c|", waiting->str[waiting->len - 1]);
		g_string_truncate(waiting, waiting->len - 1);
	}
}

/* PAPI leaves an operator of equal priority waiting, so N0-N1-N2 is N0-(N1-N2). */
bool papi_infix(const struct formula *formula, const char *text, const struct value *terms,
		unsigned int count, struct value *value)
{
	g_autoptr(GString) postfix = g_string_new(NULL);
	g_autoptr(GString) waiting = g_string_new(NULL);

	for (; *text; text++) {
		if (strchr("+-*/%^", *text))
			unwind(postfix, waiting, priority(*text));
		if (strchr("+-*/%^(", *text)) {
			g_string_append_c(waiting, *text);
		} else if (*text != ')') {
			g_string_append_c(postfix, *text);
		} else {
			unwind(postfix, waiting, -1);
			if (!waiting->len)
				return formula_broken(formula, "its formula has a ')' too many");
			g_string_truncate(waiting, waiting->len - 1);
		}
	}
	unwind(postfix, waiting, -1);
	if (waiting->len)
		return formula_broken(formula, "its formula has a '(' too many");
	return papi_postfix(formula, postfix->str, terms, count, value);
}
