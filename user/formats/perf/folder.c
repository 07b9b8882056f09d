// SPDX-License-Identifier: GPL-2.0
/* Looks names up across the perf files of one folder. */
#include "cpu/names.h"
#include "formats/perf/perf.h"

static char *key_of(const char *unit, const char *name)
{
	g_autofree char *key = g_strconcat(unit ?: "", "/", name, NULL);

	return g_ascii_strdown(key, -1);
}

static GHashTable *names_new(void)
{
	return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

/* Within a file the last entry of a name wins. Among files, the first file wins. */
static void enter_file(struct perf_folder *folder, struct perf_file *file)
{
	file->by_name = file->by_name ?: names_new();
	for (guint i = file->entries->len; i--;) {
		struct perf_entry *entry = file->entries->pdata[i];
		g_autofree char *key = key_of(entry->unit, entry->name);
		GHashTable *const tables[] = { file->by_name, folder->by_name };

		g_ptr_array_add(folder->entries, entry);
		for (size_t j = 0; j < ARRAY_SIZE(tables); j++)
			if (!g_hash_table_contains(tables[j], key))
				g_hash_table_insert(tables[j], g_strdup(key), entry);
	}
}

static struct perf_folder *folder_new(void)
{
	struct perf_folder *folder = g_new0(struct perf_folder, 1);

	folder->users = 1;
	folder->entries = g_ptr_array_new();
	folder->by_name = names_new();
	folder->defines_fp_events = g_hash_table_new(NULL, NULL);
	return folder;
}

static void folder_put(struct perf_folder *folder)
{
	if (--folder->users)
		return;
	g_clear_pointer(&folder->sibling, mapping_free);
	g_ptr_array_unref(folder->entries);
	g_hash_table_unref(folder->by_name);
	g_hash_table_unref(folder->defines_fp_events);
	g_free(folder);
}

void perf_join_folder(const GPtrArray *peers)
{
	struct perf_folder *folder = folder_new();
	const struct mapping *mapping;

	for_each_item(mapping, peers) {
		struct perf_file *file = mapping->parsed;

		file->folder = folder;
		folder->users++;
		enter_file(folder, file);
	}
	folder_put(folder);
}

void perf_leave_folder(struct perf_file *file)
{
	g_clear_pointer(&file->by_name, g_hash_table_unref);
	if (file->folder)
		folder_put(file->folder);
}

static const char *unit_of(const struct pmu *pmu)
{
	return pmu && pmu->models && pmu->models->core_type != CORE_TYPE_PLAIN ? "cpu_atom" :
										 "cpu_core";
}

bool perf_entry_serves(const struct perf_entry *entry, const struct pmu *pmu)
{
	return !entry->unit || same_name(entry->unit, unit_of(pmu));
}

const struct perf_entry *perf_find(struct mapping *mapping, const struct pmu *pmu, const char *name)
{
	const struct perf_file *file = mapping->parsed;
	GHashTable *const tables[] = { file->by_name, file->folder->by_name };
	const struct perf_entry *entry = NULL;
	g_autofree char *hybrid = key_of(unit_of(pmu), name);
	g_autofree char *plain = key_of(NULL, name);

	for (size_t i = 0; i < ARRAY_SIZE(tables) && !entry; i++)
		entry = g_hash_table_lookup(tables[i], hybrid) ?:
				g_hash_table_lookup(tables[i], plain);
	return entry;
}

static bool has_fp_event(const struct perf_folder *folder, const struct pmu *pmu)
{
	const struct perf_entry *entry;
	struct event event;

	for_each_item(entry, folder->entries)
		if (!entry->expression &&
		    names_lookup(pmu, DIALECT_PERF, entry->name, &event) == LOOKUP_FOUND)
			return true;
	return false;
}

static bool load_sibling(struct perf_folder *folder, struct mapping *beside, GError **error)
{
	const char *path = ((const struct perf_file *)beside->parsed)->events_path;
	struct perf_entry *entry;
	struct perf_file *file;

	if (folder->sibling || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
		return true;
	beside->also_read = path;
	folder->sibling = mapping_load(path, false, error);
	if (!folder->sibling || folder->sibling->format != beside->format)
		return folder->sibling;
	file = folder->sibling->parsed;
	for_each_item(entry, file->entries)
		entry->read_only = true;
	enter_file(folder, file);
	return true;
}

bool perf_load_fp_events(struct mapping *mapping, const struct pmu *pmu, GError **error)
{
	struct perf_folder *folder = ((const struct perf_file *)mapping->parsed)->folder;

	if (g_hash_table_contains(folder->defines_fp_events, pmu))
		return true;
	if (!has_fp_event(folder, pmu) && !load_sibling(folder, mapping, error))
		return false;
	g_hash_table_insert(folder->defines_fp_events, (void *)pmu,
			    GINT_TO_POINTER(has_fp_event(folder, pmu)));
	return true;
}

bool perf_defines_fp_events(struct mapping *mapping, const struct pmu *pmu)
{
	const struct perf_file *file = mapping->parsed;

	return g_hash_table_lookup(file->folder->defines_fp_events, pmu);
}
