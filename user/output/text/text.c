// SPDX-License-Identifier: GPL-2.0
/* The text report of a check, an audit or a discovery. */
#include <string.h>

#include "output/text.h"
#include "util/terminal.h"

#define MAX_NAME_WIDTH 44

static const char *source_explained(const char *source)
{
	if (same_name(source, "emulated"))
		return " (a software PMU; this says nothing about silicon)";
	return same_name(source, "documented") ?
		       " (from the vendors' tables; nothing was counted)" :
		       "";
}

const char *status_name(enum status status)
{
	if (status == STATUS_BAD_INPUT)
		return "error";
	return status == STATUS_OK ? "pass" : status == STATUS_FAULT ? "FAIL" : "no verdict";
}

char *backends_format(unsigned int backends)
{
	GString *list = g_string_new(backends ? NULL : "nothing");

	for (enum backend backend = 0; backend < BACKEND_COUNT; backend++)
		if (backends & BIT(backend))
			append_part(list, ", ", "%s", backend_name(backend));
	return g_string_free(list, false);
}

static void print_list(const char *label, const GPtrArray *items, const char *comment)
{
	g_autoptr(GString) list = g_string_new(NULL);
	const char *item;

	for_each_item(item, items)
		append_part(list, ", ", "%s", item);
	if (list->len)
		print_line("%-13s %s%s", label, list->str, comment);
}

/* Each parent folder once, with the names of those in it. */
static void print_skipped(const GPtrArray *folders)
{
	g_autoptr(GString) names = g_string_new(NULL);

	for (guint i = 0; i < folders->len; i++) {
		g_autofree char *parent = g_path_get_dirname(folders->pdata[i]);
		g_autofree char *name = g_path_get_basename(folders->pdata[i]);
		g_autofree char *next = i + 1 < folders->len ?
						g_path_get_dirname(folders->pdata[i + 1]) :
						NULL;

		append_part(names, " ", "%s", name);
		if (!g_strcmp0(parent, next))
			continue;
		print_line("Skipped:      folders of %s for other or unknown CPUs: %s", parent,
			   names->str);
		g_string_truncate(names, 0);
	}
}

static void print_heading(const struct result *result)
{
	g_autofree char *backends = backends_format(result->backends);
	g_autofree char *not_checked = cpuset_format(&result->not_checked);
	const char *library = json_get_text(result->host, "papi_library");
	const char *note;

	if (result->host)
		print_line("CPU:          %s (%s)", json_get_text(result->host, "model"),
			   json_get_text(result->host, "cpu"));
	print_line("Source:       %s%s", result->source, source_explained(result->source));
	if (result->backends || result->host)
		print_line("Read through: %s", backends);
	if (library)
		print_line("PAPI:         %s, %s",
			   json_get_text(result->host, "papi") ?: "not started", library);
	if (result->not_covered)
		print_list("Not covered:", result->not_covered,
			   " (this machine cannot run such work)");
	if (*not_checked)
		print_line("Not checked:  CPU %s (outside this process's cpuset)", not_checked);
	print_skipped(result->skipped);
	for_each_item(note, result->file_notes)
		print_line("%s", note);
}

static enum colour colour_of(enum verdict verdict)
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
	print_part(colour_of(finding->verdict), "%-*s", place->len ? 14 : 0,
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

static bool same_section(const struct finding *a, const struct finding *b)
{
	return !g_strcmp0(a->pmu, b->pmu) && !g_strcmp0(a->file, b->file);
}

/* Whether only the metric's name differs, and there is nothing to do about either. */
static bool same_reason(const struct finding *a, const struct finding *b)
{
	return a->verdict >= VERDICT_UNAVAILABLE && a->verdict == b->verdict && !a->fix &&
	       !b->fix && finding_same_reasons(a, b);
}

static void print_section(struct finding *const *findings, guint count)
{
	int width = 0;

	print_newline();
	print_line("%s%s%s", findings[0]->pmu, findings[0]->file ? ", " : "",
		   findings[0]->file ?: "");
	for (guint i = 0; i < count; i++)
		width = MAX(width, (int)MIN(strlen(findings[i]->metric), MAX_NAME_WIDTH));
	for (guint i = 0; i < count; i++) {
		/* Findings in a row that have the same reason print it once, after the last. */
		if (i + 1 < count && same_reason(findings[i], findings[i + 1]))
			print_headline(findings[i], width);
		else
			finding_print(findings[i], width);
	}
}

static void print_findings(const struct result *result)
{
	struct finding *const *findings = (struct finding *const *)result->findings->pdata;
	g_autoptr(GString) unknown_cpus = g_string_new(NULL);

	for (guint first = 0, end; first < result->findings->len; first = end) {
		for (end = first + 1; end < result->findings->len; end++)
			if (!same_section(findings[first], findings[end]))
				break;
		if (findings[first]->brief)
			append_part(unknown_cpus, " ", "%s", findings[first]->pmu);
		else
			print_section(findings + first, end - first);
	}
	if (unknown_cpus->len) {
		print_newline();
		print_line("not-measured, as fpmsr has no table for them: %s", unknown_cpus->str);
	}
}

static void print_fields(const json_t *fields)
{
	const json_t *field;
	size_t i;

	json_array_foreach(fields, i, field) {
		const int mask = (int)json_integer_value(json_object_get(field, "mask"));
		const int value = (int)json_integer_value(json_object_get(field, "value"));
		g_autofree char *umask = __builtin_popcount(mask) == 1 && value ?
						 g_strdup_printf("bit 0x%02x", mask) :
						 g_strdup_printf("field 0x%02x = 0x%02x", mask,
								 value);

		if (!i)
			print_newline();
		print_line("event 0x%02x, umask %s: %s",
			   (int)json_integer_value(json_object_get(field, "event")), umask,
			   json_get_text(field, "counts"));
	}
}

static void print_summary(const char *label, const struct summary *summary)
{
	g_autoptr(GString) tally = g_string_new(NULL);

	for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
		if (summary->verdicts[verdict])
			append_part(tally, ", ", "%u %s", summary->verdicts[verdict],
				    verdict_name(verdict));
	print_line("%s: %s (%s)", label, status_name(summary->status),
		   tally->len ? tally->str : "no FP metric was found");
}

void result_print_text(const struct result *result)
{
	const char *line;

	print_heading(result);
	if (result->show_matrices)
		matrices_print(result->matrices);
	print_fields(result->fields);
	print_findings(result);
	if (result->matmul)
		matmul_print(result->matmul, result->matmul_order, result->matmul_cpu);
	print_newline();
	for_each_item(line, result->written)
		print_line("%s", line);
	if (result->has_mended)
		print_summary("After mending", &result->mended);
	print_summary("Result", &result->summary);
}
