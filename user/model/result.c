// SPDX-License-Identifier: GPL-2.0
/* Creating a result, and working out its exit status. */
#include "model/result.h"
#include "util/terminal.h"

void result_init(struct result *result, const char *source)
{
	*result = (struct result){
		.source = source,
		.findings = findings_new(),
		.tools = g_ptr_array_new_with_free_func((GDestroyNotify)tool_free),
		.recipes = g_array_new(false, false, sizeof(struct recipe)),
		.judged_in_full = g_ptr_array_new(),
		.notes = g_ptr_array_new_with_free_func(g_free),
		.skipped = g_ptr_array_new_with_free_func(g_free),
		.file_notes = g_ptr_array_new_with_free_func(g_free),
		.written = g_ptr_array_new_with_free_func(g_free),
	};
}

void result_clear(struct result *result)
{
	g_clear_pointer(&result->counters, finding_free);
	g_ptr_array_unref(result->tools);
	g_array_unref(result->recipes);
	g_ptr_array_unref(result->judged_in_full);
	json_decref(result->host);
	json_decref(result->fields);
	json_decref(result->readings);
	g_ptr_array_unref(result->skipped);
	g_ptr_array_unref(result->findings);
	g_ptr_array_unref(result->notes);
	g_ptr_array_unref(result->file_notes);
	g_ptr_array_unref(result->written);
	g_clear_pointer(&result->matrices, g_ptr_array_unref);
	g_clear_pointer(&result->not_covered, g_ptr_array_unref);
	g_clear_pointer(&result->matmul, g_array_unref);
}

void result_nothing_read(struct result *result)
{
	if (same_name(result->source, "measured"))
		result->source = "none";
}

void result_note(struct result *result, const char *format, ...)
{
	va_list args;
	char *note;

	va_start(args, format);
	note = g_strdup_vprintf(format, args);
	va_end(args);
	g_ptr_array_add(result->notes, note);
	say("%s", note);
}

struct summary findings_summarise(const GPtrArray *findings, unsigned int fail_on, bool live)
{
	struct summary summary = { STATUS_OK };
	const struct finding *finding;
	unsigned int unmeasured = 0;

	for_each_item(finding, findings) {
		summary.verdicts[finding->verdict]++;
		unmeasured += finding->verdict == VERDICT_NOT_MEASURED && !finding->aside;
		if (finding_fails(finding, fail_on))
			summary.status = STATUS_FAULT;
	}
	if (!summary.status &&
	    (summary.verdicts[VERDICT_NOT_MEASURED] == findings->len || (live && unmeasured)))
		summary.status = STATUS_NOT_MEASURED;
	return summary;
}

const struct finding *findings_worst_failure(const GPtrArray *findings, unsigned int fail_on)
{
	const struct finding *finding, *worst = NULL;

	for_each_item(finding, findings) {
		if (!finding_fails(finding, fail_on) ||
		    (finding->verdict == VERDICT_MIS_MAPPED && !finding_counts_flops(finding)))
			continue;
		if (!worst || verdict_severity(finding->verdict) > verdict_severity(worst->verdict))
			worst = finding;
	}
	return worst;
}
