// SPDX-License-Identifier: GPL-2.0
/* Writes the mended files, and says what became of them and how to use them. */
#include <errno.h>

#include "check/steps.h"
#include "util/replace.h"

/* One file to write. */
struct output {
	const struct mapping *mapping;
	const struct input *input; /* NULL for a file that was skipped, and is only copied */
	GString *text;
	char *path;
	enum file_state state;
};

static void output_clear(void *data)
{
	struct output *output = data;

	g_string_free(output->text, true);
	g_free(output->path);
}

#define for_each_output(output, outputs)                               \
	for (struct output *output = (struct output *)(outputs)->data; \
	     output < (struct output *)(outputs)->data + (outputs)->len; output++)

bool check_writes(const struct check *check, const struct input *input)
{
	const struct environment *environment = &check->environment;

	if (environment->installed & source_bit(&papi_source))
		return input->mapping == environment->machine->papi_table;
	return !(environment->installed & source_bit(&likwid_source)) ||
	       input->mapping->format == &likwid_format;
}

static bool list_outputs(const struct check *check, GArray *outputs, const char *out,
			 GError **error)
{
	const struct mapping *mapping;
	const struct input *input;

	for_each_item(input, check->inputs) {
		const GString *text = input->mended_text ?: input->mapping->text;
		const char *why_not = input->mapping->provenance.why_no_fix_base;
		struct output output = { input->mapping, input };

		if (!check_writes(check, input))
			continue;
		if (why_not)
			return fail(error, "%s: not written: %s", out, why_not);
		output.text = g_string_new_len(text->str, (gssize)text->len);
		g_array_append_val(outputs, output);
	}
	for_each_item(mapping, check->skipped) {
		const struct output output = { mapping, NULL,
					       file_read(mapping->path, MAX_MAPPING_BYTES, error) };

		if (!output.text)
			return false;
		g_array_append_val(outputs, output);
	}
	return outputs->len || !check->request.machine ||
	       fail(error, "%s: not written: there are no definitions to mend", out);
}

static bool is_one_file(const struct check *check)
{
	const GPtrArray *paths = check->request.paths;
	const struct mapping *first = check->mappings->len ? check->mappings->pdata[0] : NULL;

	if (check->environment.installed)
		return check->environment.installed & source_bit(&papi_source);
	return check->mappings->len == 1 && !check->skipped->len &&
	       !first->provenance.found_in_folder && !(paths && paths->len > 1);
}

/* Installed groups and a user's own lie far apart, so only the CPU's folder is kept of each path. */
static size_t up_to_cpu_folder(const char *path)
{
	const char *last = strrchr(path, '/');

	return (const char *)memrchr(path, '/', last - path) + 1 - path;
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

static void name_outputs(const struct check *check, GArray *outputs, const char *out)
{
	g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func(g_free);
	const GPtrArray *named = check->request.paths;
	size_t skip, at = 0;

	for_each_output(output, outputs)
		g_ptr_array_add(sources, g_canonicalize_filename(output->mapping->path, NULL));
	/* OUT stands for the folder that was named, however deep its files lie. */
	for (guint i = 0; named && i < named->len; i++) {
		g_autofree char *folder = g_canonicalize_filename(named->pdata[i], NULL);

		if (g_file_test(folder, G_FILE_TEST_IS_DIR))
			g_ptr_array_add(sources, g_strconcat(folder, "/", NULL));
	}
	skip = common_folder(sources);
	for_each_output(output, outputs) {
		const char *source = sources->pdata[at++];

		output->path = is_one_file(check) ?
				       g_strdup(out) :
				       g_build_filename(out,
							source + (check->environment.installed ?
									  up_to_cpu_folder(source) :
									  skip),
							NULL);
	}
}

static GHashTable *identify_inputs(const struct check *check, const struct destination *destination)
{
	GHashTable *inputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	const char *path;

	for_each_item(path, check->read_paths)
		g_hash_table_add(inputs, file_identity(path) ?: g_strdup(""));
	for_each_item(path, destination->protected)
		g_hash_table_add(inputs, file_identity(path) ?: g_strdup(""));
	return inputs;
}

static bool may_write(struct output *output, const struct destination *destination,
		      GHashTable *inputs, GError **error)
{
	g_autofree char *identity = file_identity(output->path);

	if (identity && g_hash_table_contains(inputs, identity))
		return fail(error, "%s: it is an input, and inputs are never overwritten",
			    output->path);
	if (strcmp(output->path, destination->path) &&
	    !file_check_folders(destination->path, output->path, error))
		return false;
	return file_compare(output->path, output->text, &output->state, error) &&
	       (output->state != FILE_DIFFERENT || destination->force ||
		fail(error,
		     "%s: it exists with other content, so nothing was written; --force replaces it",
		     output->path));
}

static bool write_output(const struct output *output, bool in_folder, GError **error)
{
	g_autofree char *folder = g_path_get_dirname(output->path);

	if (in_folder && g_mkdir_with_parents(folder, 0777))
		return fail(error, "%s: %s", folder, strerror(errno));
	return output->state == FILE_SAME || file_replace(output->path, output->text, error);
}

static __printf(2, 3) void tell(struct result *result, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	g_ptr_array_add(result->written, g_strdup_vprintf(format, args));
	va_end(args);
}

/* Returns false if the file is the same as its input. */
static bool tell_changes(const struct check *check, const struct output *output)
{
	const char *verb = output->state == FILE_SAME	   ? "Kept" :
			   output->state == FILE_DIFFERENT ? "Overwrote" :
							     "Wrote";
	const bool respelled = output->input && output->mapping->respelled;
	const struct subject *subject;
	unsigned int fixes = 0;

	for (guint i = 0; output->input && i < output->input->subjects->len; i++) {
		subject = output->input->subjects->pdata[i];
		fixes += subject_is_rewritten(subject);
	}
	if (fixes)
		tell(check->result, "%s %s%s %u fix%s.", verb, output->path,
		     output->state == FILE_SAME ? ", which already has the" : " with", fixes,
		     fixes == 1 ? "" : "es");
	else if (respelled)
		tell(check->result, "%s %s with no fix, in a form that %s reads.", verb,
		     output->path, output->mapping->format->name);
	else if (output->state == FILE_DIFFERENT)
		tell(check->result, "%s %s with an unchanged copy of %s.", verb, output->path,
		     output->mapping->path);
	return fixes || respelled;
}

static void tell_how_to_use(const struct check *check, const struct output *output)
{
	const struct source *source = source_of(output->mapping);
	g_autofree char *absolute = g_canonicalize_filename(output->path, NULL);
	g_autofree char *advice = source->how_to_use ?
					  source->how_to_use(&check->environment,
							     output->input->mended_mapping ?:
								     output->mapping,
							     absolute) :
					  NULL;

	if (advice &&
	    !g_ptr_array_find_with_equal_func(check->result->written, advice, g_str_equal, NULL))
		tell(check->result, "%s", advice);
}

static void tell_outcome(const struct check *check, GArray *outputs, const char *out)
{
	g_autoptr(GPtrArray) changed = g_ptr_array_new();
	const struct output *file;

	for_each_output(output, outputs)
		if (tell_changes(check, output))
			g_ptr_array_add(changed, output);
	if (is_one_file(check) && !changed->len)
		tell(check->result, "There is no fix to make: %s is an unchanged copy.", out);
	else if (!is_one_file(check))
		tell(check->result,
		     "%s has %u changed and %u unchanged files. Those in which no definitions were read are not copied.",
		     out, changed->len, outputs->len - changed->len);
	for_each_item(file, changed)
		tell_how_to_use(check, file);
	check->result->has_mended = true;
}

void check_write(struct check *check, const struct destination *destination)
{
	g_autoptr(GArray) outputs = g_array_new(false, false, sizeof(struct output));
	g_autoptr(GHashTable) inputs = identify_inputs(check, destination);
	GError *error = NULL;
	bool good = true;

	g_array_set_clear_func(outputs, output_clear);
	if (!list_outputs(check, outputs, destination->path, &error))
		good = check_fail(check, &error);
	if (!good || !outputs->len)
		return;
	name_outputs(check, outputs, destination->path);
	for_each_output(output, outputs)
		if (!may_write(output, destination, inputs, &error))
			good = check_fail(check, &error);
	for_each_output(output, outputs)
		if (good && !write_output(output, !is_one_file(check), &error))
			good = check_fail(check, &error);
	if (good)
		tell_outcome(check, outputs, destination->path);
}
