// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <error.h>
#include <stdlib.h>

#include "check.h"

void check_at(const char *file, int line, const char *text, bool holds)
{
	if (!holds)
		error_at_line(1, 0, file, line, "%s does not hold (errno %d)", text, errno);
}

void check_equal_at(const char *file, int line, const char *text, long long got, long long expected)
{
	if (got != expected)
		error_at_line(1, 0, file, line, "%s is %lld, not %lld", text, got, expected);
}

long checked_number(const char *text)
{
	char *end;
	const long number = strtol(text, &end, 10);

	if (end == text || (*end && *end != '\n'))
		error(1, 0, "'%s' is not a number", text);
	return number;
}
