// SPDX-License-Identifier: GPL-2.0
#include "model/result.h"
#include "util/terminal.h"

void result_init(struct result *result, const char *source)
{
	*result = (struct result){
		.source = source,
		.findings = findings_new(),
		.notes = g_ptr_array_new_with_free_func(g_free),
		.remarks = g_ptr_array_new_with_free_func(g_free),
		.written = g_ptr_array_new_with_free_func(g_free),
	};
}

void result_clear(struct result *result)
{
	json_decref(result->host);
	g_ptr_array_unref(result->findings);
	g_ptr_array_unref(result->notes);
	g_ptr_array_unref(result->remarks);
	g_ptr_array_unref(result->written);
	g_clear_pointer(&result->groups, g_ptr_array_unref);
	g_clear_pointer(&result->not_covered, g_ptr_array_unref);
	g_clear_pointer(&result->matmul, g_array_unref);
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

enum status findings_status(const GPtrArray *findings, unsigned int fail_on, bool live)
{
	const struct finding *finding;
	guint unmeasured = 0;

	for_each_item(finding, findings) {
		if (finding_fails(finding, fail_on))
			return STATUS_FAULT;
		unmeasured += finding->verdict == VERDICT_NOT_MEASURED;
	}
	return unmeasured == findings->len || (live && unmeasured) ? STATUS_NOT_MEASURED :
								     STATUS_OK;
}
