// SPDX-License-Identifier: GPL-2.0
/* The text report of a check, an audit or a discovery. */
#include <string.h>

#include "output/text/parts.h"
#include "util/terminal.h"

#define HEADING_COLUMN 14
/* So many findings are listed whole even if they are right. */
#define SHORT_LIST 8

static const char *source_explained(const char *source)
{
	if (same_name(source, "emulated"))
		return " (a software PMU; this says nothing about silicon)";
	if (same_name(source, "none"))
		return " (no counter could be read)";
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
	g_autofree char *not_checked = cpuset_format(&result->not_checked);
	const struct tool *tool;
	const char *note;

	if (result->host)
		print_wrapped("CPU:", HEADING_COLUMN, COLOUR_NONE, "%s (%s)",
			      json_get_text(result->host, "model"),
			      json_get_text(result->host, "cpu"));
	print_line("Source:       %s%s", result->source, source_explained(result->source));
	for_each_item(tool, result->tools)
		if (result->verbose && tool->path)
			print_line("Tool:         %s %s, %s", tool->title,
				   tool->version ?: "of unknown version", tool->path);
	if (*not_checked)
		print_line("Not checked:  CPU %s (outside this process's cpuset)", not_checked);
	print_skipped(result->skipped);
	for_each_item(note, result->file_notes)
		if (result->verbose || !result->overview)
			print_line("%s", note);
}

static char *tally_of(const struct summary *summary)
{
	GString *tally = g_string_new(NULL);

	for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
		if (summary->verdicts[verdict])
			append_part(tally, ", ", "%u %s", summary->verdicts[verdict],
				    verdict_name(verdict));
	return g_string_free(tally->len ? tally : g_string_assign(tally, "no FP metric was found"),
			     false);
}

static void print_summary(const char *label, const struct summary *summary)
{
	g_autofree char *tally = tally_of(summary);

	print_line("%s: %s (%s)", label, status_name(summary->status), tally);
}

/* Against a baseline, those that it does not have; else all. */
static GPtrArray *new_findings(const struct result *result)
{
	GPtrArray *findings = g_ptr_array_new();
	struct finding *finding;

	for_each_item(finding, result->findings)
		if (!result->has_baseline ||
		    (!finding->in_baseline && finding->verdict != VERDICT_OK))
			g_ptr_array_add(findings, finding);
	return findings;
}

void result_line_print(const struct result *result)
{
	g_autoptr(GPtrArray) fresh = new_findings(result);
	struct summary summary = findings_summarise(fresh, 0, false);
	g_autofree char *tally = tally_of(&summary);
	const struct finding *finding;
	unsigned int known = 0;

	for_each_item(finding, result->findings)
		known += finding->in_baseline;
	if (result->has_baseline)
		print_wrapped("Result:", strlen("Result: "), COLOUR_NONE,
			      "%s (%u new%s%s; %u in the baseline)",
			      status_name(result->summary.status), fresh->len,
			      fresh->len ? ": " : "", fresh->len ? tally : "", known);
	else
		print_summary("Result", &result->summary);
}

static void print_written(const struct result *result)
{
	const char *line;

	for_each_item(line, result->written)
		print_line("%s", line);
	if (result->has_mended)
		print_summary("After mending", &result->mended);
}

static void print_overview(const struct result *result)
{
	counters_print(result);
	tools_print(result);
	recipes_print(result);
	print_newline();
	print_written(result);
	verdict_print(result);
}

static void offer_fixes(const struct result *result, const GPtrArray *findings)
{
	const struct finding *finding;
	unsigned int fixes = 0;

	for_each_item(finding, findings)
		fixes += !!finding->fix;
	if (fixes && !result->has_mended)
		print_line("%u wrong or missing %s a fix: see --verbose, or write it with --fix.",
			   fixes, fixes == 1 ? "metric has" : "metrics have");
}

/* For files and metrics that were named. */
static void print_outcome(const struct result *result, const GPtrArray *findings)
{
	const struct tool *tool;

	if (result->matrices)
		counters_print(result);
	for_each_item(tool, result->tools)
		if (tool->obstacle.kind && !tool_failed(tool))
			print_wrapped("", 0, COLOUR_YELLOW, "%s gives no count here, as %s.",
				      tool->title, tool->advice);
	if (!result->verbose) {
		unmeasured_print(findings);
		miscounts_print(findings);
		offer_fixes(result, findings);
	}
	if (result->readings)
		print_line("The tool ran for %.1f s, and fpmsr-check for %.1f s more.",
			   result->tool_seconds, result->own_seconds);
	print_written(result);
	result_line_print(result);
}

void result_print_text(const struct result *result)
{
	g_autoptr(GPtrArray) findings = new_findings(result);

	print_heading(result);
	if (result->fields) {
		discovery_print(result);
		return;
	}
	readings_print(result->readings);
	if (result->show_matrices)
		matrices_print(result->matrices);
	if (result->verbose)
		listing_print(result->findings, true);
	else if (!result->overview && !result->has_baseline &&
		 (result->named || findings->len <= SHORT_LIST))
		listing_print(findings, false);
	else if (!result->overview)
		problems_print(findings);
	if (result->matmul)
		matmul_print(result->matmul, result->matmul_order, result->matmul_cpu);
	/* The plain overview needs every line of the screen. */
	if (!result->overview || result->verbose || result->show_matrices || result->matmul)
		print_newline();
	if (result->overview)
		print_overview(result);
	else
		print_outcome(result, findings);
}
