/* SPDX-License-Identifier: GPL-2.0 */
/* All text for people goes through here, so that no control character reaches a terminal. */
#ifndef FPMSR_UTIL_TERMINAL_H
#define FPMSR_UTIL_TERMINAL_H

#include "util/base.h"

enum colour {
	COLOUR_NONE = 0,
	COLOUR_RED = 31,
	COLOUR_GREEN = 32,
	COLOUR_YELLOW = 33,
};

/* @text with control characters and invalid UTF-8 written as \xNN; the caller frees it. */
char *printable(const char *text);

/* Results, on standard output. */
void print_part(enum colour colour, const char *format, ...) __printf(2, 3);
void print_line(const char *format, ...) __printf(1, 2);
void print_newline(void);

/* A note on standard error, after the program's name. */
void say(const char *format, ...) __printf(1, 2);

/* Prints @message as it stands, for "FILE:LINE: cause", and returns STATUS_BAD_INPUT. */
enum status refuse(const char *message);

/* One self-erasing line on standard error, on a terminal only. */
void progress(const char *task, uint64_t done, uint64_t total);
void progress_end(void);

/* A paragraph for a terminal of 80 columns: @label, and the text wrapped in a column from @indent on. */
void print_wrapped(const char *label, int indent, enum colour colour, const char *format, ...)
	__printf(4, 5);

#endif
