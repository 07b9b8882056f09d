// SPDX-License-Identifier: GPL-2.0
#include <inttypes.h>
#include <string.h>

#include "formats/expr/formula.h"

#define CACHE_LINE_BYTES 64
#define SMALLEST_TRANSFER 32
#define PERCENT 100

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

static bool is_constant(const struct linear *linear)
{
	static const struct ratio zeroes[MAX_TERMS];

	return !memcmp(linear->weights, zeroes, sizeof(zeroes));
}

static bool is_zero(const struct linear *linear)
{
	return is_constant(linear) && ratio_is_zero(linear->constant);
}

static bool is_valid(const struct linear *linear)
{
	for (size_t i = 0; i < MAX_TERMS; i++)
		if (!ratio_valid(linear->weights[i]))
			return false;
	return ratio_valid(linear->constant);
}

static bool same(const struct linear *a, const struct linear *b)
{
	return !memcmp(a, b, sizeof(*a));
}

/* @sum += @factor * @linear */
static void accumulate(struct linear *sum, struct ratio factor, const struct linear *linear)
{
	sum->constant = ratio_add(sum->constant, ratio_mul(factor, linear->constant));
	for (size_t i = 0; i < MAX_TERMS; i++)
		if (!ratio_is_zero(linear->weights[i]))
			sum->weights[i] = ratio_add(sum->weights[i],
						    ratio_mul(factor, linear->weights[i]));
}

/* @sum += @sign * @a * @b, if that is linear. */
static bool add_product(struct linear *sum, int sign, const struct linear *a,
			const struct linear *b)
{
	if (is_constant(a))
		accumulate(sum, ratio_mul(whole(sign), a->constant), b);
	else if (is_constant(b))
		accumulate(sum, ratio_mul(whole(sign), b->constant), a);
	else
		return false;
	return true;
}

bool value_is_plain(const struct value *value)
{
	return is_constant(&value->num) && is_constant(&value->den);
}

bool value_is_number(const struct value *value, struct ratio *number)
{
	*number = value->num.constant;
	return value_is_plain(value) && !value->opaque && !value->time_power;
}

static bool add(struct value *a, int sign, const struct value *b)
{
	struct linear num = { 0 }, den = { 0 };

	if (same(&a->den, &b->den)) {
		accumulate(&a->num, whole(sign), &b->num);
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
	struct linear num = { 0 }, den = { 0 };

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
	struct linear num = { 0 };

	if (!is_constant(&value->den) || ratio_equal(value->den.constant, whole(1)))
		return;
	accumulate(&num, ratio_div(whole(1), value->den.constant), &value->num);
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
	return (is_valid(&a->num) && is_valid(&a->den)) ||
	       formula_unjudgeable(formula, "its numbers do not fit 64-bit fractions");
}

static bool store(const struct formula *formula, unsigned int part, const struct linear *linear,
		  struct ratio scale)
{
	struct linear scaled = { 0 };

	accumulate(&scaled, ratio_div(whole(1), scale), linear);
	if (!is_valid(&scaled))
		return formula_unjudgeable(formula, "its numbers do not fit 64-bit fractions");
	if (!ratio_is_zero(scaled.constant))
		return formula_broken(formula, "it reads %g with no work at all",
				      ratio_real(scaled.constant));
	memcpy(formula->metric->parts[part].weights, scaled.weights, sizeof(scaled.weights));
	return true;
}

/* A share's two sums may have any common factor: it is what the lower one mostly reads. */
static struct ratio common_factor(const struct metric *metric, const struct linear *below)
{
	int32_t cells[MAX_TERMS][WORKLOAD_COUNT], wanted[WORKLOAD_COUNT];
	struct ratio reads[WORKLOAD_COUNT], best = whole(1);
	struct part part = metric->parts[1];
	unsigned int count = 0, most = 0;

	memcpy(part.weights, below->weights, sizeof(part.weights));
	meaning_counts(&part.meaning, metric->pmu, 0, wanted);
	for (unsigned int i = 0; i < metric->term_count; i++)
		documented_cells(metric->pmu, metric->terms[i].event, CERTAINTY_READ, cells[i]);
	for_each_workload(w)
		if (wanted[w] > 0 && part_value(metric, &part, cells, w, &reads[count]))
			count += !ratio_is_zero(reads[count]);
	for (unsigned int i = 0; i < count; i++) {
		unsigned int alike = 0;

		for (unsigned int j = 0; j < count; j++)
			alike += ratio_equal(reads[i], reads[j]);
		if (alike > most) {
			most = alike;
			best = ratio_div(reads[i], whole(CELL_SCALE));
		}
	}
	return best;
}

static bool has_dimensions(const struct formula *formula, const struct value *value,
			   enum shape shape)
{
	const int context = shape == SHAPE_CONTEXT_PER				  ? 1 :
			    shape == SHAPE_PER_CONTEXT || shape == SHAPE_PER_BYTE ? -1 :
										    0;

	if (value->opaque)
		return formula_broken(formula, "it reads no FP event");
	if (context && value->time_power)
		return formula_unjudgeable(formula, "it is a ratio of rates");
	if (value->time_power != -(shape == SHAPE_RATE))
		return formula_broken(formula, shape == SHAPE_RATE ?
						       "it is not divided by the time" :
						       "the time does not belong in it");
	if (CLAMP(value->context_power, -1, 1) != context)
		return formula_broken(formula,
				      "its formula is not of the form that its name implies");
	return true;
}

/* A factor that could be a transfer's size is taken for it; otherwise counts are cache lines. */
struct ratio value_unspelled_bytes(const struct value *value)
{
	const struct ratio factor = value->context_factor;

	if (ratio_is_zero(factor) || (ratio_den(factor) == 1 && factor.num >= SMALLEST_TRANSFER))
		return whole(1);
	return ratio_div(whole(CACHE_LINE_BYTES), factor);
}

bool formula_settle(const struct formula *formula, const struct value *value, enum shape shape,
		    struct ratio scale)
{
	if (!has_dimensions(formula, value, shape))
		return false;
	if (shape == SHAPE_SHARE) {
		const struct ratio factor = common_factor(formula->metric, &value->den);

		if (is_constant(&value->den))
			return formula_broken(formula, "it is not a share of FP counts");
		return store(formula, 0, &value->num, ratio_mul(factor, whole(PERCENT))) &&
		       store(formula, 1, &value->den, factor);
	}
	if (!is_constant(shape == SHAPE_CONTEXT_PER ? &value->num : &value->den))
		return formula_broken(formula, "an FP count is on the wrong side of a division");
	if (shape == SHAPE_CONTEXT_PER)
		return store(formula, 0, &value->den,
			     ratio_div(ratio_mul(value->num.constant,
						 ratio_is_zero(value->context_factor) ?
							 whole(1) :
							 value->context_factor),
				       scale));
	if (shape == SHAPE_PER_BYTE)
		scale = ratio_div(scale, value_unspelled_bytes(value));
	return store(formula, 0, &value->num, scale);
}

char *sum_format(const struct sum *sum, char *const *names, enum sum_style style)
{
	GString *text = g_string_new(NULL);

	for (unsigned int i = 0; i < sum->count; i++) {
		const struct ratio weight = sum->addends[i].weight;
		const int64_t factor = ABS(weight.num);

		if (i || weight.num < 0)
			g_string_append_printf(text, style == SUM_SPACED ? " %c " : "%c",
					       weight.num < 0 ? '-' : '+');
		if (style == SUM_SPACED && factor != 1)
			g_string_append_printf(text, "%" PRId64 " * ", factor);
		g_string_append(text, names[i]);
		if (style == SUM_COMPACT && factor != 1)
			g_string_append_printf(text, "*%" PRId64 ".0", factor);
		if (ratio_den(weight) != 1)
			g_string_append_printf(text,
					       style == SUM_SPACED ? " / %" PRId64 :
								     "/%" PRId64 ".0",
					       ratio_den(weight));
	}
	return g_string_free(text, false);
}
