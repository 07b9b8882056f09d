// SPDX-License-Identifier: GPL-2.0
/* The list of formats. A new format adds its line here. */
#include "formats/format.h"

static const struct format *const formats[] = { &papi_format,		&likwid_format,
						&perf_format,		&perfmon_format,
						&clustercockpit_format, &formula_format };

const struct format *format_recognise(const char *text)
{
	const struct format *format = NULL;
	enum match best = MATCH_NONE;

	for (size_t i = 0; i < ARRAY_SIZE(formats) && best != MATCH_CERTAIN; i++) {
		const enum match match = formats[i]->probe(text);

		if (match > best) {
			best = match;
			format = formats[i];
		}
	}
	return format;
}

unsigned int format_complete(GString *text, const struct scope *scope)
{
	unsigned int added = 0;

	for (size_t i = 0; i < ARRAY_SIZE(formats); i++)
		if (formats[i]->probe(text->str) != MATCH_NONE)
			return 0;
	for (size_t i = 0; i < ARRAY_SIZE(formats) && !added; i++)
		added = formats[i]->complete ? formats[i]->complete(text, scope) : 0;
	return added;
}

const char *format_hint(const char *text)
{
	const char *hint = NULL;

	for (size_t i = 0; i < ARRAY_SIZE(formats) && !hint; i++)
		hint = formats[i]->hint ? formats[i]->hint(text) : NULL;
	return hint;
}

char *formats_list(void)
{
	g_autoptr(GPtrArray) names = g_ptr_array_new();

	for (size_t i = 0; i < ARRAY_SIZE(formats); i++)
		if (formats[i] != &formula_format)
			g_ptr_array_add(names, (char *)formats[i]->name);
	return join_in_words(names, " or ");
}
