/* SPDX-License-Identifier: GPL-2.0 */
/* Evaluates infix expressions, in the grammar that a format describes. */
#ifndef FPMSR_FORMATS_EXPR_INFIX_H
#define FPMSR_FORMATS_EXPR_INFIX_H

#include "formats/expr/formula.h"

struct grammar {
	const char *const *levels; /* the binary operators that group to the left, loosest first */
	const char *name_marks; /* what a name may hold beside letters and digits */
	char literal_mark; /* it may begin a name, as in #smt_on */
	bool has_conditional; /* A if B else C */
	bool has_power; /* A^B */
	const char *sign_after_exponent; /* if the tool misreads 1E-6+A, the start of the message */
};

struct infix {
	struct formula formula;
	/* Gives a name's value, or returns false as the formula functions do. */
	bool (*lookup)(struct infix *infix, const char *name, struct value *value);
	void *data;
	unsigned int depth; /* shared with the formulas that a lookup evaluates */
};

/* The mapping's format gives the grammar. @value's context points into @text. */
bool infix_evaluate(struct infix *infix, const char *text, struct value *value);

#endif
