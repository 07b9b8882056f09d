// SPDX-License-Identifier: GPL-2.0
/* Writes the mended files, and says how to use them. */
#include <errno.h>

#include "check/steps.h"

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

static bool is_one_file(const struct check *check)
{
	const GPtrArray *paths = check->request.paths;
	const struct mapping *first = check->mappings->len ? check->mappings->pdata[0] : NULL;

	return check->mappings->len == 1 && !first->provenance.found_in_folder &&
	       !(paths && paths->len > 1);
}

/* A path under @out for each of @mappings. */
static GPtrArray *output_paths(const struct check *check, const GPtrArray *mappings,
			       const char *out)
{
	g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func(g_free);
	GPtrArray *outputs = g_ptr_array_new_with_free_func(g_free);
	const GPtrArray *named = check->request.paths;
	const struct mapping *mapping;
	size_t skip;

	if (is_one_file(check)) {
		g_ptr_array_add(outputs, g_strdup(out));
		return outputs;
	}
	for_each_item(mapping, mappings)
		g_ptr_array_add(sources, g_canonicalize_filename(mapping->path, NULL));
	/* OUT stands for the folder that was named, however deep its files lie. */
	for (guint i = 0; named && i < named->len; i++) {
		g_autofree char *folder = g_canonicalize_filename(named->pdata[i], NULL);

		if (g_file_test(folder, G_FILE_TEST_IS_DIR))
			g_ptr_array_add(sources, g_strconcat(folder, "/", NULL));
	}
	skip = common_folder(sources);
	for (guint i = 0; i < mappings->len; i++)
		g_ptr_array_add(outputs,
				g_build_filename(out, (char *)sources->pdata[i] + skip, NULL));
	return outputs;
}

static bool write_input(const struct check *check, const struct input *input, const char *path,
			GError **error)
{
	const struct source *source = source_of(input->mapping);
	g_autofree char *absolute = g_canonicalize_filename(path, NULL);
	g_autofree char *folder = g_path_get_dirname(absolute);
	const struct subject *subject;
	unsigned int fixes = 0;

	if (!is_one_file(check) && g_mkdir_with_parents(folder, 0777))
		return fail(error, "%s: %s", folder, strerror(errno));
	if (!file_write(path, input->mended_text ?: input->mapping->text, error))
		return false;
	for_each_item(subject, input->subjects)
		fixes += subject->active && subject->plan == PLAN_REWRITE && subject->fix.text;
	if (fixes || is_one_file(check))
		g_ptr_array_add(check->result->written,
				g_strdup_printf("Wrote %s with %u fix%s.", path, fixes,
						fixes == 1 ? "" : "es"));
	if (fixes && source->how_to_use)
		g_ptr_array_add(check->result->written,
				source->how_to_use(&check->environment,
						   input->mended_mapping ?: input->mapping,
						   absolute));
	return true;
}

static bool write_all(const struct check *check, const struct destination *destination,
		      GError **error)
{
	g_autoptr(GPtrArray) mappings = g_ptr_array_new(), inputs = g_ptr_array_new();
	g_autoptr(GPtrArray) outputs = NULL;
	const struct input *input;

	for_each_item(input, check->inputs) {
		if (input->mapping->provenance.why_no_fix_base)
			return fail(error, "%s: not written: %s", destination->path,
				    input->mapping->provenance.why_no_fix_base);
		g_ptr_array_add(mappings, input->mapping);
		g_ptr_array_add(inputs, input->mapping->path);
	}
	g_ptr_array_extend(inputs, (GPtrArray *)destination->protected, NULL, NULL);
	outputs = output_paths(check, mappings, destination->path);
	if (!files_may_write(outputs, inputs, error))
		return false;
	for_each_item(input, check->inputs)
		if (!write_input(check, input, outputs->pdata[input_at], error))
			return false;
	return true;
}

void check_write(struct check *check, const struct destination *destination)
{
	GError *error = NULL;

	if (check->inputs->len && !write_all(check, destination, &error))
		check_fail(check, &error);
}
