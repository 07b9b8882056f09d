// SPDX-License-Identifier: GPL-2.0
/* Annotations for GitHub Actions: a workflow command for each line that fails the check. */
#include <string.h>

#include "output/text/parts.h"

/* GitHub's own escapes: these three in a message, and all five in a property. */
static char *escape(const char *text, bool in_property)
{
	GString *escaped = g_string_new(NULL);

	for (; *text; text++) {
		if (strchr(in_property ? "%\r\n:," : "%\r\n", *text))
			g_string_append_printf(escaped, "%%%02X", *text);
		else
			g_string_append_c(escaped, *text);
	}
	return g_string_free(escaped, false);
}

static char *annotation_key(const struct finding *finding)
{
	return problem_key(finding) ?: g_strdup_printf("%p", finding);
}

static void annotate(const GPtrArray *group)
{
	const struct finding *first = group->pdata[0];
	const char *path = first->file ?: "";
	g_autofree char *file = escape(g_str_has_prefix(path, "./") ? path + strlen("./") : path,
				       true);
	g_autofree char *title = escape(first->metric, true);
	g_autofree char *problem = problem_describe(group, true);
	g_autofree char *text = g_strjoin("\nFix: ", problem, first->fix, NULL);
	g_autofree char *message = escape(text, false);
	g_autoptr(GString) place = g_string_new(NULL);

	if (*file)
		g_string_printf(place, "file=%s,", file);
	if (*file && first->line)
		g_string_append_printf(place, "line=%u,", first->line);
	print_line("::error %stitle=%s::%s", place->str, title, message);
}

void findings_print_github(const GPtrArray *findings, unsigned int fail_on)
{
	g_autoptr(GPtrArray) failing = g_ptr_array_new(), groups = NULL;
	struct finding *finding;
	const GPtrArray *group;

	for_each_item(finding, findings)
		if (finding_fails(finding, fail_on))
			g_ptr_array_add(failing, finding);
	groups = findings_group(failing, annotation_key);
	for_each_item(group, groups)
		annotate(group);
}

void result_print_github(const struct result *result)
{
	const char *line;

	for_each_item(line, result->file_notes) {
		g_autofree char *message = escape(line, false);

		print_line("::warning::%s", message);
	}
	for_each_item(line, result->written)
		say("%s", line);
	findings_print_github(result->findings, result->fail_on);
	result_line_print(result);
}
