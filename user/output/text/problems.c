// SPDX-License-Identifier: GPL-2.0
/* States each problem once: wrong definitions, what was not measured, and CPUs that miscount. */
#include <string.h>

#include "output/text/parts.h"

#define INDENT 4
#define NAMES_ROOM 50
#define PMUS_ROOM 36
#define MAX_CAUSES 3

/* A witness of an instruction count is left to --verbose, so those of one line are one problem. */
char *problem_key(const struct finding *finding)
{
	g_autofree char *brief = NULL;

	if (finding->verdict != VERDICT_MIS_MAPPED && !finding->regression)
		return NULL;
	brief = finding->counts_flops || !finding->witness ? finding_in_brief(finding) : NULL;
	return g_strdup_printf("%s\n%u\n%s\n%d\n%s", finding->file ?: "", finding->line,
			       finding->metric, finding->verdict, brief ?: "");
}

static char *file_of_first(const GPtrArray *group)
{
	return ((const struct finding *)group->pdata[0])->file;
}

static int by_place(const void *left, const void *right)
{
	const struct finding *a = (*(GPtrArray *const *)left)->pdata[0],
			     *b = (*(GPtrArray *const *)right)->pdata[0];

	return g_strcmp0(a->file, b->file) ?: (a->line > b->line) - (a->line < b->line);
}

char *problem_describe(const GPtrArray *group, bool with_cause)
{
	const struct finding *first = group->pdata[0];
	g_autofree char *pmus = pmu_names(group, PMUS_ROOM), *brief = finding_in_brief(first);

	with_cause |= first->counts_flops || !first->witness;
	return g_strdup_printf("%s %s%s on %s%s%s", first->metric,
			       first->regression		   ? "was right, and is now " :
			       first->verdict == VERDICT_MISCOUNTS ? "" :
								     "is ",
			       verdict_name(first->verdict), pmus, with_cause && *brief ? ": " : "",
			       with_cause ? brief : "");
}

static void print_definition(const GPtrArray *group)
{
	const struct finding *first = group->pdata[0];
	g_autofree char *line = first->line ? g_strdup_printf("  line %u", first->line) :
					      g_strdup("");
	g_autofree char *text = problem_describe(group, false);

	print_wrapped(line, first->line ? (int)strlen("  line 10000 ") : INDENT, COLOUR_NONE, "%s",
		      text);
}

void problems_print(const GPtrArray *findings)
{
	g_autoptr(GPtrArray) groups = findings_group(findings, problem_key);
	const GPtrArray *group;

	g_ptr_array_sort(groups, by_place);
	for_each_item(group, groups) {
		if (!group_at ||
		    g_strcmp0(file_of_first(group), file_of_first(groups->pdata[group_at - 1]))) {
			print_newline();
			print_line("%s", file_of_first(group) ?: "");
		}
		print_definition(group);
	}
}

static char *unmeasured_key(const struct finding *finding)
{
	if (finding->verdict != VERDICT_NOT_MEASURED || finding->regression)
		return NULL;
	return g_strdup(finding->reasons->len ? finding->reasons->pdata[0] : "no cause is known");
}

void unmeasured_print(const GPtrArray *findings)
{
	g_autoptr(GPtrArray) groups = findings_group(findings, unmeasured_key);
	const GPtrArray *group;

	for_each_item(group, groups) {
		g_autofree char *cause = unmeasured_key(group->pdata[0]);
		g_autofree char *names = metric_names(group, NAMES_ROOM);
		g_autofree char *cpus = findings_cpus(group), *pmus = pmu_names(group, PMUS_ROOM);

		if (group_at == MAX_CAUSES && groups->len > MAX_CAUSES + 1) {
			print_line("Others are not measured for %u more causes.",
				   groups->len - group_at);
			break;
		}
		print_wrapped("", 0, COLOUR_YELLOW, "Not measured%s%s (%s): %s.",
			      *cpus ? " on CPU " : " on ", *cpus ? cpus : pmus, names, cause);
	}
}

static char *miscount_key(const struct finding *finding)
{
	g_autofree char *cpus = finding->cpus ? cpuset_format(finding->cpus) : NULL;

	return finding->verdict == VERDICT_MISCOUNTS ?
		       g_strdup_printf("%s %d", cpus ?: "", finding->layer) :
		       NULL;
}

static void print_miscount(const GPtrArray *group)
{
	const struct finding *finding, *shown = group->pdata[0];
	g_autofree char *cpus = findings_cpus(group), *cause = NULL;

	for_each_item(finding, group)
		if (finding->odd_cpu > shown->odd_cpu)
			shown = finding;
	cause = finding_cause(shown);
	print_wrapped("", 0, COLOUR_RED, "%s%s miscounts (layer %s%s%s): %s%s%s%s.",
		      *cpus ? "CPU " : "A CPU", cpus, layer_name(shown->layer),
		      shown->odd_cpu ? ", odd-cpu" : "",
		      shown->in_baseline ? ", in the baseline" : "", shown->witness ? "on " : "",
		      shown->witness ?: "", shown->witness ? ", " : "", cause ?: "");
}

void miscounts_print(const GPtrArray *findings)
{
	g_autoptr(GPtrArray) groups = findings_group(findings, miscount_key);
	g_autoptr(GPtrArray) rest = g_ptr_array_new();
	g_autofree char *cpus = NULL;
	GPtrArray *group;

	for_each_item(group, groups) {
		if (group_at < MAX_CAUSES)
			print_miscount(group);
		else
			g_ptr_array_extend(rest, group, NULL, NULL);
	}
	cpus = findings_cpus(rest);
	if (rest->len)
		print_wrapped("", 0, COLOUR_RED, "CPU %s miscounts in other ways.", cpus);
}
