// SPDX-License-Identifier: GPL-2.0
/* Rewrites a metric's formula, which has a letter for each event, as perf would spell it. */
#include <string.h>

#include "formats/perfmon/perfmon.h"

#define WORD_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_."

/* "NAME:u0xfc:c1" becomes "cpu@NAME\,umask\=0xfc\,cmask\=1@". The caller frees it. */
static char *spell_event(const char *name)
{
	static const char *const terms[][2] = {
		{ "u", "umask" }, { "c", "cmask" }, { "i", "inv" }, { "e", "edge" }
	};
	g_auto(GStrv) parts = g_strsplit(name, ":", -1);
	GString *text = g_string_new("cpu@");
	const char *mode = "";

	g_string_append(text, parts[0] ?: "none");
	for (char **part = parts + !!*parts; *part; part++) {
		mode = same_name(*part, "SUP") ? "k" : mode;
		for (size_t i = 0; i < ARRAY_SIZE(terms); i++)
			if (**part == *terms[i][0] && g_ascii_isdigit((*part)[1]))
				g_string_append_printf(text, "\\,%s\\=%s", terms[i][1], *part + 1);
	}
	if (!strchr(text->str, ',') && !*mode)
		return g_string_free(g_string_erase(text, 0, strlen("cpu@")), false);
	g_string_append_printf(text, "@%s", mode);
	return g_string_free(text, false);
}

static char *spell_constant(const char *name)
{
	if (same_name(name, "DURATIONTIMEINMILLISECONDS"))
		return g_strdup("(1000 * duration_time)");
	if (same_name(name, "DURATIONTIMEINSECONDS"))
		return g_strdup("duration_time");
	return g_strdup(g_ascii_isdigit(*name)		     ? name :
			same_name(name, "HYPERTHREADING_ON") ? "#smt_on" :
							       "#constant");
}

static void add_aliases(GHashTable *aliases, const json_t *list, char *(*spell)(const char *name))
{
	const json_t *item;
	size_t i;

	json_array_foreach(list, i, item) {
		g_autofree char *name = g_strdup(json_get_text(item, "Name"));

		if (name && json_get_text(item, "Alias"))
			g_hash_table_insert(aliases,
					    g_strstrip(g_strdup(json_get_text(item, "Alias"))),
					    spell(g_strstrip(name)));
	}
}

void perfmon_adapt_metric(json_t *object)
{
	g_autoptr(GHashTable)
		aliases = g_hash_table_new_full(name_hash, name_equal, g_free, g_free);
	g_autoptr(GString) expression = g_string_new(NULL);
	const char *at = json_get_text(object, "Formula") ?: "";
	g_autofree char *unit = g_strconcat("1 ", json_get_text(object, "UnitOfMeasure"), NULL);

	add_aliases(aliases, json_object_get(object, "Events"), spell_event);
	add_aliases(aliases, json_object_get(object, "Constants"), spell_constant);
	while (*at && expression->len <= MAX_MAPPING_BYTES) {
		g_autofree char *word = g_strndup(at, strspn(at, WORD_CHARACTERS) ?: 1);

		at += strlen(word);
		if (g_hash_table_contains(aliases, word))
			g_string_append(expression, g_hash_table_lookup(aliases, word));
		else
			g_string_append(expression, same_name(word, "DURATIONTIMEINSECONDS") ?
							    "duration_time" :
							    word);
	}
	json_set_text(object, "MetricExpr", expression->str);
	json_set_text(object, "ScaleUnit", unit);
}
