// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "check/check.h"
#include "cpu/libpfm.h"
#include "machine/obstacles.h"
#include "sources/papi_library.h"

static bool load_named(struct check *check, GError **error)
{
	const char *path = library_replacement_table();

	if (path && !check->options->files->len) {
		struct mapping *mapping = library_load_table(path, error);

		if (mapping)
			g_ptr_array_add(check->mappings, mapping);
		check->papi_mapping = mapping;
		return mapping;
	}
	for_each_item(path, check->options->files) {
		struct mapping *mapping = mapping_load(path, false, error);

		if (!mapping)
			return false;
		g_ptr_array_add(check->mappings, mapping);
		if (!check->papi_mapping && mapping->format == &papi_format)
			check->papi_mapping = mapping;
	}
	return true;
}

static bool start_papi(struct check *check, GError **error)
{
	const char *named = check->options->papi;
	const struct papi_facts *facts;

	library_start(&check->papi, &check->machine, named,
		      check->papi_mapping ? check->papi_mapping->text : NULL);
	facts = check->papi.facts;
	return !named || *facts->path || fail(error, "%s", facts->obstacle.problem);
}

/* Where PAPI can offer no preset at all, whatever its table says. */
static void withdraw_presets(struct mapping *mapping, const char *why, bool has_file)
{
	struct metric *metric;

	for_each_item(metric, mapping->metrics) {
		metric_set_problem(metric, METRIC_UNDEFINED, why);
		metric->no_fix = true;
		metric->line = 0;
		metric->file = has_file ? metric->file : NULL;
	}
}

static void settle_installed(struct check *check, struct mapping *mapping, bool found)
{
	const struct papi_facts *facts = check->papi.facts;
	struct metric *metric;

	if (!found)
		check->why_no_fix_base =
			"no papi_events.csv is installed beside libpapi; name one with --mapping";
	if (!*facts->path && !found) {
		withdraw_presets(mapping, facts->obstacle.problem, false);
	} else if (!libpfm_detected_pmu()) {
		withdraw_presets(
			mapping,
			"the installed libpfm4 does not know this CPU, so PAPI has no presets on it",
			found);
	} else if (!library_impose(facts, mapping) && found) {
		check->why_no_fix_base =
			"the library's table differs from the file beside it; name the right one with --mapping";
		result_note(check->result,
			    "%s differs from the table in %s, which is the one judged",
			    mapping->path, facts->path);
	} else if (!found && !facts->counts) {
		for_each_item(metric, mapping->metrics) {
			metric_set_problem(metric, METRIC_UNJUDGEABLE,
					   "PAPI does not run, and no table is installed beside it");
		}
	}
}

static void note_papi_trouble(struct check *check)
{
	const struct papi_facts *facts = check->papi.facts;
	const char *advice = papi_advice(facts);

	if (!facts->counts)
		result_note(check->result, "%s, so nothing is read through it%s%s",
			    facts->obstacle.problem, advice ? ": " : "", advice ?: "");
}

bool check_load_tables(struct check *check, GError **error)
{
	const bool installed = !check->options->files->len && !library_replacement_table();
	struct mapping *mapping = NULL;
	bool found = false;

	if (!load_named(check, error) ||
	    ((installed || check->papi_mapping) && !start_papi(check, error)))
		return false;
	if (installed) {
		mapping = library_table(check->papi.facts, &found, error);
		if (!mapping)
			return false;
		g_ptr_array_add(check->mappings, mapping);
		check->papi_mapping = mapping;
	}
	machine_name_targets(&check->machine);
	check->scope = (struct scope){ check->machine.targets, check->machine.target_count,
				       check->options->metrics, true };
	if (!mappings_interpret(check->mappings, &check->scope, error))
		return false;
	if (check->papi_mapping)
		note_papi_trouble(check);
	if (installed)
		settle_installed(check, mapping, found);
	return true;
}
