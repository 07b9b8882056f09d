// SPDX-License-Identifier: GPL-2.0
/* A recursive-descent parser that evaluates an infix expression as it reads it. */
#include <string.h>

#include "formats/expr/infix.h"

#define MAX_POWER 64

struct parser {
	struct infix *infix;
	const char *at;
	const struct grammar *grammar;
};

static bool parse_expression(struct parser *parser, struct value *value);
static bool parse_unary(struct parser *parser, struct value *value);

static char peek(struct parser *parser)
{
	while (g_ascii_isspace(*parser->at))
		parser->at++;
	return *parser->at;
}

static bool take(struct parser *parser, char mark)
{
	if (peek(parser) != mark)
		return false;
	parser->at++;
	return true;
}

static bool syntax_error(struct parser *parser)
{
	const struct formula *formula = &parser->infix->formula;

	return peek(parser) ? formula_broken(formula, "its formula cannot be read at '%.20s'",
					     parser->at) :
			      formula_broken(formula, "its formula ends too soon");
}

static size_t name_length(const struct parser *parser)
{
	const char *end = parser->at +
			  (*parser->at && *parser->at == parser->grammar->literal_mark);

	while (g_ascii_isalnum(*end) || (*end && strchr(parser->grammar->name_marks, *end)))
		end += *end == '\\' && end[1] ? 2 : 1;
	return end - parser->at;
}

static bool take_word(struct parser *parser, const char *word)
{
	if (!parser->grammar->has_conditional || !peek(parser) ||
	    name_length(parser) != strlen(word) || strncmp(parser->at, word, strlen(word)))
		return false;
	parser->at += strlen(word);
	return true;
}

/* Any other operator is accepted only on values without FP counts, and gives such a value. */
static bool apply_other(struct parser *parser, struct value *a, const char *what,
			const struct value *b)
{
	const uint64_t reads = a->reads | b->reads;

	if (!value_is_plain(a) || !value_is_plain(b))
		return formula_unjudgeable(&parser->infix->formula,
					   "'%s' on FP counts makes no weighted sum", what);
	value_context(a);
	a->context_factor = whole(0);
	a->reads = reads;
	return true;
}

/* What is known of @a @op @b, where @a is a setting that is 0 or 1. */
static enum truth compare_setting(const struct value *a, char op, const struct value *b)
{
	const double setting = a->truth == TRUTH_TRUE;
	struct ratio number;

	if (!a->truth || !strchr("<>", op) || !value_is_number(b, &number))
		return TRUTH_UNKNOWN;
	return (op == '<' ? setting < ratio_real(number) : setting > ratio_real(number)) ?
		       TRUTH_TRUE :
		       TRUTH_FALSE;
}

static bool apply(struct parser *parser, struct value *a, char op, const struct value *b)
{
	const enum truth truth = compare_setting(a, op, b);
	const uint64_t reads = a->reads | b->reads;
	const char name[] = { op, 0 };

	if (!(strchr("+-*/", op) ? value_apply(&parser->infix->formula, a, op, b) :
				   apply_other(parser, a, name, b)))
		return false;
	a->reads = reads;
	a->truth = truth;
	return true;
}

static bool parse_call(struct parser *parser, const char *function, struct value *value)
{
	const char op = !strcmp(function, "d_ratio") ? '/' : !strcmp(function, "sum") ? '+' : 0;
	struct value next = {};

	if (!parse_expression(parser, value))
		return false;
	while (take(parser, ','))
		if (!parse_expression(parser, &next) ||
		    !(op ? apply(parser, value, op, &next) :
			   apply_other(parser, value, function, &next)))
			return false;
	if (!take(parser, ')'))
		return syntax_error(parser);
	return op || apply_other(parser, value, function, value);
}

static bool parse_number(struct parser *parser, struct value *value)
{
	const char *start = parser->at;
	const struct ratio number = ratio_parse(&parser->at);
	const int length = (int)(parser->at - start);

	if (!ratio_valid(number))
		return formula_unjudgeable(&parser->infix->formula,
					   "its numbers do not fit 64-bit fractions");
	if (parser->grammar->sign_after_exponent && (*parser->at == '+' || *parser->at == '-') &&
	    (memchr(start, 'e', length) || memchr(start, 'E', length)))
		return formula_broken(&parser->infix->formula, "%s %.*s",
				      parser->grammar->sign_after_exponent, length, start);
	value_number(value, number);
	return true;
}

static bool parse_primary(struct parser *parser, struct value *value)
{
	g_autofree char *name = NULL;

	if (take(parser, '('))
		return parse_expression(parser, value) &&
		       (take(parser, ')') || syntax_error(parser));
	if (g_ascii_isdigit(parser->at[*parser->at == '.']))
		return parse_number(parser, value);
	name = g_strndup(parser->at, name_length(parser));
	if (!*name)
		return syntax_error(parser);
	parser->at += strlen(name);
	if (take(parser, '('))
		return parse_call(parser, name, value);
	return parser->infix->lookup(parser->infix, name, value);
}

static bool raise_to_power(struct parser *parser, struct value *value)
{
	struct ratio base, power, result = whole(1);
	struct value exponent = {};

	if (!parse_unary(parser, &exponent))
		return false;
	if (!value_is_number(value, &base) || !value_is_number(&exponent, &power) ||
	    ratio_den(power) != 1 || ABS(power.num) > MAX_POWER)
		return apply_other(parser, value, "^", &exponent);
	for (int64_t i = 0; i < ABS(power.num); i++)
		result = (power.num < 0 ? ratio_div : ratio_mul)(result, base);
	value_number(value, result);
	return true;
}

static bool parse_signed(struct parser *parser, struct value *value)
{
	struct value minus_one;

	if (!take(parser, '-'))
		return parse_primary(parser, value) &&
		       (!parser->grammar->has_power || !take(parser, '^') ||
			raise_to_power(parser, value));
	value_number(&minus_one, whole(-1));
	return parse_unary(parser, value) && apply(parser, value, '*', &minus_one);
}

static bool deeper(struct parser *parser, bool (*parse)(struct parser *parser, struct value *value),
		   struct value *value)
{
	bool good;

	if (parser->infix->depth == MAX_FORMULA_DEPTH)
		return formula_broken(&parser->infix->formula,
				      "its formula exceeds the limit of %d levels of nesting",
				      MAX_FORMULA_DEPTH);
	parser->infix->depth++;
	good = parse(parser, value);
	parser->infix->depth--;
	return good;
}

static bool parse_unary(struct parser *parser, struct value *value)
{
	return deeper(parser, parse_signed, value);
}

/* What was read from @start on is the text of @value, if that is all context. */
static void mark_context(const struct parser *parser, const char *start, struct value *value)
{
	if (!value->opaque)
		return;
	value->context = start;
	value->context_length = parser->at - start;
	while (g_ascii_isspace(start[value->context_length - 1]))
		value->context_length--;
}

static bool parse_level(struct parser *parser, const char *const *level, struct value *value)
{
	const char *start = (peek(parser), parser->at);
	bool good = *level ? parse_level(parser, level + 1, value) : parse_unary(parser, value);

	while (good) {
		struct value right = {};
		char op;

		mark_context(parser, start, value);
		if (!*level || !peek(parser) || !strchr(*level, *parser->at))
			break;
		op = *parser->at++;
		good = parse_level(parser, level + 1, &right) && apply(parser, value, op, &right);
	}
	return good;
}

static bool parse_expression(struct parser *parser, struct value *value)
{
	const char *start = (peek(parser), parser->at);
	struct value condition = {}, otherwise = {};

	if (!parse_level(parser, parser->grammar->levels, value))
		return false;
	if (!take_word(parser, "if"))
		return true;
	if (!parse_level(parser, parser->grammar->levels, &condition) ||
	    !(take_word(parser, "else") || syntax_error(parser)) ||
	    !deeper(parser, parse_expression, &otherwise))
		return false;
	if (condition.truth)
		(condition.truth == TRUTH_TRUE ? &otherwise : value)->reads = 0;
	if (!apply_other(parser, value, "if", &condition) ||
	    !apply_other(parser, value, "if", &otherwise))
		return false;
	mark_context(parser, start, value);
	return true;
}

bool infix_evaluate(struct infix *infix, const char *text, struct value *value)
{
	struct parser parser = { infix, text, infix->formula.mapping->format->grammar };

	return parse_expression(&parser, value) && (!peek(&parser) || syntax_error(&parser));
}
