// SPDX-License-Identifier: GPL-2.0
/* Runs the tool on one piece of work, and finds its answer in what it prints. */
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "profiler/profiler.h"
#include "util/process.h"

#define PLACEHOLDER "{}"
#define ANY_NUMBER "(?<![\\w.])\\d+(?:[,.'_\\x{a0}\\x{202f}]\\d+)*(?:[eE][-+]?\\d+)?"

static GRegex *compile(const char *option, const char *pattern, GError **error)
{
	g_autoptr(GError) problem = NULL;
	g_autofree char *valid = g_utf8_make_valid(pattern, -1);
	GRegex *regex = g_regex_new(valid, G_REGEX_MULTILINE, 0, &problem);

	if (!regex)
		fail(error, "%s: %s", option, problem->message);
	return regex;
}

bool profiled_init(struct profiled *tool, char *const *command, const char *number,
		   const char *seconds, double scale, GError **error)
{
	*tool = (struct profiled){ command, .scale = scale };
	if (!g_strv_contains((const char *const *)command + 1, PLACEHOLDER))
		return fail(error, "the tool's command needs the argument " PLACEHOLDER
				   ", where the program to count goes");
	tool->number = compile("--read", number ?: ANY_NUMBER, error);
	tool->seconds = tool->number && seconds ? compile("--seconds", seconds, error) : NULL;
	return !*error;
}

void profiled_clear(struct profiled *tool)
{
	g_clear_pointer(&tool->number, g_regex_unref);
	g_clear_pointer(&tool->seconds, g_regex_unref);
}

static GPtrArray *command_for(const struct profiled *tool, int w, uint64_t instructions)
{
	GPtrArray *words = g_ptr_array_new_with_free_func(g_free);

	for (char *const *word = tool->command; *word; word++) {
		if (strcmp(*word, PLACEHOLDER) != 0) {
			g_ptr_array_add(words, g_strdup(*word));
			continue;
		}
		g_ptr_array_add(words, g_file_read_link("/proc/self/exe", NULL) ?:
					       g_strdup(program_invocation_name));
		g_ptr_array_add(words, g_strdup("work"));
		g_ptr_array_add(words, g_strdup("--quiet"));
		g_ptr_array_add(words, g_strdup(workloads[w].name));
		g_ptr_array_add(words, g_strdup_printf("%" PRIu64, instructions));
	}
	g_ptr_array_add(words, NULL);
	return words;
}

/* The first group of the last match, or all of that match if the expression has no group. */
static bool find_number(const GRegex *regex, const char *text, struct reading *reading)
{
	g_autoptr(GMatchInfo) match = NULL;
	g_autofree char *last = NULL;

	for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
	     g_match_info_next(match, NULL)) {
		g_free(last);
		last = g_match_info_fetch(match, g_regex_get_capture_count(regex) > 0);
	}
	return last && number_read(last, reading);
}

bool profiled_read(struct profiled *tool, int w, uint64_t instructions, struct reading *reading,
		   GError **error)
{
	g_autoptr(GPtrArray) words = command_for(tool, w, instructions);
	const int64_t start = g_get_monotonic_time();
	g_autoptr(GString) output = process_capture((char *const *)words->pdata, true, error);
	g_autofree char *text = output ? g_utf8_make_valid(output->str, (gssize)output->len) : NULL;
	struct reading time = { 1, 0 };

	tool->busy_us += g_get_monotonic_time() - start;
	if (!text) {
		g_prefix_error(error, "the tool failed on %s: ", workloads[w].name);
		return false;
	}
	if (!find_number(tool->number, text, reading))
		return fail(error, "the tool printed no number for %s where --read looks",
			    workloads[w].name);
	if (tool->seconds && !find_number(tool->seconds, text, &time))
		return fail(error, "the tool printed no time for %s where --seconds looks",
			    workloads[w].name);
	reading->tolerance = tool->scale * (reading->tolerance * (time.value + time.tolerance) +
					    fabs(reading->value) * time.tolerance);
	reading->value *= tool->scale * time.value;
	return true;
}
