// SPDX-License-Identifier: GPL-2.0
/* Reads the files and folders to judge, or has the sources say what is installed. */
#include "check/steps.h"

/* A file that was named may be "-" for standard input, and may be a fragment for the CPUs named. */
static struct mapping *load_named(const struct check *check, const char *path, GError **error)
{
	GString *text = file_read(strcmp(path, "-") ? path : "/dev/stdin", MAX_MAPPING_BYTES,
				  error);
	const unsigned int added = text && !check->request.machine ?
					   format_complete(text, check->environment.scope) :
					   0;
	struct mapping *mapping = text ? mapping_parse(path, text, false, error) : NULL;

	if (mapping) {
		mapping->provenance.added_lines = added;
		mapping->provenance.partial = added;
	}
	return mapping;
}

/* One bad file does not keep the others from being judged. */
static void load_path(struct check *check, const char *operand)
{
	const bool folder = g_file_test(operand, G_FILE_TEST_IS_DIR);
	g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
	const guint before = check->mappings->len + check->errors->len;
	GError *error = NULL;
	const char *path;

	if (!folder)
		g_ptr_array_add(paths, g_strdup(operand));
	else if (!folder_list(operand, ".csv .txt .json", paths, &error))
		check_fail(check, &error);
	for_each_item(path, paths) {
		struct mapping *mapping = folder ? mapping_load(path, true, &error) :
						   load_named(check, path, &error);

		g_ptr_array_add(check->read_paths, g_strdup(path));
		if (mapping)
			g_ptr_array_add(check->mappings, mapping);
		else if (error)
			check_fail(check, &error);
	}
	if (folder && check->mappings->len + check->errors->len == before) {
		g_autofree char *formats = formats_list();

		fail(&error, "%s: no %s definitions in this folder", operand, formats);
		check_fail(check, &error);
	}
}

/* A name that no tool could have is mistyped, and all are asked for the nearest one. */
static void choose_tools(struct check *check)
{
	const struct request *request = &check->request;
	unsigned int defining = 0;

	for (guint i = 0; check_names_metrics(check) && i < request->metrics->len; i++) {
		defining |= sources_defining(request->metrics->pdata[i]) ?: ALL_SOURCES;
		if (preset_named(request->metrics->pdata[i]))
			check->environment.expected |= source_bit(&papi_source);
	}
	if (request->tools_named)
		check->environment.expected = request->tools;
	if (request->papi_library || (request->for_writing && !request->tools_named))
		check->environment.expected |= source_bit(&papi_source);
	check->environment.installed = (request->tools_named ? request->tools : ALL_SOURCES) &
				       (defining ?: ALL_SOURCES);
}

static void keep_notes(struct check *check, guint first)
{
	const struct mapping *mapping;
	const char *note;

	for_each_item(mapping, check->mappings) {
		if (mapping_at < first)
			continue;
		/* The sources add files of their own. */
		if (check->installed)
			g_ptr_array_add(check->read_paths, g_strdup(mapping->path));
		for_each_item(note, mapping->notes)
			g_ptr_array_add(check->result->file_notes, g_strdup(note));
	}
}

static bool start_tools(struct check *check)
{
	const struct request *request = &check->request;
	GError *error = NULL;

	if (check->installed)
		choose_tools(check);
	if (!sources_start(&check->environment, check->mappings, &error))
		return check_fail(check, &error);
	if (!check->installed)
		sources_collect(&check->environment, check->mappings);
	if ((request->events && request->events->len) ||
	    !request->machine->scope.targets[0].pmu->title)
		machine_name_targets(request->machine);
	return true;
}

bool check_load(struct check *check)
{
	const struct request *request = &check->request;
	g_autoptr(GPtrArray) found = NULL;
	const GPtrArray *paths;

	if (request->formulas && request->formulas->len) {
		GError *error = NULL;
		struct mapping *mapping = mapping_of_formulas(request->formulas, &error);

		if (!mapping)
			return check_fail(check, &error);
		g_ptr_array_add(check->mappings, mapping);
	}
	check->installed = !check->mappings->len && !(request->paths && request->paths->len);
	found = check->installed && !request->machine ? sources_find() : NULL;
	paths = found ?: request->paths;
	if (found && !found->len)
		result_note(check->result,
			    "no tool's definitions are installed: name the files to audit");
	for (guint i = 0; paths && i < paths->len; i++)
		load_path(check, paths->pdata[i]);
	if (paths && check->environment.scope->target_count)
		skip_other_cpus(check, paths);
	if (request->machine && !start_tools(check))
		return false;
	keep_notes(check, 0);
	return true;
}

bool check_load_answer(struct check *check)
{
	const guint first = check->mappings->len;

	if (!sources_collect_next(&check->environment, check->mappings))
		return false;
	keep_notes(check, first);
	return true;
}
