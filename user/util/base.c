// SPDX-License-Identifier: GPL-2.0
/* Helpers for names, errors, strings and hash tables. */
#include <string.h>

#include "util/base.h"

bool name_listed(const char *names, const char *name)
{
	while (names && *names) {
		const char *at = name;

		for (; *at && *names != ' ' && same_letter(*at, *names); at++)
			names++;
		if (!*at && (!*names || *names == ' '))
			return true;
		while (*names && *names++ != ' ')
			;
	}
	return false;
}

bool fail(GError **error, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	g_propagate_error(error,
			  g_error_new_valist(g_quark_from_static_string("fpmsr"), 0, format, args));
	va_end(args);
	return false;
}

void append_part(GString *text, const char *separator, const char *format, ...)
{
	va_list args;

	if (text->len)
		g_string_append(text, separator);
	va_start(args, format);
	g_string_append_vprintf(text, format, args);
	va_end(args);
}

char *join_texts(const GPtrArray *texts, const char *separator)
{
	GString *joined = g_string_new(NULL);
	const char *text;

	for_each_item(text, texts) {
		if (text_at)
			g_string_append(joined, separator);
		g_string_append(joined, text);
	}
	return g_string_free(joined, false);
}

char *join_in_words(const GPtrArray *texts, const char *last)
{
	GString *joined = g_string_new(NULL);
	const char *text;

	for_each_item(text, texts)
		append_part(joined, text_at + 1 < texts->len ? ", " : last, "%s", text);
	return g_string_free(joined, false);
}

GHashTable *multimap_new(GHashFunc hash, GEqualFunc equal)
{
	return g_hash_table_new_full(hash, equal, NULL, (GDestroyNotify)g_ptr_array_unref);
}

void multimap_add(GHashTable *table, const void *key, void *value)
{
	GPtrArray *values = g_hash_table_lookup(table, key);

	if (!values) {
		values = g_ptr_array_new();
		g_hash_table_insert(table, (void *)key, values);
	}
	g_ptr_array_add(values, value);
}

guint name_hash(const void *key)
{
	guint hash = 0;

	for (const char *at = key; *at; at++)
		hash = hash * 31 + (*at | ' ');
	return hash;
}

gboolean name_equal(const void *a, const void *b)
{
	return same_name(a, b);
}

char *shell_word(const char *text)
{
	return *text && !text[strspn(text, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_./+-")] ?
		       g_strdup(text) :
		       g_shell_quote(text);
}

GPtrArray *items_group(const GPtrArray *items, char *(*key_of)(const void *item, const void *data),
		       const void *data)
{
	g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
	void *item;

	for_each_item(item, items) {
		g_autofree char *key = key_of(item, data);
		GPtrArray *group = key ? g_hash_table_lookup(by_key, key) : NULL;

		if (key && !group) {
			group = g_ptr_array_new();
			g_ptr_array_add(groups, group);
			g_hash_table_insert(by_key, g_steal_pointer(&key), group);
		}
		if (group)
			g_ptr_array_add(group, item);
	}
	return groups;
}
