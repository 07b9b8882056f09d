// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <string.h>

#include "cmd/conclude.h"
#include "util/terminal.h"

bool load_baseline(const struct options *options, struct saved *baseline, GError **error)
{
	*baseline = (struct saved){ 0 };
	return !options->baseline || saved_load(baseline, options->baseline, error);
}

bool check_metric_names(const struct options *options, const GPtrArray *mappings, GError **error)
{
	g_autoptr(GPtrArray) one = g_ptr_array_new();
	const struct scope scope = { .metrics = one };
	const struct mapping *mapping;
	const struct metric *metric;
	char *name;

	for_each_item(name, options->metrics) {
		bool found = false;

		g_ptr_array_set_size(one, 0);
		g_ptr_array_add(one, name);
		for_each_item(mapping, mappings)
			for_each_item(metric, mapping->metrics)
				found |= scope_wants(&scope, metric->name);
		if (!found)
			return fail(error, "--metric %s: no FP metric has this name", name);
	}
	return true;
}

void collect_fixes(struct result *result, const GPtrArray *mappings)
{
	const struct mapping *mapping;
	struct finding *finding;
	const char *remark;

	for_each_item(finding, result->findings) {
		if (!finding->subject || !finding_takes_fix(finding))
			continue;
		finding->fix = g_strdup(finding->subject->fix);
		if (!finding->fix && finding->subject->why_unmended)
			finding_add_reason(finding, "%s", finding->subject->why_unmended);
	}
	for_each_item(mapping, mappings)
		for_each_item(remark, mapping->notes)
			g_ptr_array_add(result->remarks, g_strdup(remark));
}

/* The length of the folder that all of @paths lie in, with its slash. */
static size_t common_folder(const GPtrArray *paths)
{
	const char *first = paths->pdata[0], *path;
	size_t length = strrchr(first, '/') + 1 - first;

	for_each_item(path, paths)
		while (strncmp(path, first, length) != 0 || first[length - 1] != '/')
			length--;
	return length;
}

static GPtrArray *output_paths(const struct options *options, const GPtrArray *mappings)
{
	g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func(g_free);
	GPtrArray *outputs = g_ptr_array_new_with_free_func(g_free);
	const struct mapping *mapping = mappings->pdata[0];
	const char *source;
	size_t skip;

	if (mappings->len == 1 && !mapping->found_in_folder) {
		g_ptr_array_add(outputs, g_strdup(options->fix));
		return outputs;
	}
	for_each_item(mapping, mappings)
		g_ptr_array_add(sources, g_canonicalize_filename(mapping->path, NULL));
	/* OUT stands for the folder that was named, however deep its files lie. */
	for_each_item(source, options->files)
		if (g_file_test(source, G_FILE_TEST_IS_DIR)) {
			g_autofree char *folder = g_canonicalize_filename(source, NULL);

			g_ptr_array_add(sources, g_strconcat(folder, "/", NULL));
		}
	skip = common_folder(sources);
	for (guint i = 0; i < mappings->len; i++)
		g_ptr_array_add(outputs, g_build_filename(options->fix,
							  (char *)sources->pdata[i] + skip, NULL));
	return outputs;
}

static bool write_mapping(const struct mapping *mapping, const char *path, bool in_folder,
			  struct result *result, GError **error)
{
	g_autoptr(GString) text = mapping_render(mapping);
	g_autofree char *absolute = g_canonicalize_filename(path, NULL);
	g_autofree char *folder = g_path_get_dirname(absolute);
	g_autofree char *quoted = g_shell_quote(absolute);
	const struct metric *metric;
	unsigned int fixes = 0;

	if (in_folder && g_mkdir_with_parents(folder, 0777))
		return fail(error, "%s: %s", folder, strerror(errno));
	if (!file_write(path, text, error))
		return false;
	for_each_item(metric, mapping->metrics)
		fixes += !!metric->fix;
	if (fixes || !in_folder)
		g_ptr_array_add(result->written, g_strdup_printf("Wrote %s with %u fix%s.", path,
								 fixes, fixes == 1 ? "" : "es"));
	if (mapping->format == &papi_format)
		g_ptr_array_add(result->written,
				g_strconcat("To use it: export PAPI_CSV_EVENT_FILE=",
					    g_regex_match_simple("^[\\w./+-]+$", absolute,
								 G_REGEX_RAW, 0) ?
						    absolute :
						    quoted,
					    NULL));
	return true;
}

bool write_fixes(const struct options *options, const GPtrArray *mappings, struct result *result,
		 GError **error)
{
	const char *const others[] = { options->run, options->baseline, options->papi };
	g_autoptr(GPtrArray) inputs = g_ptr_array_new();
	g_autoptr(GPtrArray) outputs = NULL;
	const struct mapping *mapping;
	const char *output;

	if (!options->fix || !mappings->len)
		return true;
	for_each_item(mapping, mappings)
		g_ptr_array_add(inputs, mapping->path);
	for (size_t i = 0; i < ARRAY_SIZE(others); i++)
		if (others[i])
			g_ptr_array_add(inputs, (char *)others[i]);
	outputs = output_paths(options, mappings);
	if (!files_may_write(outputs, inputs, error))
		return false;
	for_each_item(output, outputs)
		if (!write_mapping(mappings->pdata[output_at], output, strcmp(output, options->fix),
				   result, error))
			return false;
	return true;
}

bool print_as_json(const struct options *options, const struct result *result)
{
	g_autoptr(json_t) document = options->json ? result_to_json(result) : NULL;
	const char *line;

	if (!document)
		return false;
	for_each_item(line, result->remarks)
		say("%s", line);
	for_each_item(line, result->written)
		say("%s", line);
	json_print(document);
	return true;
}
