// SPDX-License-Identifier: GPL-2.0
/* Finds the names that the fewest edits turn a mistyped one into. */
#include <string.h>

#include "util/nearest.h"

#define MAX_LENGTH 128
#define MAX_SUGGESTIONS 3

/* Levenshtein's, in any letter case. @typed is at most MAX_LENGTH bytes long. */
static size_t distance(const char *typed, size_t length, const char *name)
{
	size_t row[MAX_LENGTH + 1];

	for (size_t i = 0; i <= length; i++)
		row[i] = i;
	for (; *name; name++) {
		size_t diagonal = row[0]++;

		for (size_t i = 1; i <= length; i++) {
			const size_t replaced = diagonal + !same_letter(typed[i - 1], *name);
			const size_t added_or_dropped = MIN(row[i], row[i - 1]) + 1;

			diagonal = row[i];
			row[i] = MIN(replaced, added_or_dropped);
		}
	}
	return row[length];
}

char *nearest_names(const char *typed, const GPtrArray *names)
{
	g_autoptr(GPtrArray) nearest = g_ptr_array_new();
	g_autofree char *list = NULL;
	const size_t length = strlen(typed);
	size_t least = length / 3 + 1;
	const char *name;

	if (length > MAX_LENGTH)
		return g_strdup("");
	for_each_item(name, names) {
		const size_t edits = distance(typed, length, name);

		if (edits < least) {
			least = edits;
			g_ptr_array_set_size(nearest, 0);
		}
		if (edits == least && nearest->len < MAX_SUGGESTIONS &&
		    !g_ptr_array_find_with_equal_func(nearest, name, g_str_equal, NULL))
			g_ptr_array_add(nearest, (void *)name);
	}
	list = join_texts(nearest, " or ");
	return nearest->len ? g_strdup_printf(" (did you mean %s?)", list) : g_strdup("");
}
