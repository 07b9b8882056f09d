/* SPDX-License-Identifier: GPL-2.0 */
/* Arithmetic on a constant plus a weighted sum of events, for the files of this folder. */
#ifndef FPMSR_FORMATS_EXPR_LINEAR_H
#define FPMSR_FORMATS_EXPR_LINEAR_H

#include "formats/expr/formula.h"

static inline bool linear_is_constant(const struct linear *linear)
{
	static const struct ratio zeroes[MAX_TERMS];

	return !memcmp(linear->weights, zeroes, sizeof(zeroes));
}

static inline bool linear_is_valid(const struct linear *linear)
{
	for (size_t i = 0; i < MAX_TERMS; i++)
		if (!ratio_valid(linear->weights[i]))
			return false;
	return ratio_valid(linear->constant);
}

/* @sum += @factor * @linear */
static inline void linear_add(struct linear *sum, struct ratio factor, const struct linear *linear)
{
	sum->constant = ratio_add(sum->constant, ratio_mul(factor, linear->constant));
	for (size_t i = 0; i < MAX_TERMS; i++)
		if (!ratio_is_zero(linear->weights[i]))
			sum->weights[i] = ratio_add(sum->weights[i],
						    ratio_mul(factor, linear->weights[i]));
}

#endif
