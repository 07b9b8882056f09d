// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>

#include "mapping/likwid.h"

#define LIKWID_LINE_BYTES 1022

enum section {
	SECTION_NONE,
	SECTION_SHORT,
	SECTION_EVENTSET,
	SECTION_METRICS,
	SECTION_LONG,
	SECTION_LUA,
	SECTION_COUNT,
};

static const char *const keywords[SECTION_COUNT] = {
	[SECTION_SHORT] = "SHORT", [SECTION_EVENTSET] = "EVENTSET", [SECTION_METRICS] = "METRICS",
	[SECTION_LONG] = "LONG",   [SECTION_LUA] = "LUA",
};

int likwid_core_counter(const char *name)
{
	char *end;
	long number;

	if (strncmp(name, "PMC", strlen("PMC")) || !g_ascii_isdigit(name[strlen("PMC")]))
		return -1;
	number = strtol(name + strlen("PMC"), &end, 10);
	return number < LIKWID_COUNTERS && (!*end || *end == ':') ? (int)number : -1;
}

/* The section that @text opens for LIKWID itself; with @loosely, for a person. */
static enum section keyword_in(const char *text, bool loosely)
{
	const char *word = text + (loosely ? strspn(text, " \t") : 0);

	for (enum section section = SECTION_SHORT; section < SECTION_COUNT; section++) {
		const size_t length = strlen(keywords[section]);

		if (loosely ? !g_ascii_strncasecmp(word, keywords[section], length) &&
				      (!word[length + strspn(word + length, " \t,")] ||
				       (section == SECTION_SHORT && word[length] == ' ')) :
			      !strncmp(word, keywords[section], length))
			return section;
	}
	return SECTION_NONE;
}

static void make_upper(char *text, size_t length)
{
	for (size_t i = 0; i < length && text[i]; i++)
		text[i] = g_ascii_toupper(text[i]);
}

/* Counters are upper case, functions and variables lower case, but for one. */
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
	g_strdelimit(g_strstrip(text), "\t", ' ');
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
	mapping_remark(tidier->mapping, line,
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

/* Whether a line after an empty one is an entry or a metric, and no mere remark. */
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
	enum section opened = keyword_in(text, false);
	const char *kept = text;

	if (!opened && tidier->section < SECTION_LONG && keyword_in(text, true)) {
		opened = keyword_in(text, true);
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

/* Makes the text what its author meant, in a form that LIKWID reads the same way. */
static void tidy(struct mapping *mapping)
{
	struct tidier tidier = { mapping, g_string_sized_new(mapping->text->len) };
	struct line line = { 0 };

	while (next_line(mapping->text, &line))
		tidy_line(&tidier, &line);
	g_string_free(mapping->text, true);
	mapping->text = tidier.text;
}

static void add_entry(struct mapping *mapping, const struct line *line, char *text)
{
	struct likwid_group *group = mapping->source;
	struct likwid_entry *entry = g_new0(struct likwid_entry, 1);
	const int length = (int)strcspn(text, " "),
		  core = likwid_core_counter(g_strdelimit(text, "\t", ' '));
	const char *counter = mapping_printf(mapping, "%.*s", (int)strcspn(text, ": "), text);
	const int number = core >= 0 ? core : likwid_core_counter(counter);

	entry->line = *line;
	entry->counter = mapping_printf(mapping, "%.*s", length, text);
	entry->event = mapping_printf(mapping, "%s", g_strchug(text + length));
	entry->ignored = number >= 0 ? !!group->set.core[number] :
				       g_hash_table_contains(group->set.others, counter);
	if (!entry->ignored && number >= 0)
		group->set.core[number] = entry;
	else if (!entry->ignored)
		g_hash_table_insert(group->set.others, (char *)counter, entry);
	g_ptr_array_add(group->entries, entry);
}

static void add_line(struct mapping *mapping, const struct line *line, char *text, size_t indent)
{
	struct likwid_group *group = mapping->source;
	struct likwid_line *metric = g_new0(struct likwid_line, 1);
	char *formula = strrchr(text, ' ') ? strrchr(text, ' ') + 1 : text;

	metric->line = *line;
	metric->formula_span = (struct span){ line->span.offset + indent + (formula - text),
					      strlen(formula) };
	metric->formula = mapping_copy(mapping, metric->formula_span);
	*formula = 0;
	metric->name = mapping_printf(mapping, "%s", g_strchomp(text));
	g_ptr_array_add(group->lines, metric);
}

bool likwid_group_parse(struct mapping *mapping, __maybe_unused GError **error)
{
	struct likwid_group *group = g_new0(struct likwid_group, 1);
	enum section section = SECTION_NONE;
	struct line line = { 0 };

	group->entries = g_ptr_array_new_with_free_func(g_free);
	group->lines = g_ptr_array_new_with_free_func(g_free);
	group->set.others = g_hash_table_new(g_str_hash, g_str_equal);
	group->duplicates = g_hash_table_new(NULL, NULL);
	mapping->source = group;
	tidy(mapping);
	while (next_line(mapping->text, &line)) {
		g_autofree char *text = g_strndup(mapping->text->str + line.span.offset,
						  line.span.length);
		const enum section opened = keyword_in(text, false);
		const size_t indent = strspn(text, " \t\f\v");

		if (*text == '#' || g_str_has_prefix(text, "REQUIRE_NOHT"))
			continue;
		if (opened || !*g_strstrip(text))
			section = opened;
		else if (section == SECTION_EVENTSET)
			add_entry(mapping, &line, text);
		else if (section == SECTION_METRICS)
			add_line(mapping, &line, text, indent);
		if (section == SECTION_METRICS && line.span.length > LIKWID_LINE_BYTES)
			mapping_remark(mapping, line.number, "LIKWID cuts the line after %d bytes",
				       LIKWID_LINE_BYTES);
	}
	if (!group->entries->len && !group->lines->len)
		likwid_group_free(g_steal_pointer(&mapping->source));
	return true;
}

void likwid_group_free(void *source)
{
	struct likwid_group *group = source;

	g_ptr_array_unref(group->entries);
	g_ptr_array_unref(group->lines);
	g_hash_table_unref(group->set.others);
	g_hash_table_unref(group->duplicates);
	g_free(group);
}
