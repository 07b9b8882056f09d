// SPDX-License-Identifier: GPL-2.0
/* Finds PAPI's installed table, and checks that the library was built from it. */
#include <stdlib.h>

#include "cpu/libpfm.h"
#include "formats/papi/papi.h"
#include "machine/obstacles.h"
#include "sources/papi_table.h"

#define TABLE "papi_events.csv"

static const char *path_in(const char *variable)
{
	const char *path = getenv(variable);

	return path && *path ? path : NULL;
}

const char *papi_replacement_table(void)
{
	return path_in("PAPI_CSV_EVENT_FILE");
}

const char *papi_user_events(void)
{
	return path_in("PAPI_USER_EVENTS_FILE");
}

/* "7.0" from "libpapi.so.7.0.0.0": Debian keeps each release's table in a folder of that name. */
static char *release_in(const char *path)
{
	const char *digits = g_strrstr(path, ".so.");
	g_auto(GStrv) numbers = g_strsplit(digits ? digits + strlen(".so.") : "", ".", 3);

	return g_strv_length(numbers) < 2 ? g_strdup("") :
					    g_strjoin(".", numbers[0], numbers[1], NULL);
}

char *papi_table_beside(const char *path)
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

struct mapping *papi_table_load(const char *path, GError **error)
{
	struct mapping *mapping = mapping_load(path, false, error);

	if (mapping && mapping->format != &papi_format) {
		fail(error, "%s:1: PAPI reads this file as its table, and it is not one", path);
		mapping_free(g_steal_pointer(&mapping));
	}
	return mapping;
}

/* PAPI has one table for a whole machine: that of the last core PMU that libpfm4 finds. */
bool papi_serves(const struct metric *metric)
{
	const struct papi_origin *origin = metric->origin;

	return same_name(origin->target.libpfm4_name, libpfm_detected_pmu());
}

static struct mapping *table_of_library(const struct papi_facts *facts)
{
	/* The first block makes it a table even if the library defines nothing. */
	GString *text = g_string_new("CPU,none\nPRESET,none\n");
	struct mapping *mapping;

	g_string_append_printf(text, "CPU,%s\n", libpfm_detected_pmu() ?: "none");
	for (size_t i = 0; i < PRESET_COUNT; i++)
		if (facts->presets[i].code)
			g_string_append_printf(text, "%s\n", facts->presets[i].line);
	mapping = mapping_parse(facts->path, text, false, NULL);
	mapping->provenance.generated = true;
	return mapping;
}

/* A line that PAPI cannot use leaves its preset undefined in the library. */
static bool definitions_agree(const struct metric *in_file, const struct metric *in_library)
{
	if (metric_has_formula(in_file) || metric_has_formula(in_library))
		return metric_same_definition(in_file, in_library);
	return in_library->state == METRIC_UNDEFINED || in_file->state != METRIC_UNDEFINED;
}

static bool tables_agree(struct mapping *file, struct mapping *library, const struct scope *scope)
{
	const struct metric *in_file, *in_library;

	mapping_interpret(file, scope, NULL, NULL);
	mapping_interpret(library, scope, NULL, NULL);
	for_each_item(in_library, library->metrics)
		for_each_item(in_file, file->metrics)
			if (in_file->pmu == in_library->pmu &&
			    same_name(in_file->name, in_library->name) &&
			    preset_find(in_file->name) && papi_serves(in_file) &&
			    !definitions_agree(in_file, in_library))
				return false;
	return true;
}

static void override_metrics(struct mapping *mapping, enum metric_state state, const char *problem)
{
	mapping->provenance.state = state;
	mapping->provenance.problem = problem;
}

static struct mapping *choose_table(const struct environment *environment, struct mapping *file)
{
	const struct papi_facts *facts = environment->machine->papi.facts;
	struct mapping *library = table_of_library(facts);
	struct scope scope = *environment->scope;

	scope.other_cpus_too = false;
	if (file && (!facts->counts || tables_agree(file, library, &scope))) {
		mapping_free(library);
		return file;
	}
	library->provenance.why_no_fix_base =
		file ? "the library's table differs from the file beside it; name the right one with --mapping" :
		       "no " TABLE " is installed beside libpapi; name one with --mapping";
	if (file) {
		result_note(environment->result,
			    "%s differs from the table in %s, which is the one judged", file->path,
			    facts->path);
		mapping_free(file);
	}
	return library;
}

struct mapping *papi_installed_table(const struct environment *environment, struct mapping *beside)
{
	const struct papi_facts *facts = environment->machine->papi.facts;
	const bool has_file = beside;
	struct mapping *mapping = choose_table(environment, beside);
	struct obstacle libpfm;

	if (!*facts->path)
		override_metrics(mapping, METRIC_UNDEFINED, facts->obstacle.problem);
	else if (!libpfm_detected_pmu() && libpfm_obstacle(environment->machine, &libpfm))
		override_metrics(mapping, METRIC_UNDEFINED,
				 mapping_printf(mapping, "%s", libpfm.problem));
	else if (!has_file && !facts->counts)
		override_metrics(mapping, METRIC_UNJUDGEABLE,
				 "PAPI does not run, and no table is installed beside it");
	return mapping;
}
