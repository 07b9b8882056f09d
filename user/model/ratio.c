// SPDX-License-Identifier: GPL-2.0
/* Arithmetic on exact fractions. */
#include <stdlib.h>

#include "model/ratio.h"

#define MAX_EXPONENT 40

static const struct ratio invalid = { .den_less_one = -1 };

static __int128 magnitude(__int128 number)
{
	return number < 0 ? -number : number;
}

static __int128 common_divisor(__int128 a, __int128 b)
{
	while (b) {
		/* A 128-bit division is a library call, and is seldom needed. */
		const __int128 rest = (a | b) >> 64 ? a % b : (uint64_t)a % (uint64_t)b;

		a = b;
		b = rest;
	}
	return a;
}

struct ratio ratio_of(__int128 num, __int128 den)
{
	const __int128 divisor = den ? common_divisor(magnitude(num), magnitude(den)) : 1;

	if (divisor != 1) {
		num /= divisor;
		den /= divisor;
	}
	if (!den || magnitude(num) > INT64_MAX || magnitude(den) > INT64_MAX)
		return invalid;
	return (struct ratio){ (int64_t)(den < 0 ? -num : num), (int64_t)magnitude(den) - 1 };
}

/* Nearly all weights are small whole numbers. */
static bool both_small(struct ratio a, struct ratio b)
{
	return !(a.den_less_one | b.den_less_one) && a.num == (int32_t)a.num &&
	       b.num == (int32_t)b.num;
}

struct ratio ratio_add(struct ratio a, struct ratio b)
{
	if (both_small(a, b))
		return whole(a.num + b.num);
	return ratio_of((__int128)a.num * ratio_den(b) + (__int128)b.num * ratio_den(a),
			(__int128)ratio_den(a) * ratio_den(b));
}

struct ratio ratio_mul(struct ratio a, struct ratio b)
{
	if (both_small(a, b))
		return whole(a.num * b.num);
	return ratio_of((__int128)a.num * b.num, (__int128)ratio_den(a) * ratio_den(b));
}

struct ratio ratio_div(struct ratio a, struct ratio b)
{
	if (both_small(a, b) && b.num && a.num % b.num == 0)
		return whole(a.num / b.num);
	return ratio_mul(a, ratio_valid(b) ? ratio_of(ratio_den(b), b.num) : invalid);
}

static long parse_exponent(const char **text)
{
	const char *sign = *text + 1;
	char *end;
	long exponent;

	if (g_ascii_tolower(**text) != 'e' || !g_ascii_isdigit(sign[*sign == '+' || *sign == '-']))
		return 0;
	exponent = strtol(sign, &end, 10);
	*text = end;
	return CLAMP(exponent, -MAX_EXPONENT, MAX_EXPONENT);
}

struct ratio ratio_parse(const char **text)
{
	struct ratio value = whole(0), place = whole(1);
	const char *at = *text;

	for (; g_ascii_isdigit(*at); at++)
		value = ratio_add(ratio_mul(value, whole(10)), whole(*at - '0'));
	for (at += *at == '.'; g_ascii_isdigit(*at); at++) {
		place = ratio_div(place, whole(10));
		if (*at != '0')
			value = ratio_add(value, ratio_mul(place, whole(*at - '0')));
	}
	for (long exponent = parse_exponent(&at); exponent; exponent += exponent < 0 ? 1 : -1)
		value = (exponent < 0 ? ratio_div : ratio_mul)(value, whole(10));
	*text = at;
	return value;
}
