// SPDX-License-Identifier: GPL-2.0
/* Corrects the spacing and letter case that would make LIKWID misread a group. */
#include <string.h>

#include "formats/likwid/tidy.h"

static const char *const keywords[SECTION_COUNT] = {
	[SECTION_SHORT] = "SHORT", [SECTION_EVENTSET] = "EVENTSET", [SECTION_METRICS] = "METRICS",
	[SECTION_LONG] = "LONG",   [SECTION_LUA] = "LUA",
};

enum section likwid_keyword(const char *text, bool loosely)
{
	const char *word = text + (loosely ? strspn(text, " \t") : 0);

	for (enum section section = SECTION_SHORT; section < SECTION_COUNT; section++) {
		const char *rest = after_prefix(word, keywords[section]);

		if (rest && (loosely ? !rest[strspn(rest, " \t,")] ||
					       (section == SECTION_SHORT && *rest == ' ') :
				       !strncmp(word, keywords[section], rest - word)))
			return section;
	}
	return SECTION_NONE;
}

static void make_upper(char *text, size_t length)
{
	for (size_t i = 0; i < length && text[i]; i++)
		text[i] = g_ascii_toupper(text[i]);
}

/* Puts counters in upper case, and "time" and the num_ variables in lower case. */
static void respell_formula(char *formula)
{
	for (char *at = formula; *at;) {
		size_t length = 0;
		bool numbered = false;

		for (; g_ascii_isalnum(at[length]) || at[length] == '_'; length++)
			numbered |= g_ascii_isdigit(at[length]);
		if (g_ascii_isalpha(*at) && numbered && (at == formula || at[-1] != '.'))
			make_upper(at, length);
		else if (length == strlen("time") && !g_ascii_strncasecmp(at, "time", length))
			memcpy(at, "time", length);
		else if (!g_ascii_strncasecmp(at, "num_", strlen("num_")))
			for (size_t i = 0; i < length; i++)
				at[i] = g_ascii_tolower(at[i]);
		at += length ?: 1;
	}
}

/* LIKWID takes only the last word for the formula, so one written with spaces is closed up. */
static void close_up_formula(char *text)
{
	char *start = text + strlen(text), *kept;

	for (;;) {
		char *before;

		while (start > text && start[-1] != ' ')
			start--;
		for (before = start; before > text && before[-1] == ' ';)
			before--;
		if (before == text || !(strchr("+-*/)", *start) || strchr("+-*/(", before[-1])))
			break;
		start = before;
	}
	if (start == text || !strcasestr(start, "PMC"))
		return;
	for (kept = start; *start; start++)
		if (*start != ' ')
			*kept++ = *start;
	*kept = 0;
}

/* Rewrites an entry or a metric as LIKWID needs it; false if it is fine as it is. */
static bool respell(char *text, enum section section)
{
	g_autofree char *before = g_strstrip(g_strdup(text));
	char *end = text + strlen(text);

	while (end > text && strchr(" \t,", end[-1]))
		*--end = 0;
	for (char *tab = g_strstrip(text); (tab = strchr(tab, '\t'));)
		*tab = ' ';
	if (section == SECTION_EVENTSET) {
		make_upper(text, strcspn(text, ": "));
		make_upper(strchrnul(text, ' '), SIZE_MAX);
	} else {
		close_up_formula(text);
		respell_formula(strrchr(text, ' ') ?: text);
	}
	return strcmp(before, text);
}

struct tidier {
	struct mapping *mapping;
	GString *text;
	enum section section;
	size_t gap; /* where the empty lines before this one begin */
	unsigned int gap_line; /* the first of them, or 0 */
};

static void note_misreading(const struct tidier *tidier, unsigned int line, const char *why)
{
	tidier->mapping->misread =
		tidier->mapping->misread ?:
			mapping_printf(tidier->mapping, "LIKWID misreads line %u (%s)", line, why);
	mapping_note(tidier->mapping, line,
		     "LIKWID does not read this line as saved (%s); --fix writes one that it reads",
		     why);
}

/* An empty line ends a section for LIKWID; a comment keeps the lines' numbers and does not. */
static void close_gap(struct tidier *tidier, unsigned int line)
{
	if (!tidier->gap_line)
		return;
	note_misreading(tidier, line, "an empty line above it ends the section");
	g_string_truncate(tidier->text, tidier->gap);
	for (unsigned int i = tidier->gap_line; i < line; i++)
		g_string_append(tidier->text, "#\n");
	tidier->gap_line = 0;
}

/* Whether a line after an empty one is an entry or a metric, and not free text. */
static bool looks_like_content(const char *text, enum section section)
{
	const char *last = strrchr(text, ' ');
	const size_t counter = strcspn(text, ": ");

	if (!last)
		return false;
	if (section == SECTION_METRICS)
		return strpbrk(last, "0123456789") || !strcmp(last, " time");
	return counter && g_ascii_isdigit(text[counter - 1]);
}

static void tidy_line(struct tidier *tidier, const struct line *line)
{
	g_autofree char *text = g_strndup(tidier->mapping->text->str + line->span.offset,
					  line->span.length);
	g_autofree char *clean = g_strdup(text);
	const bool listing = tidier->section == SECTION_EVENTSET ||
			     tidier->section == SECTION_METRICS;
	const bool changed = listing && respell(clean, tidier->section);
	enum section opened = likwid_keyword(text, false);
	const char *kept = text;

	if (!opened && tidier->section < SECTION_LONG && likwid_keyword(text, true)) {
		opened = likwid_keyword(text, true);
		kept = g_strchug(text);
		make_upper(text, strlen(keywords[opened]));
		note_misreading(tidier, line->number, "a keyword is upper case, in column 0");
	}
	if (opened) {
		tidier->section = opened;
		tidier->gap_line = 0;
	} else if (listing && *clean == '#') {
		kept = g_strchug(text);
	} else if (listing && !*clean) {
		kept = changed ? clean : text;
		tidier->gap = tidier->gap_line ? tidier->gap : tidier->text->len;
		tidier->gap_line = tidier->gap_line ?: line->number;
	} else if (listing && tidier->gap_line && !looks_like_content(clean, tidier->section)) {
		tidier->section = SECTION_NONE;
	} else if (listing) {
		close_gap(tidier, line->number);
		if (changed)
			note_misreading(tidier, line->number,
					"spaces, tabs, commas or letter case");
		kept = changed ? clean : text;
	}
	g_string_append(tidier->text, kept);
	if (line->span.offset + line->span.length < tidier->mapping->text->len)
		g_string_append_c(tidier->text, '\n');
}

void likwid_tidy(struct mapping *mapping)
{
	struct tidier tidier = { mapping, g_string_sized_new(mapping->text->len) };
	struct line line = {};

	while (next_line(mapping->text, &line))
		tidy_line(&tidier, &line);
	mapping->respelled |= !g_string_equal(mapping->text, tidier.text);
	g_string_free(mapping->text, true);
	mapping->text = tidier.text;
}
