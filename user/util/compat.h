/* SPDX-License-Identifier: GPL-2.0 */
/* What the checker uses of later releases of GLib, for those back to 2.56. */
#ifndef FPMSR_UTIL_COMPAT_H
#define FPMSR_UTIL_COMPAT_H

#include <glib.h>
#include <string.h>

#if !GLIB_CHECK_VERSION(2, 58, 0)
/* Like GLib's, this looks only at the names, and follows no link. */
static inline char *g_canonicalize_filename(const char *path, const char *base)
{
	g_autofree char *current = g_get_current_dir();
	const char *from = base ?: current;
	g_autofree char *whole = g_build_filename(g_path_is_absolute(path) ? "/" : from, path,
						  NULL);
	g_auto(GStrv) names = g_strsplit(whole, "/", -1);
	GString *result = g_string_new(NULL);

	for (char **name = names; *name; name++) {
		if (strcmp(*name, "..") == 0)
			g_string_truncate(result, result->len ?
							  strrchr(result->str, '/') - result->str :
							  0);
		else if (**name && strcmp(*name, ".") != 0)
			g_string_append_printf(result, "/%s", *name);
	}
	return g_string_free(result->len ? result : g_string_append_c(result, '/'), FALSE);
}
#endif

#if !GLIB_CHECK_VERSION(2, 62, 0)
/* The copy is zero-terminated and cleared as it grows, which suits any original. */
static inline GArray *g_array_copy(GArray *array)
{
	return g_array_append_vals(g_array_new(TRUE, TRUE, g_array_get_element_size(array)),
				   array->data, array->len);
}

static inline void g_ptr_array_extend(GPtrArray *array, GPtrArray *more, GCopyFunc copy, void *data)
{
	for (guint i = 0; i < more->len; i++)
		g_ptr_array_add(array, copy ? copy(more->pdata[i], data) : more->pdata[i]);
}

static inline void g_ptr_array_extend_and_steal(GPtrArray *array, GPtrArray *more)
{
	g_ptr_array_extend(array, more, NULL, NULL);
	g_free(g_ptr_array_free(more, FALSE));
}
#endif

#if !GLIB_CHECK_VERSION(2, 68, 0)
static inline void *g_memdup2(const void *data, size_t size)
{
	return data && size ? memcpy(g_malloc(size), data, size) : NULL;
}
#endif

#endif
