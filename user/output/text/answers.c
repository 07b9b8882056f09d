// SPDX-License-Identifier: GPL-2.0
/* Answers the three questions: are the counters right, are the tools, and how to count. */
#include <string.h>

#include "output/text/parts.h"

#define INDENT 2
#define TOOL_COLUMN 17
#define ANSWER_ROOM (80 - TOOL_COLUMN)

static char *only_miscounts(const struct finding *finding)
{
	return finding->verdict == VERDICT_MISCOUNTS ? g_strdup("") : NULL;
}

void counters_print(const struct result *result)
{
	const struct finding *worst = result->counters;
	g_autoptr(GPtrArray) faults = findings_group(result->findings, only_miscounts);
	g_autofree char *backends = backends_format(result->backends);
	g_autofree char *not_covered = join_texts(result->not_covered, ", ");
	g_autofree char *cpus = faults->len ? findings_cpus(faults->pdata[0]) :
					      cpuset_format(worst && worst->verdict != VERDICT_OK ?
								    worst->cpus :
								    &result->cpus);
	const enum verdict verdict = worst ? worst->verdict : VERDICT_NOT_MEASURED;
	g_autoptr(GString) text = g_string_new(NULL);

	g_string_printf(text, "%s on CPU %s.",
			verdict == VERDICT_OK	     ? "Yes," :
			verdict == VERDICT_MISCOUNTS ? "No, not" :
						       "Not measured",
			cpus);
	if (result->backends)
		g_string_append_printf(text, " Read through %s.", backends);
	if (*not_covered && result->backends)
		g_string_append_printf(text, " No %s work runs here.", not_covered);
	print_line("Do the counters count right?");
	print_wrapped("", INDENT, verdict_colour(verdict), "%s", text->str);
}

/* "PAPI 7.0.0". What a distribution adds to the number would not fit. */
static char *label_of(const struct tool *tool)
{
	return g_strdup_printf("%*s%s %.*s", INDENT, "", tool->title,
			       (int)strspn(tool->version ?: "", "0123456789."),
			       tool->version ?: "");
}

static char *describe_flops(const struct result *result, const struct tool *tool)
{
	static const char *const openings[VERDICT_COUNT] = {
		[VERDICT_OK] = "Yes: ",
		[VERDICT_LIMITED] = "Yes, but with SP and DP added up: ",
		[VERDICT_ESTIMATED] = "Only estimates, by multiplexing: ",
		[VERDICT_MIS_MAPPED] = "No, these are wrong: ",
	};
	g_autoptr(GPtrArray) worst = g_ptr_array_new();
	g_autofree char *text = NULL;
	struct finding *finding;

	for_each_item(finding, result->findings)
		if (same_name(finding->tool, tool->name) && finding->counts_flops &&
		    finding->verdict == tool->flops && !finding->aside)
			g_ptr_array_add(worst, finding);
	if (tool->flops == VERDICT_UNAVAILABLE)
		return g_strdup_printf("It has no FLOP count for this CPU%s.",
				       findings_have_fix(worst) ? ", but --fix adds one" : "");
	if (!openings[tool->flops]) {
		text = findings_cpus(worst);
		return g_strdup_printf("%s on CPU %s; see below.",
				       tool->flops == VERDICT_MISCOUNTS ? "No, not" :
									  "Not measured",
				       text);
	}
	text = metric_names(worst, ANSWER_ROOM - strlen(openings[tool->flops]));
	return g_strconcat(openings[tool->flops], text, NULL);
}

void tools_print(const struct result *result)
{
	const struct tool *tool;

	if (result->tools->len)
		print_line("Do the tools report right FLOP counts?");
	for_each_item(tool, result->tools) {
		g_autofree char *label = label_of(tool);
		g_autofree char *text = NULL;

		if (tool_failed(tool))
			text = g_strdup("Not measured; see below.");
		else if (tool->obstacle.kind)
			text = g_strdup_printf("No count here, as %s.", tool->advice);
		else
			text = describe_flops(result, tool);
		print_wrapped(label, TOOL_COLUMN, verdict_colour(tool->flops), "%s", text);
	}
}

/* A command is for copying, so it is never wrapped. */
static void print_recipe(const struct recipe *recipe, bool with_note)
{
	g_autofree char *label = g_strdup_printf("%*s%s", INDENT, "", recipe->tool->title);
	const int column = INDENT + (int)strlen("LIKWID  ");

	if (recipe->setup)
		print_line("%-*s%s", column, label, recipe->setup);
	print_line("%-*s%s PROGRAM", column, recipe->setup ? "" : label, recipe->command);
	if (!g_str_has_suffix(recipe->command, recipe->formula))
		print_wrapped("", column, COLOUR_NONE, "and read %s%s", recipe->formula,
			      recipe->is_rate ? ", times the runtime" : "");
	if (recipe->needs)
		print_wrapped("", column, COLOUR_NONE, "%s", recipe->needs);
	if (with_note && recipe->note)
		print_wrapped("", column, COLOUR_YELLOW, "(%s)", recipe->note);
}

/* A note that all of them share is printed once, in the question's own line. */
static void print_recipes_for(const struct result *result, const char *metric, const char *what)
{
	g_autoptr(GPtrArray) recipes = g_ptr_array_new();
	const struct recipe *recipe;
	const char *shared = NULL;

	for (guint i = 0; i < result->recipes->len; i++) {
		recipe = &g_array_index(result->recipes, struct recipe, i);
		if (!same_name(recipe->metric, metric))
			continue;
		shared = !recipes->len || shared == recipe->note ? recipe->note : NULL;
		g_ptr_array_add(recipes, (void *)recipe);
	}
	if (recipes->len)
		print_wrapped("", 0, COLOUR_NONE, "How do I get a right %s?%s%s%s", what,
			      shared ? " (" : "", shared ?: "", shared ? ")" : "");
	for_each_item(recipe, recipes)
		print_recipe(recipe, !shared);
}

void recipes_print(const struct result *result)
{
	print_recipes_for(result, "DP_OPS", "DP count");
	if (!result->verbose)
		return;
	print_recipes_for(result, "SP_OPS", "SP count");
	print_recipes_for(result, "FP_OPS", "count of all FLOPs");
}
