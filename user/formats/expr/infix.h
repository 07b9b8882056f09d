/* SPDX-License-Identifier: GPL-2.0 */
/* The expression languages of LIKWID and perf. */
#ifndef FPMSR_FORMATS_EXPR_INFIX_H
#define FPMSR_FORMATS_EXPR_INFIX_H

#include "formats/expr/formula.h"

struct infix {
	struct formula formula;
	/* Gives a name's value, or returns false as the formula functions do. */
	bool (*lookup)(struct infix *infix, const char *name, struct value *value);
	void *data;
	unsigned int depth; /* shared with the formulas that a lookup evaluates */
};

/* The metric's dialect picks the language. @value's context points into @text. */
bool infix_evaluate(struct infix *infix, const char *text, struct value *value);

#endif
