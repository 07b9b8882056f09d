// SPDX-License-Identifier: GPL-2.0
/* Lists findings one by one. */
#include <string.h>

#include "output/text/parts.h"

#define MAX_NAME_WIDTH 44
#define DETAIL_INDENT 6

enum colour verdict_colour(enum verdict verdict)
{
	static const enum colour colours[VERDICT_COUNT] = {
		[VERDICT_OK] = COLOUR_GREEN,	     [VERDICT_LIMITED] = COLOUR_YELLOW,
		[VERDICT_ESTIMATED] = COLOUR_YELLOW, [VERDICT_MIS_MAPPED] = COLOUR_RED,
		[VERDICT_MISCOUNTS] = COLOUR_RED,    [VERDICT_NOT_MEASURED] = COLOUR_YELLOW,
	};

	return colours[verdict];
}

static void print_detail(const char *label, char *const *lines, size_t count)
{
	for (size_t i = 0; i < count; i++)
		print_line("      %-8s %s", i ? "" : label, lines[i]);
}

static void print_headline(const struct finding *finding, int name_width)
{
	g_autofree char *cpus = finding->cpus ? cpuset_format(finding->cpus) : NULL;
	g_autoptr(GString) place = g_string_new(NULL);

	if (cpus)
		append_part(place, " ", "CPU %s", cpus);
	if (finding->layer)
		append_part(place, ", ", "layer %s", layer_name(finding->layer));
	if (finding->line && finding->verdict != VERDICT_OK &&
	    finding->verdict != VERDICT_MISCOUNTS)
		append_part(place, ", ", "line %u", finding->line);
	if (finding->odd_cpu)
		append_part(place, ", ", "odd-cpu");
	if (finding->in_baseline)
		append_part(place, ", ", "in the baseline");
	print_part(COLOUR_NONE, "  %-*s  ", name_width, finding->metric);
	print_part(verdict_colour(finding->verdict), "%-*s", place->len ? 14 : 0,
		   verdict_name(finding->verdict));
	print_line("%s", place->str);
}

void finding_print(const struct finding *finding, int name_width)
{
	g_auto(GStrv) fix = g_strsplit(finding->fix ?: "", "\n", -1);

	print_headline(finding, name_width);
	if (finding->witness)
		print_line("      witness: one %s should add %.10g and adds %.10g",
			   finding->witness, finding->expected, finding->observed);
	print_detail("cause:", (char **)finding->reasons->pdata, finding->reasons->len);
	print_detail("fix:", fix, g_strv_length(fix));
}

char *finding_in_brief(const struct finding *finding)
{
	GString *text = g_string_new(NULL);

	if (finding->witness)
		append_part(text, "", "one %s should add %.10g and adds %.10g", finding->witness,
			    finding->expected, finding->observed);
	if (finding->reasons->len)
		append_part(text, "; ", "%s", (char *)finding->reasons->pdata[0]);
	return g_string_free(text, false);
}

/* The report ends with the causes of miscounts and of what was not measured. */
static void print_briefly(const struct finding *finding, int name_width)
{
	g_autofree char *text = finding_in_brief(finding);

	print_headline(finding, name_width);
	if (finding->verdict != VERDICT_MISCOUNTS && finding->verdict != VERDICT_NOT_MEASURED)
		print_wrapped("", DETAIL_INDENT, COLOUR_NONE, "%s", text);
}

static bool same_section(const struct finding *a, const struct finding *b)
{
	return !g_strcmp0(a->pmu, b->pmu) && !g_strcmp0(a->file, b->file) &&
	       !g_strcmp0(a->tool, b->tool);
}

/* Whether only the metric's name differs, and there is nothing to do about either. */
static bool same_reason(const struct finding *a, const struct finding *b)
{
	return (a->verdict == VERDICT_UNAVAILABLE || a->verdict == VERDICT_NOT_MEASURED) &&
	       a->verdict == b->verdict && !a->fix && !b->fix && finding_same_reasons(a, b);
}

static void print_section(struct finding *const *findings, guint count, bool in_full)
{
	const char *origin = findings[0]->file ?: findings[0]->tool;
	int width = 0;

	print_newline();
	print_line("%s%s%s", findings[0]->pmu, origin ? ", " : "", origin ?: "");
	for (guint i = 0; i < count; i++)
		width = MAX(width, (int)MIN(strlen(findings[i]->metric), MAX_NAME_WIDTH));
	for (guint i = 0; i < count; i++) {
		/* Findings in a row that have the same reason print it once, after the last. */
		if (i + 1 < count && same_reason(findings[i], findings[i + 1]))
			print_headline(findings[i], width);
		else
			(in_full ? finding_print : print_briefly)(findings[i], width);
	}
}

void listing_print(const GPtrArray *list, bool in_full)
{
	struct finding *const *findings = (struct finding *const *)list->pdata;
	g_autoptr(GString) unknown_cpus = g_string_new(NULL);

	for (guint first = 0, end; first < list->len; first = end) {
		for (end = first + 1; end < list->len; end++)
			if (!same_section(findings[first], findings[end]))
				break;
		if (findings[first]->brief)
			append_part(unknown_cpus, " ", "%s", findings[first]->pmu);
		else
			print_section(findings + first, end - first, in_full);
	}
	if (unknown_cpus->len) {
		print_newline();
		print_line("not-measured, as fpmsr has no table for them: %s", unknown_cpus->str);
	}
}
