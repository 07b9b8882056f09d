// SPDX-License-Identifier: GPL-2.0
/* Symbolic arithmetic on the values of a formula. */
#include <string.h>

#include "formats/expr/linear.h"

#define INSTRUCTION_EVENTS \
	"instructions INST_RETIRED.ANY INST_RETIRED.ANY_P INSTR_RETIRED_ANY INSTR_RETIRED_ANY_P INST_RETIRED_ANY INST_RETIRED_ANY_P RETIRED_INSTRUCTIONS INSTRUCTIONS_RETIRED ex_ret_instr tma_info_inst_mix_instructions rc0 r00c0"
#define RAW_CYCLE_EVENTS "r3c r003c r76 r0076"

static __printf(3, 0) void set_problem(const struct formula *formula, enum metric_state state,
				       const char *format, va_list args)
{
	g_autofree char *text = g_strdup_vprintf(format, args);

	metric_set_problem(formula->metric, state, mapping_printf(formula->mapping, "%s", text));
}

bool formula_broken(const struct formula *formula, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	set_problem(formula, METRIC_BROKEN, format, args);
	va_end(args);
	return false;
}

bool formula_unjudgeable(const struct formula *formula, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	set_problem(formula, METRIC_UNJUDGEABLE, format, args);
	va_end(args);
	return false;
}

bool formula_of_other_vendor(const struct formula *formula, const char *name, const char *vendor)
{
	return formula_broken(formula, "%s is %s's FP event, and no FP event of %s", name, vendor,
			      formula->metric->pmu->title);
}

char *formula_unescape(const char *name)
{
	g_auto(GStrv) between = g_strsplit(name, "\\", -1);

	return g_strjoinv("", between);
}

void value_number(struct value *value, struct ratio number)
{
	*value = (struct value){ .num.constant = number, .den.constant = whole(1) };
}

void value_time(struct value *value)
{
	value_number(value, whole(1));
	value->time_power = 1;
}

void value_context(struct value *value)
{
	value_number(value, whole(1));
	value->opaque = true;
	value->context_factor = whole(1);
}

void value_other_event(struct value *value, const char *name)
{
	static const struct {
		const char *part;
		unsigned int reads;
	} kinds[] = {
		{ "slots", READS_SHARED_CYCLES }, { "_any", READS_SHARED_CYCLES },
		{ "stall", READS_OTHER },	  { "uops_executed.thread", READS_EXECUTED_UOPS },
		{ "clk", READS_CYCLES },	  { "clock", READS_CYCLES },
		{ "cyc", READS_CYCLES },	  { "tsc", READS_CYCLES },
	};

	value_context(value);
	value->reads = name_listed(INSTRUCTION_EVENTS, name) ? READS_INSTRUCTIONS :
		       name_listed(RAW_CYCLE_EVENTS, name)   ? READS_CYCLES :
							       0;
	for (size_t i = 0; i < ARRAY_SIZE(kinds) && !value->reads; i++)
		if (strcasestr(name, kinds[i].part))
			value->reads = kinds[i].reads;
	value->reads = value->reads ?: READS_OTHER;
}

bool value_term(const struct formula *formula, struct value *value, struct term term)
{
	struct metric *metric = formula->metric;
	unsigned int i = 0;

	while (i < metric->term_count &&
	       !(event_equal(metric->terms[i].event, term.event) &&
		 event_equal(metric->terms[i].documented, term.documented)))
		i++;
	if (i == MAX_TERMS)
		return formula_unjudgeable(formula, "it exceeds the limit of %d events", MAX_TERMS);
	if (i == metric->term_count)
		metric->terms[metric->term_count++] = term;
	value_number(value, whole(0));
	value->num.weights[i] = whole(1);
	return true;
}

static bool is_zero(const struct linear *linear)
{
	return linear_is_constant(linear) && ratio_is_zero(linear->constant);
}

static bool same(const struct linear *a, const struct linear *b)
{
	return !memcmp(a, b, sizeof(*a));
}

/* @sum += @sign * @a * @b, if that is linear. */
static bool add_product(struct linear *sum, int sign, const struct linear *a,
			const struct linear *b)
{
	if (linear_is_constant(a))
		linear_add(sum, ratio_mul(whole(sign), a->constant), b);
	else if (linear_is_constant(b))
		linear_add(sum, ratio_mul(whole(sign), b->constant), a);
	else
		return false;
	return true;
}

bool value_is_plain(const struct value *value)
{
	return linear_is_constant(&value->num) && linear_is_constant(&value->den);
}

bool value_is_number(const struct value *value, struct ratio *number)
{
	*number = value->num.constant;
	return value_is_plain(value) && !value->opaque && !value->time_power;
}

static bool add(struct value *a, int sign, const struct value *b)
{
	struct linear num = {}, den = {};

	if (same(&a->den, &b->den)) {
		linear_add(&a->num, whole(sign), &b->num);
		return true;
	}
	if (!add_product(&num, 1, &a->num, &b->den) || !add_product(&num, sign, &b->num, &a->den) ||
	    !add_product(&den, 1, &a->den, &b->den))
		return false;
	a->num = num;
	a->den = den;
	return true;
}

static bool multiply(struct value *a, const struct linear *by, const struct linear *over)
{
	struct linear num = {}, den = {};

	if (same(&a->den, by)) {
		a->den = *over;
		return true;
	}
	if (!add_product(&num, 1, &a->num, by) || !add_product(&den, 1, &a->den, over))
		return false;
	a->num = num;
	a->den = den;
	return true;
}

static void fold_denominator(struct value *value)
{
	struct linear num = {};

	if (!linear_is_constant(&value->den) || ratio_equal(value->den.constant, whole(1)))
		return;
	linear_add(&num, ratio_div(whole(1), value->den.constant), &value->num);
	value->num = num;
	value->den.constant = whole(1);
}

static void take_context(struct value *value, const struct value *from)
{
	value->context = from->context;
	value->context_length = from->context_length;
	value->context_factor = from->context_factor;
}

static bool apply_sum(const struct formula *formula, struct value *a, char op,
		      const struct value *b)
{
	if (is_zero(&a->num)) {
		a->time_power = b->time_power;
		a->context_power = b->context_power;
		take_context(a, b);
	} else if (!is_zero(&b->num) && (a->opaque || b->opaque || a->time_power != b->time_power ||
					 a->context_power != b->context_power)) {
		return formula_broken(formula,
				      "it adds something that is no FP count to FP counts");
	}
	if (a->context &&
	    (!b->context || a->context_length != b->context_length ||
	     memcmp(a->context, b->context, a->context_length)) &&
	    !is_zero(&b->num))
		a->context = NULL;
	return add(a, op == '+' ? 1 : -1, b) ||
	       formula_unjudgeable(formula, "it adds fractions of FP counts");
}

static bool apply_product(const struct formula *formula, struct value *a, char op,
			  const struct value *b)
{
	const int sign = op == '*' ? 1 : -1;
	const bool had_context = a->opaque || a->context_power || a->context_length;

	a->context_power += a->opaque + sign * (b->context_power + b->opaque);
	a->time_power += sign * b->time_power;
	a->opaque = false;
	if (b->opaque || b->context_power) {
		take_context(a, b);
		a->context = had_context ? NULL : b->context;
	}
	return (op == '*' ? multiply(a, &b->num, &b->den) : multiply(a, &b->den, &b->num)) ||
	       formula_broken(formula, "it multiplies one count by another");
}

/* The factor of @a @op @b, where neither holds an FP count and one is context. */
static struct ratio joint_factor(const struct value *a, char op, const struct value *b)
{
	struct ratio number;

	if (op == '+' || op == '-')
		return a->opaque && b->opaque && ratio_equal(a->context_factor, b->context_factor) ?
			       a->context_factor :
			       whole(0);
	if (value_is_number(b, &number))
		return (op == '*' ? ratio_mul : ratio_div)(a->context_factor, number);
	return op == '*' && value_is_number(a, &number) ? ratio_mul(number, b->context_factor) :
							  whole(0);
}

bool value_apply(const struct formula *formula, struct value *a, char op, const struct value *b)
{
	const bool sum = op == '+' || op == '-';

	if (op == '/' && is_zero(&b->num))
		return formula_broken(formula, "it divides by zero");
	if (value_is_plain(a) && value_is_plain(b) &&
	    (a->opaque || b->opaque || (sum && a->time_power != b->time_power))) {
		const struct ratio factor = joint_factor(a, op, b);

		value_context(a);
		a->context_factor = ratio_valid(factor) ? factor : whole(0);
		return true;
	}
	if (!(sum ? apply_sum : apply_product)(formula, a, op, b))
		return false;
	fold_denominator(a);
	return (linear_is_valid(&a->num) && linear_is_valid(&a->den)) ||
	       formula_unjudgeable(formula, "its numbers do not fit 64-bit fractions");
}
