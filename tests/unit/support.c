// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "cpu/libpfm.h"
#include "support.h"

struct audited audit_text(const char *path, const char *text, const char *cpu)
{
	const struct target target = { cpu ? pmu_by_name(cpu) : NULL };
	const struct scope scope = { &target, !!cpu };
	struct audited audited = { mappings_new(), findings_new() };
	struct mapping *mapping = mapping_parse(path, g_string_new(text), false, NULL);
	struct metric *metric;

	libpfm_allow_absent_pmus(true);
	assert_non_null(mapping);
	g_ptr_array_add(audited.mappings, mapping);
	assert_true(mappings_interpret(audited.mappings, &scope, NULL));
	for_each_item(metric, mapping->metrics)
		judge_everywhere(metric, NULL, audited.findings);
	mappings_mend(audited.mappings);
	return audited;
}

void audited_clear(struct audited *audited)
{
	g_ptr_array_unref(audited->findings);
	g_ptr_array_unref(audited->mappings);
}

const struct finding *finding_for(const struct audited *audited, const char *metric)
{
	const struct finding *finding;

	for_each_item(finding, audited->findings)
		if (same_name(finding->metric, metric))
			return finding;
	fail_msg("no finding for %s", metric);
	abort();
}

struct audited audit_mended(const struct audited *audited, const char *cpu)
{
	const struct mapping *mapping = audited->mappings->pdata[0];
	g_autoptr(GString) text = mapping_render(mapping);

	return audit_text(mapping->path, text->str, cpu);
}

void assert_contains(const char *text, const char *part)
{
	if (!text || !strstr(text, part))
		fail_msg("'%s' lacks '%s'", text ?: "", part);
}

void assert_cause(const struct finding *finding, const char *part)
{
	g_autofree char *cause = finding_cause(finding);

	assert_contains(cause, part);
}
