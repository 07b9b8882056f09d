// SPDX-License-Identifier: GPL-2.0
/* Sorts host names and folds them into ranges. */
#include <stdlib.h>
#include <string.h>

#include "fleet/hostlist.h"

#define MAX_DIGITS 9

/* A host name, split around the last number before its first dot. */
struct parts {
	const char *name, *suffix;
	int prefix_length, digits;
	long number;
};

static struct parts split(const char *name)
{
	const char *end = strchrnul(name, '.'), *start;

	while (end > name && !g_ascii_isdigit(end[-1]))
		end--;
	for (start = end; start > name && end - start < MAX_DIGITS && g_ascii_isdigit(start[-1]);)
		start--;
	if (start == end)
		return (struct parts){ name, "", (int)strlen(name) };
	return (struct parts){ name, end, (int)(start - name), (int)(end - start),
			       strtol(start, NULL, 10) };
}

static int compare_families(const struct parts *a, const struct parts *b)
{
	int order = strncmp(a->name, b->name, MIN(a->prefix_length, b->prefix_length));

	order = order ?: a->prefix_length - b->prefix_length;
	order = order ?: !b->digits - !a->digits;
	return order ?: strcmp(a->suffix, b->suffix);
}

int hostlist_compare(const void *left, const void *right)
{
	const struct parts a = split(*(const char *const *)left),
			   b = split(*(const char *const *)right);

	return compare_families(&a, &b) ?: a.digits - b.digits ?: (int)(a.number - b.number);
}

/* Whether a range from @first, printed as wide as that is, reaches @next after @last. */
static bool continues(const struct parts *first, const struct parts *last, const struct parts *next)
{
	return !compare_families(first, next) && next->number == last->number + 1 &&
	       (next->digits == first->digits || next->name[next->prefix_length] != '0');
}

static guint append_family(GString *text, const struct parts *all, guint at, guint count)
{
	const struct parts *head = &all[at];
	g_autoptr(GString) ranges = g_string_new(NULL);
	const guint start = at;

	while (at < count && head->digits && !compare_families(head, &all[at])) {
		const struct parts *first = &all[at++];

		while (at < count && continues(first, &all[at - 1], &all[at]))
			at++;
		append_part(ranges, ",", "%0*ld", first->digits, first->number);
		if (&all[at - 1] != first)
			g_string_append_printf(ranges, "-%0*ld", first->digits, all[at - 1].number);
	}
	if (at - start > 1)
		append_part(text, ",", "%.*s[%s]%s", head->prefix_length, head->name, ranges->str,
			    head->suffix);
	else
		append_part(text, ",", "%s", head->name);
	return MAX(at, start + 1);
}

char *hostlist_format(const GPtrArray *names)
{
	g_autoptr(GPtrArray) sorted = g_ptr_array_new();
	g_autofree struct parts *all = g_new(struct parts, names->len);
	GString *text = g_string_new(NULL);
	const char *name;

	g_ptr_array_extend(sorted, (GPtrArray *)names, NULL, NULL);
	g_ptr_array_sort(sorted, hostlist_compare);
	for_each_item(name, sorted)
		all[name_at] = split(name);
	for (guint at = 0; at < sorted->len;)
		at = append_family(text, all, at, sorted->len);
	return g_string_free(text, false);
}
