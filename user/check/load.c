// SPDX-License-Identifier: GPL-2.0
/* Reads the files and folders to judge, or has the sources say what is installed. */
#include "check/steps.h"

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
		struct mapping *mapping = mapping_load(path, folder, &error);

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

bool check_load(struct check *check)
{
	const struct request *request = &check->request;
	const bool installed = !check->mappings->len && !(request->paths && request->paths->len);
	g_autoptr(GPtrArray) found = installed && !request->machine ? sources_find() : NULL;
	const GPtrArray *paths = found ?: request->paths;
	const struct mapping *mapping;
	GError *error = NULL;
	const char *note;

	check->installed = installed;
	if (found && !found->len)
		result_note(check->result,
			    "no tool's definitions are installed: name the files to audit");
	for (guint i = 0; paths && i < paths->len; i++)
		load_path(check, paths->pdata[i]);
	if (paths && check->environment.scope->target_count)
		skip_other_cpus(check, paths);
	if (request->machine) {
		if (!sources_start(&check->environment, check->mappings, installed, &error))
			return check_fail(check, &error);
		machine_name_targets(request->machine);
	}
	for_each_item(mapping, check->mappings) {
		/* The sources add files of their own. */
		if (installed)
			g_ptr_array_add(check->read_paths, g_strdup(mapping->path));
		for_each_item(note, mapping->notes)
			g_ptr_array_add(check->result->file_notes, g_strdup(note));
	}
	return true;
}
