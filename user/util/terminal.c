// SPDX-License-Identifier: GPL-2.0
/* Prints text for people, with control characters escaped. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "util/terminal.h"

#define COLUMNS 80
#define ERASE_LINE "\r\033[K"
#define PROGRESS_INTERVAL_US 100000

static int64_t progress_shown_at;

static bool is_harmless(gunichar character)
{
	return g_unichar_validate(character) && !g_unichar_iscntrl(character) &&
	       g_unichar_type(character) != G_UNICODE_FORMAT;
}

char *printable(const char *text)
{
	GString *clean = g_string_sized_new(strlen(text));

	while (*text) {
		if (g_ascii_isprint(*text)) {
			g_string_append_c(clean, *text++);
		} else if (is_harmless(g_utf8_get_char_validated(text, -1))) {
			g_string_append_unichar(clean, g_utf8_get_char(text));
			text = g_utf8_next_char(text);
		} else {
			g_string_append_printf(clean, "\\x%02x", (unsigned char)*text++);
		}
	}
	return g_string_free(clean, false);
}

static __printf(4, 0) void emit(FILE *stream, const char *before, const char *after,
				const char *format, va_list args)
{
	g_autofree char *text = g_strdup_vprintf(format, args);
	g_autofree char *clean = printable(text);

	fputs(before, stream);
	fputs(clean, stream);
	fputs(after, stream);
}

static bool colour_wanted(void)
{
	static int wanted = -1;
	const char *off = wanted < 0 ? getenv("NO_COLOR") : NULL;

	if (wanted < 0)
		wanted = !(off && *off) && !same_name(getenv("TERM"), "dumb") &&
			 isatty(STDOUT_FILENO);
	return wanted;
}

void print_part(enum colour colour, const char *format, ...)
{
	const bool coloured = colour && colour_wanted();
	va_list args;

	if (coloured)
		printf("\033[%dm", colour);
	va_start(args, format);
	emit(stdout, "", coloured ? "\033[0m" : "", format, args);
	va_end(args);
}

void print_line(const char *format, ...)
{
	va_list args;

	va_start(args, format);
	emit(stdout, "", "\n", format, args);
	va_end(args);
}

void print_newline(void)
{
	putchar('\n');
}

void say(const char *format, ...)
{
	va_list args;

	progress_end();
	va_start(args, format);
	emit(stderr, "fpmsr-check: ", "\n", format, args);
	va_end(args);
}

enum status refuse(const char *message)
{
	g_autofree char *clean = printable(message);

	progress_end();
	/* The report may be in a buffer, and the error belongs after it. */
	fflush(stdout);
	fprintf(stderr, "%s\n", clean);
	return STATUS_BAD_INPUT;
}

void progress(const char *task, uint64_t done, uint64_t total)
{
	const int64_t now = g_get_monotonic_time();

	if (now - progress_shown_at < PROGRESS_INTERVAL_US)
		return;
	progress_shown_at = now;
	if (isatty(STDERR_FILENO))
		fprintf(stderr, ERASE_LINE "%s: %u%%", task, (unsigned int)(100 * done / total));
}

void progress_end(void)
{
	if (progress_shown_at && isatty(STDERR_FILENO))
		fputs(ERASE_LINE, stderr);
	progress_shown_at = 0;
}

/* How much of @text goes on a line with room for @room bytes. A longer word gets a line of its own. */
static size_t line_length(const char *text, size_t room)
{
	const char *space;

	if (strnlen(text, room + 1) <= room)
		return strlen(text);
	space = memrchr(text, ' ', room + 1);
	return space ? (size_t)(space - text) : strcspn(text, " ");
}

void print_wrapped(const char *label, int indent, enum colour colour, const char *format, ...)
{
	g_autofree char *text = NULL;
	const char *rest;
	va_list args;

	va_start(args, format);
	text = g_strdup_vprintf(format, args);
	va_end(args);
	if ((int)strlen(label) >= indent && indent) {
		print_line("%s", label);
		label = "";
	}
	for (rest = text; *rest; label = "") {
		const size_t length = line_length(rest, COLUMNS - indent);

		print_part(COLOUR_NONE, "%-*s", indent, label);
		print_part(colour, "%.*s", (int)length, rest);
		print_newline();
		rest += length + strspn(rest + length, " ");
	}
}
