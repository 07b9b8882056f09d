/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Works a formula out symbolically, so that every spelling of one sum gives the same weights.
 * Functions that return false have set the metric's state and problem.
 */
#ifndef FPMSR_FORMATS_EXPR_FORMULA_H
#define FPMSR_FORMATS_EXPR_FORMULA_H

#include "formats/reader.h"
#include "model/solution.h"

#define PERCENT 100

struct linear {
	struct ratio constant;
	struct ratio weights[MAX_TERMS];
};

/* What a formula's context is made of. */
enum {
	READS_CYCLES = BIT(0),
	READS_SHARED_CYCLES =
		BIT(1), /* slots, or a whole core's cycles: a multiple of the thread's */
	READS_INSTRUCTIONS = BIT(2),
	READS_CYCLE_TIME = BIT(3),
	READS_EXECUTED_UOPS = BIT(4),
	READS_OTHER = BIT(5),
};

struct value {
	struct linear num, den;
	int time_power;
	/* Its context: a factor or divisor that is no FP count, such as bytes or cycles. */
	int context_power;
	const char *context; /* its text; NULL unless it is one piece of the formula */
	size_t context_length;
	struct ratio context_factor; /* the number that the context holds; 0 if it is no one number */
	bool opaque; /* it is nothing but context */

	uint64_t reads; /* the READS_* of its context, or any other bits that the lookup gives names */
	enum truth {
		TRUTH_UNKNOWN,
		TRUTH_FALSE,
		TRUTH_TRUE
	} truth; /* of a setting, such as #smt_on */
};

struct formula {
	struct mapping *mapping;
	struct metric *metric;
	bool shape_only; /* a mender asks where the FP counts stand, so a faulty event will do */
	bool takes_context; /* the metric may be set against events that are no FP count */
};

bool formula_broken(const struct formula *formula, const char *format, ...) __printf(2, 3);
bool formula_unjudgeable(const struct formula *formula, const char *format, ...) __printf(2, 3);
/* Broken, as the event @name is @vendor's. */
bool formula_of_other_vendor(const struct formula *formula, const char *name, const char *vendor);
/* @name without its backslashes. The caller frees it. */
char *formula_unescape(const char *name);

void value_number(struct value *value, struct ratio number);
void value_time(struct value *value);
void value_context(struct value *value);
/* Context that is the event of that name, in any tool's spelling. */
void value_other_event(struct value *value, const char *name);
bool value_term(const struct formula *formula, struct value *value, struct term term);

/* Whether no FP event enters into it. */
bool value_is_plain(const struct value *value);

/* Whether it is a bare number, which then goes to @number. */
bool value_is_number(const struct value *value, struct ratio *number);

/* @a = @a @op @b, for + - * and /. */
bool value_apply(const struct formula *formula, struct value *a, char op, const struct value *b);

/* How many bytes @value's context stands for beyond those that it spells out. */
struct ratio value_unspelled_bytes(const struct value *value);

/* Stores the weights, divided by the metric's scale, in its parts if @value has its shape. */
bool formula_take_weights(const struct formula *formula, const struct value *value);

/* Writes "A*2.0+B" or "2 * A + B", with @names for the addends of @sum. */
enum sum_style {
	SUM_COMPACT,
	SUM_SPACED
};
char *sum_format(const struct sum *sum, char *const *names, enum sum_style style);

/* The same with raw codes: "r01c7 + 2 * r04c7". */
char *sum_format_raw(const struct sum *sum);

#endif
