// SPDX-License-Identifier: GPL-2.0
/* Sets aside the files of a tree that are for other CPUs than those being judged. */
#include "check/steps.h"

struct tree {
	GHashTable *operands; /* the folders that the user named */
	bool names_cpus; /* some file was found in a folder that is named for a CPU */
};

static bool takes_cpu_from_folder(const struct mapping *mapping)
{
	return mapping->provenance.found_in_folder && mapping->format->folder_names_cpu;
}

static bool has_folder_of_a_cpu(const char *parent)
{
	g_autoptr(GDir) listing = g_dir_open(parent, 0, NULL);
	const char *name;

	while (listing && (name = g_dir_read_name(listing))) {
		g_autofree char *path = pmu_by_name(name) ? g_build_filename(parent, name, NULL) :
							    NULL;

		if (path && g_file_test(path, G_FILE_TEST_IS_DIR))
			return true;
	}
	return false;
}

static bool is_for_other_cpu(const struct mapping *mapping, const struct scope *scope,
			     const struct tree *tree)
{
	const struct pmu *named = mapping_folder_pmu(mapping);
	g_autofree char *folder = mapping_folder(mapping);
	g_autofree char *parent = g_path_get_dirname(folder);

	for (size_t i = 0; named && i < scope->target_count; i++)
		if (folder_serves(named, scope->targets[i].pmu))
			return false;
	if (named)
		return true;
	/* A folder that the user named is meant, unless it stands among folders named for CPUs. */
	return g_hash_table_contains(tree->operands, folder) ? has_folder_of_a_cpu(parent) :
							       tree->names_cpus;
}

void skip_other_cpus(struct check *check, const GPtrArray *operands)
{
	g_autoptr(GHashTable) named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autoptr(GHashTable) listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	struct tree tree = { named };
	const struct scope *scope = check->environment.scope;
	g_autoptr(GPtrArray) all = check->mappings;
	struct mapping *mapping;
	const char *operand;

	for_each_item(operand, operands)
		g_hash_table_add(named, g_canonicalize_filename(operand, NULL));
	for_each_item(mapping, all)
		tree.names_cpus |= takes_cpu_from_folder(mapping) && mapping_folder_pmu(mapping);
	check->mappings = g_ptr_array_new_with_free_func((GDestroyNotify)mapping_free);
	g_ptr_array_set_free_func(all, NULL);
	for_each_item(mapping, all) {
		const bool skip = takes_cpu_from_folder(mapping) &&
				  is_for_other_cpu(mapping, scope, &tree);

		g_ptr_array_add(skip ? check->skipped : check->mappings, mapping);
		if (skip && g_hash_table_add(listed, g_path_get_dirname(mapping->path)))
			g_ptr_array_add(check->result->skipped, g_path_get_dirname(mapping->path));
	}
}
