// SPDX-License-Identifier: GPL-2.0
/* Parses a LIKWID group into its event set and its metrics. */
#include <stdlib.h>
#include <string.h>

#include "formats/likwid/likwid.h"
#include "formats/likwid/tidy.h"

#define LIKWID_LINE_BYTES 1022

int likwid_core_counter(const char *name)
{
	char *end;
	long number;

	if (strncmp(name, "PMC", strlen("PMC")) || !g_ascii_isdigit(name[strlen("PMC")]))
		return -1;
	number = strtol(name + strlen("PMC"), &end, 10);
	return number < LIKWID_COUNTERS && strchr(": ", *end) ? (int)number : -1;
}

static const char *keep_stripped(struct mapping *mapping, char *text)
{
	return g_string_chunk_insert(mapping->strings, g_strstrip(text));
}

static void add_entry(struct mapping *mapping, const struct line *line, char *text)
{
	struct likwid_group *group = mapping->parsed;
	struct likwid_entry *entry = g_new0(struct likwid_entry, 1);
	const size_t length = strcspn(text, " ");
	const int number = likwid_core_counter(text);
	const char *counter = g_string_chunk_insert_len(mapping->strings, text,
							(gssize)strcspn(text, ": "));

	entry->line = *line;
	entry->counter = g_string_chunk_insert_len(mapping->strings, text, (gssize)length);
	entry->event = keep_stripped(mapping, text + length);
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
	struct likwid_group *group = mapping->parsed;
	struct likwid_line *metric = g_new0(struct likwid_line, 1);
	char *formula = strrchr(text, ' ') ? strrchr(text, ' ') + 1 : text;

	metric->line = *line;
	metric->formula_span = (struct span){ line->span.offset + indent + (formula - text),
					      strlen(formula) };
	metric->formula = mapping_copy(mapping, metric->formula_span);
	*formula = 0;
	metric->name = keep_stripped(mapping, text);
	g_ptr_array_add(group->lines, metric);
}

static void add_help(struct mapping *mapping, char *text)
{
	const struct likwid_group *group = mapping->parsed;
	char *formula = strchr(text, '=');

	if (!formula)
		return;
	*formula++ = 0;
	g_hash_table_insert(group->help, (char *)keep_stripped(mapping, text),
			    (char *)keep_stripped(mapping, formula));
}

bool likwid_group_parse(struct mapping *mapping, __maybe_unused GError **error)
{
	struct likwid_group *group = g_new0(struct likwid_group, 1);
	enum section section = SECTION_NONE;
	struct line line = {};

	group->entries = g_ptr_array_new_with_free_func(g_free);
	group->lines = g_ptr_array_new_with_free_func(g_free);
	group->help = g_hash_table_new(name_hash, name_equal);
	group->set.others = g_hash_table_new(g_str_hash, g_str_equal);
	mapping->parsed = group;
	likwid_tidy(mapping);
	while (next_line(mapping->text, &line)) {
		g_autofree char *text = g_strndup(mapping->text->str + line.span.offset,
						  line.span.length);
		const enum section opened = likwid_keyword(text, false);
		const size_t indent = strspn(text, " \t\f\v");

		if (*text == '#' || g_str_has_prefix(text, "REQUIRE_NOHT"))
			continue;
		if (opened || !*g_strstrip(text))
			section = opened;
		else if (section == SECTION_EVENTSET)
			add_entry(mapping, &line, text);
		else if (section == SECTION_METRICS)
			add_line(mapping, &line, text, indent);
		else if (section == SECTION_LONG)
			add_help(mapping, text);
		if (section == SECTION_METRICS && line.span.length > LIKWID_LINE_BYTES)
			mapping_note(mapping, line.number, "LIKWID cuts the line after %d bytes",
				     LIKWID_LINE_BYTES);
	}
	if (!group->entries->len && !group->lines->len)
		likwid_group_free(g_steal_pointer(&mapping->parsed));
	return true;
}

void likwid_group_free(void *parsed)
{
	struct likwid_group *group = parsed;

	g_ptr_array_unref(group->entries);
	g_ptr_array_unref(group->lines);
	g_hash_table_unref(group->help);
	g_hash_table_unref(group->set.others);
	g_free(group);
}

unsigned int likwid_counters_read(const char *formula)
{
	unsigned int counters = 0;

	for (const char *at = formula; (at = strstr(at, "PMC")); at++) {
		const unsigned long number = strtoul(at + strlen("PMC"), NULL, 10);

		if (number < LIKWID_COUNTERS && (at == formula || !g_ascii_isalnum(at[-1])))
			counters |= BIT(number);
	}
	return counters;
}
