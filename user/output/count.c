// SPDX-License-Identifier: GPL-2.0
/* Prints a program's counts, for people and as JSON. */
#include <inttypes.h>

#include "output/program.h"
#include "util/json.h"
#include "util/terminal.h"

static void print_value(const struct count *count, size_t preset)
{
	static const char *const prefixes[] = { "", "k", "M", "G", "T", "P" };
	double rate = (double)count->values[preset] / count->seconds;
	size_t prefix = 0;

	for (; rate >= THOUSAND && prefix + 1 < ARRAY_SIZE(prefixes); prefix++)
		rate /= THOUSAND;
	print_line("%-8s %20" PRId64 "  %7.3f %s%s/s%s", preset_short_name(&presets[preset]),
		   count->values[preset], rate, prefixes[prefix],
		   presets[preset].meaning.unit == UNIT_FLOPS ? "FLOP" : "INS",
		   count->doubts->len ? "  (not exact)" : "");
}

void count_print_text(const struct count *count)
{
	g_autofree char *left_out = join_in_words(count->left_out, " and ");
	g_autofree char *others = join_in_words(count->need_own_run, " or --metric ");
	const char *doubt;

	for (size_t i = 0; i < PRESET_COUNT; i++)
		if (count_has(count, i))
			print_value(count, i);
	print_wrapped("", 0, COLOUR_NONE, "%s in %.3f s%s. Left out: %s.",
		      count->doubts->len ? "Counted" : "Counted exactly", count->seconds,
		      same_name(count->source, "emulated") ? ", on an emulated PMU" : "", left_out);
	if (*others)
		print_wrapped("", 0, COLOUR_NONE,
			      "For one precision, run it again with --metric %s.", others);
	for_each_item(doubt, count->doubts)
		print_wrapped("", 0, COLOUR_YELLOW, "Not exact: %s.", doubt);
}

void count_print_json(const struct count *count)
{
	g_autoptr(json_t) document = json_document();
	json_t *counts = json_array(), *command = json_array();

	for (size_t i = 0; i < PRESET_COUNT; i++)
		if (count_has(count, i))
			json_array_append_new(counts,
					      json_pack("{ss sI sb sf}", "metric",
							preset_short_name(&presets[i]), "value",
							(json_int_t)count->values[i], "exact",
							!count->doubts->len, "per_second",
							(double)count->values[i] / count->seconds));
	for (char *const *word = count->command; *word; word++)
		json_array_append_new(command, json_text(*word));
	json_set_text(document, "source", count->source);
	json_object_set_new(document, "command", command);
	json_object_set_new(document, "summary", json_pack("{si}", "status", count->status));
	json_object_set_new(document, "seconds", json_real(count->seconds));
	json_object_set_new(document, "counts", counts);
	json_object_set_new(document, "left_out", json_texts(count->left_out));
	json_object_set_new(document, "notes", json_texts(count->doubts));
	json_print(document);
}
