// SPDX-License-Identifier: GPL-2.0
/* Reads a number as tools print it, and how precise it is. */
#include <math.h>
#include <string.h>

#include "profiler/profiler.h"

#define GROUP_DIGITS 3

/* The last comma or point, if it is the decimal mark and no separator of thousands; else NULL. */
static const char *decimal_mark(const char *text)
{
	const char *comma = strrchr(text, ','), *point = strrchr(text, '.');
	const char *last = !comma || (point && point > comma) ? point : comma;

	if (!last || strchr(text, *last) != last)
		return NULL;
	/* Alone, "1,234" has thousands; "1.234" and "0,234" have decimals. */
	return last == comma && !point && strspn(last + 1, G_CSET_DIGITS) == GROUP_DIGITS &&
			       *text != '0' && last - text <= GROUP_DIGITS + (*text == '-') ?
		       NULL :
		       last;
}

bool number_read(const char *text, struct reading *reading)
{
	g_autoptr(GString) plain = g_string_new(NULL);
	const char *mark = decimal_mark(text), *exponent;
	char *end;

	for (const char *at = text; *at; at++) {
		/* Some locales group with spaces that are not ASCII. */
		if (at == mark)
			g_string_append_c(plain, '.');
		else if (!strchr(",.'_ ", *at) && g_ascii_isprint(*at))
			g_string_append_c(plain, *at);
	}
	reading->value = g_ascii_strtod(plain->str, &end);
	exponent = strpbrk(plain->str, "eE");
	reading->tolerance = pow(10, (exponent ? g_ascii_strtod(exponent + 1, NULL) : 0) -
					     (mark ? (double)strspn(mark + 1, G_CSET_DIGITS) : 0)) /
			     2;
	return plain->len && !*end && isfinite(reading->value) && isfinite(reading->tolerance);
}
