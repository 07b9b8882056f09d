/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Exact fractions, passed by value. Weights are small, so 64 bits do and nothing is allocated.
 * Overflow and division by zero give an invalid ratio, which spreads as a NaN does.
 */
#ifndef FPMSR_MODEL_RATIO_H
#define FPMSR_MODEL_RATIO_H

#include "util/base.h"

struct ratio {
	int64_t num;
	int64_t den_less_one; /* so that zeroed memory is 0/1; -1 if invalid */
};

struct ratio ratio_of(__int128 num, __int128 den);
struct ratio ratio_add(struct ratio a, struct ratio b);
struct ratio ratio_mul(struct ratio a, struct ratio b);
struct ratio ratio_div(struct ratio a, struct ratio b);

/* Reads "12", "0.5" or "1.E-06" and advances @text. */
struct ratio ratio_parse(const char **text);

static inline struct ratio whole(int64_t number)
{
	return (struct ratio){ .num = number };
}

static inline int64_t ratio_den(struct ratio a)
{
	return a.den_less_one + 1;
}

static inline bool ratio_valid(struct ratio a)
{
	return ratio_den(a) > 0;
}

static inline bool ratio_is_zero(struct ratio a)
{
	return !a.num && !a.den_less_one;
}

static inline bool ratio_equal(struct ratio a, struct ratio b)
{
	return a.num == b.num && a.den_less_one == b.den_less_one;
}

static inline struct ratio ratio_negate(struct ratio a)
{
	a.num = -a.num;
	return a;
}

static inline double ratio_real(struct ratio a)
{
	return (double)a.num / (double)ratio_den(a);
}

#endif
