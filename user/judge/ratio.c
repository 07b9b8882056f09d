// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>

#include "judge/ratio.h"

#define MAX_EXPONENT 40

static const struct ratio invalid = { .den_less_one = -1 };

static __int128 magnitude(__int128 number)
{
	return number < 0 ? -number : number;
}

struct ratio ratio_of(__int128 num, __int128 den)
{
	if (!den)
		return invalid;
	if (den != 1) {
		__int128 divisor = magnitude(den), rest = magnitude(num);

		while (rest) {
			const __int128 next = divisor % rest;

			divisor = rest;
			rest = next;
		}
		num /= den < 0 ? -divisor : divisor;
		den = magnitude(den) / divisor;
	}
	if (magnitude(num) > INT64_MAX || den > INT64_MAX)
		return invalid;
	return (struct ratio){ .num = (int64_t)num, .den_less_one = (int64_t)den - 1 };
}

struct ratio ratio_add(struct ratio a, struct ratio b)
{
	return ratio_of((__int128)a.num * ratio_den(b) + (__int128)b.num * ratio_den(a),
			(__int128)ratio_den(a) * ratio_den(b));
}

struct ratio ratio_mul(struct ratio a, struct ratio b)
{
	return ratio_of((__int128)a.num * b.num, (__int128)ratio_den(a) * ratio_den(b));
}

struct ratio ratio_div(struct ratio a, struct ratio b)
{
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
