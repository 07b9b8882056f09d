/* SPDX-License-Identifier: GPL-2.0 */
/* What every file of the checker uses. */
#ifndef FPMSR_UTIL_BASE_H
#define FPMSR_UTIL_BASE_H

#include <glib.h>
#include <stddef.h>
#include <stdint.h>

#include "util/compat.h"

#define ARRAY_SIZE(array) G_N_ELEMENTS(array)
#define THOUSAND 1000
#define BIT(n) (1U << (n))
#define __printf(format, first) G_GNUC_PRINTF(format, first)
#define __noreturn G_GNUC_NORETURN
#define __maybe_unused G_GNUC_UNUSED

/* Walks a GPtrArray; @item is declared by the caller. */
#define for_each_item(item, array) \
	for (guint item##_at = 0;  \
	     item##_at < (array)->len && ((item) = (array)->pdata[item##_at], true); item##_at++)

enum status {
	STATUS_OK = 0,
	STATUS_FAULT = 1,
	STATUS_BAD_INPUT = 2,
	STATUS_NOT_MEASURED = 77,
	STATUS_CANNOT_COUNT = 125,
};

static inline bool same_letter(char a, char b)
{
	return a == b || ((a ^ b) == 'a' - 'A' && g_ascii_isalpha(a));
}

/* Whether neither is NULL and they differ at most in letter case. It is inline for speed. */
static inline bool same_name(const char *a, const char *b)
{
	if (!a || !b)
		return false;
	for (; *a && same_letter(*a, *b); a++)
		b++;
	return *a == *b;
}

/* What follows @prefix in @name, in any letter case. NULL if @name is NULL or begins otherwise. */
static inline const char *after_prefix(const char *name, const char *prefix)
{
	for (; name && *prefix; prefix++)
		name = same_letter(*name, *prefix) ? name + 1 : NULL;
	return name;
}

/* The hash of a string, which is the same for any two that same_name() takes for equal. */
guint name_hash(const void *key);
/* same_name(), for a table or an array of GLib's. */
gboolean name_equal(const void *a, const void *b);
/* Whether @name is among the space-separated @names, in any letter case. */
bool name_listed(const char *names, const char *name);

/* Sets @error and returns false. */
bool fail(GError **error, const char *format, ...) __printf(2, 3);

/* The strings of @texts with @separator between them. The caller frees the result. */
char *join_texts(const GPtrArray *texts, const char *separator);

/* "A, B and C", with @last before the last one. The caller frees the result. */
char *join_in_words(const GPtrArray *texts, const char *last);
/* Appends to @text, after @separator unless @text is empty. */
void append_part(GString *text, const char *separator, const char *format, ...) __printf(3, 4);

/* A hash table with a GPtrArray of values under each key. It owns only the arrays. */
GHashTable *multimap_new(GHashFunc hash, GEqualFunc equal);
void multimap_add(GHashTable *table, const void *key, void *value);

/* Arrays of the @items for which @key_of gives the same new text, in order. It may give NULL. */
GPtrArray *items_group(const GPtrArray *items, char *(*key_of)(const void *item, const void *data),
		       const void *data);

/* @text as one word of a shell command, quoted only if it must be. The caller frees it. */
char *shell_word(const char *text);

#endif
