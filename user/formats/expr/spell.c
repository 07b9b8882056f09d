// SPDX-License-Identifier: GPL-2.0
/* Writes a weighted sum as an infix expression. */
#include <inttypes.h>

#include "formats/expr/formula.h"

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

char *sum_format_raw(const struct sum *sum)
{
	g_auto(GStrv) names = g_new0(char *, sum->count + 1);

	for (unsigned int i = 0; i < sum->count; i++)
		names[i] = event_format(sum->addends[i].event);
	return sum_format(sum, names, SUM_SPACED);
}
