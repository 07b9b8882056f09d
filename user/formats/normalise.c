// SPDX-License-Identifier: GPL-2.0
/* Undoes what editors do to a file, byte-order marks and line ends, and finds its format. */
#include "formats/reader.h"

/* Returns the first line that ended in CR, or 0. */
static unsigned int drop_carriage_returns(GString *text, bool *without_line_feed)
{
	const char *first = strchr(text->str, '\r');
	const unsigned int line = first ? line_at(text->str, first - text->str) : 0;
	size_t kept = 0;

	for (size_t i = 0; first && i < text->len; i++) {
		if (text->str[i] != '\r') {
			text->str[kept++] = text->str[i];
		} else if (text->str[i + 1] != '\n') {
			text->str[kept++] = '\n';
			*without_line_feed = true;
		}
	}
	if (first)
		g_string_truncate(text, kept);
	return line;
}

static bool normalise_lines(struct mapping *mapping, GError **error)
{
	const size_t length = mapping->text->len;
	bool bare = false;
	const unsigned int first = drop_carriage_returns(mapping->text, &bare);
	struct line line = {};

	mapping->respelled |= !!first;
	/* A stray CR may do no harm. */
	if (first == 1 && (bare || (mapping->format->rejects_crlf &&
				    length - mapping->text->len + 1 >=
					    line_at(mapping->text->str, mapping->text->len))))
		mapping->misread =
			mapping_printf(mapping,
				       "%s does not load the file as saved, as its lines end in %s",
				       mapping->format->name, bare ? "CR" : "CRLF");
	if (first && (bare || mapping->format->rejects_crlf))
		mapping_note(
			mapping, first,
			"lines end in %s, so %s does not load this file as saved; --fix writes one that it loads",
			bare ? "CR" : "CRLF", mapping->format->name);
	while (next_line(mapping->text, &line))
		if (line.span.length > MAX_LINE_BYTES)
			return fail(error, "%s:%u: the line exceeds the limit of %d bytes",
				    mapping->path, line.number, MAX_LINE_BYTES);
	return true;
}

bool mapping_normalise(struct mapping *mapping, GError **error)
{
	GString *text = mapping->text;
	const size_t mark = mark_length(text->str, text->len);

	g_string_erase(text, 0, (gssize)mark);
	mapping->respelled = mark;
	if (strlen(text->str) != text->len)
		return !mapping->provenance.found_in_folder &&
		       fail(error,
			    "%s:%u: a NUL byte: this is binary or UTF-16; save it as UTF-8 text",
			    mapping->path, line_at(text->str, strlen(text->str)));
	mapping->format = format_recognise(text->str);
	if (!mapping->format)
		return true;
	if (mark)
		mapping_note(
			mapping, 1,
			"%s does not read the first line after a byte-order mark; --fix writes the file without one",
			mapping->format->name);
	return !mapping->format->has_lines || normalise_lines(mapping, error);
}
