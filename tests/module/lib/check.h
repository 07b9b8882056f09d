/* SPDX-License-Identifier: GPL-2.0 */
/* Assertions that end the process, and so also work in threads and children. */
#ifndef CHECK_H
#define CHECK_H

#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))

#define check(condition) check_at(__FILE__, __LINE__, #condition, condition)
#define check_equal(got, expected) check_equal_at(__FILE__, __LINE__, #got, got, expected)

void check_at(const char *file, int line, const char *text, bool holds);
void check_equal_at(const char *file, int line, const char *text, long long got,
		    long long expected);
/* The decimal number that is the whole of the line @text. */
long checked_number(const char *text);

#endif
