// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>

#include "cpu/libpfm.h"
#include "formats/papi/papi.h"
#include "machine/measure.h"
#include "sources/papi_library.h"

#define TABLE "papi_events.csv"

void library_start(struct papi_process *papi, const struct machine *machine, const char *path,
		   const GString *table)
{
	struct cpuset safe;

	machine_safe_cpus(machine, &safe);
	papi_process_start(papi, path, table, &safe);
	if (*papi->facts->libpfm_path)
		libpfm_use(papi->facts->libpfm_path);
}

char *library_version(const struct papi_facts *facts)
{
	if (facts->version <= 0)
		return NULL;
	return g_strdup_printf("%d.%d.%d", PAPI_VERSION_MAJOR(facts->version),
			       PAPI_VERSION_MINOR(facts->version),
			       PAPI_VERSION_REVISION(facts->version));
}

/* "7.0" from "libpapi.so.7.0.0.0": Debian keeps each release's table in a folder of that name. */
static char *release_in(const char *path)
{
	const char *digits = g_strrstr(path, ".so.");
	g_auto(GStrv) numbers = g_strsplit(digits ? digits + strlen(".so.") : "", ".", 3);

	return g_strv_length(numbers) < 2 ? g_strdup("") :
					    g_strjoin(".", numbers[0], numbers[1], NULL);
}

char *library_table_path(const char *path)
{
	static const char *const prefixes[] = { "..", "../.." };
	g_autofree char *folder = g_path_get_dirname(path);
	g_autofree char *release = release_in(path);

	for (size_t i = 0; *path && i < 2 * ARRAY_SIZE(prefixes); i++) {
		g_autofree char *relative = g_build_filename(prefixes[i / 2], "share/papi",
							     i % 2 ? "" : release, TABLE, NULL);
		g_autofree char *table = g_canonicalize_filename(relative, folder);

		if (g_file_test(table, G_FILE_TEST_IS_REGULAR))
			return g_steal_pointer(&table);
	}
	return NULL;
}

const char *library_replacement_table(void)
{
	const char *path = getenv("PAPI_CSV_EVENT_FILE");

	return path && *path ? path : NULL;
}

struct mapping *library_load_table(const char *path, GError **error)
{
	struct mapping *mapping = mapping_load(path, false, error);

	if (mapping && mapping->format != &papi_format) {
		fail(error, "%s:1: PAPI reads this file as its table, and it is not one", path);
		mapping_free(g_steal_pointer(&mapping));
	}
	return mapping;
}

struct mapping *library_table(const struct papi_facts *facts, bool *found, GError **error)
{
	g_autofree char *path = library_table_path(facts->path);
	struct mapping *mapping = path ? library_load_table(path, error) :
					 papi_blank_mapping(facts->path);

	*found = path;
	for (size_t i = 0; mapping && i < PRESET_COUNT; i++)
		if (presets[i].recent && facts->presets[i].code)
			((struct papi_table *)mapping->parsed)->has_recent_presets = true;
	return mapping;
}

static bool same_definition(const struct metric *a, const struct metric *b)
{
	if (!metric_has_formula(a) || !metric_has_formula(b))
		return !metric_has_formula(a) && !metric_has_formula(b) &&
		       a->state != METRIC_UNDEFINED;
	for (unsigned int i = 0; i < a->term_count && a->term_count == b->term_count; i++)
		if (!event_equal(a->terms[i].event, b->terms[i].event) ||
		    !ratio_equal(a->parts[0].weights[i], b->parts[0].weights[i]))
			return false;
	return a->term_count == b->term_count;
}

static bool impose(const struct papi_facts *facts, struct mapping *mapping, struct metric *metric)
{
	const struct papi_origin *origin = papi_origin_of(mapping, metric);
	const struct papi_preset *preset = &facts->presets[origin->preset - presets];
	struct metric own = *metric;

	if (preset->code) {
		papi_define(mapping, &own, &origin->target, preset->line, strlen(preset->line));
		if (same_definition(metric, &own))
			return true;
		*metric = own;
	} else if (metric_has_formula(metric)) {
		metric_set_problem(metric, METRIC_UNDEFINED,
				   "the library does not define it, though the table's file does");
	} else {
		return true;
	}
	metric->file = mapping_printf(mapping, "%s", facts->path);
	metric->line = 0;
	return false;
}

/* PAPI has one table for a whole machine: that of the last core PMU that libpfm4 finds. */
static bool library_serves(const struct mapping *mapping, const struct metric *metric)
{
	const struct papi_origin *origin = papi_origin_of(mapping, metric);

	return origin->preset && same_name(origin->target.libpfm4_name, libpfm_detected_pmu());
}

bool library_impose(const struct papi_facts *facts, struct mapping *mapping)
{
	struct metric *metric;
	bool agree = true;

	for_each_item(metric, mapping->metrics)
		if (facts->counts && library_serves(mapping, metric))
			agree &= impose(facts, mapping, metric);
	return agree;
}

void library_read(const struct machine *machine, const GPtrArray *matrices,
		  struct papi_process *papi, const struct mapping *mapping)
{
	g_autoptr(GPtrArray) served = g_ptr_array_new();
	struct metric *metric;

	for_each_item(metric, mapping->metrics)
		if (library_serves(mapping, metric) && metric_has_formula(metric))
			g_ptr_array_add(served, metric);
	if (papi->facts->counts || !papi->pid)
		measure_presets(machine, matrices, papi, served);
}
