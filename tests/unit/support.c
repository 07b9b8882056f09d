// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "support.h"

const struct finding *finding_for(const struct audited *audited, const char *metric)
{
	const struct finding *finding;

	for_each_item(finding, audited->findings)
		if (same_name(finding->metric, metric))
			return finding;
	fail_msg("no finding for %s", metric);
	abort();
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

void assert_mending_is_sound(const struct audited *audited, const char *cpu)
{
	g_autofree char *fault = mending_fault(audited, cpu);

	if (fault)
		fail_msg("%s in:\n%s", fault, audited_text(audited));
}
