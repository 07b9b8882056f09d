// SPDX-License-Identifier: GPL-2.0
/* PAPI as a source: its presets are counted through the real libpapi. */
#include "cpu/libpfm.h"
#include "formats/papi/papi.h"
#include "machine/measure.h"
#include "machine/obstacles.h"
#include "sources/papi_table.h"

#define MENDED_TABLE "papi_fixed.csv"

/* With no CPU to run on, the library is only loaded. */
static void look_for_library(struct papi_process *papi, const char *library)
{
	papi_process_start(papi, library, NULL, &(struct cpuset){});
}

static void find(GPtrArray *paths)
{
	struct papi_process papi;
	char *path;

	look_for_library(&papi, NULL);
	if (*papi.facts->libpfm_path)
		libpfm_use(papi.facts->libpfm_path);
	path = g_strdup(papi_replacement_table()) ?: papi_table_beside(papi.facts->path);
	if (path)
		g_ptr_array_add(paths, path);
	if (papi_user_events())
		g_ptr_array_add(paths, g_strdup(papi_user_events()));
	papi_process_stop(&papi);
}

static bool check_named_library(const char *library, const struct papi_facts *facts, GError **error)
{
	return !library || *facts->path || fail(error, "%s", facts->obstacle.problem);
}

/* No table needs the library, but a mistyped --papi must not pass unnoticed. */
static bool check_unused_library(const char *library, GError **error)
{
	struct papi_process papi;
	bool good;

	look_for_library(&papi, library);
	good = check_named_library(library, papi.facts, error);
	papi_process_stop(&papi);
	return good;
}

/* An installed PAPI's obstacle is part of its answer. For a file that was named, it is a note. */
static void describe(const struct environment *environment, struct tool *tool)
{
	const struct papi_facts *facts = environment->machine->papi.facts;
	struct obstacle obstacle;

	if (facts->counts && libpfm_override() && libpfm_obstacle(environment->machine, &obstacle))
		result_note(environment->result, "%s", obstacle.problem);
	if (papi_obstacle(environment->machine, &obstacle) && !tool)
		result_note(environment->result, "%s, so nothing is read through it%s%s",
			    obstacle.problem, *obstacle.advice ? ": " : "", obstacle.advice);
	if (!tool)
		return;
	tool->obstacle = obstacle;
	tool->path = *facts->path ? g_strdup(facts->path) : NULL;
	tool->version = papi_release(facts);
}

static bool add_table(GPtrArray *mappings, struct mapping *table)
{
	if (table)
		g_ptr_array_add(mappings, table);
	return table;
}

static struct mapping *first_table(const GPtrArray *mappings)
{
	struct mapping *mapping;

	for_each_item(mapping, mappings)
		if (mapping->format == &papi_format)
			return mapping;
	return NULL;
}

static bool add_user_events(GPtrArray *mappings, GError **error)
{
	const char *path = papi_user_events();
	struct mapping *events = path ? papi_table_load(path, error) : NULL;

	if (events)
		events->provenance = (struct provenance){ .partial = true,
							  .beside_own_table = true,
							  .in_use = true };
	return !path || add_table(mappings, events);
}

static bool start(const struct environment *environment, GPtrArray *mappings, struct tool *tool,
		  GError **error)
{
	const char *replacement = tool ? papi_replacement_table() : NULL;
	const char *library = environment->papi_library;
	struct machine *machine = environment->machine;
	struct mapping *table, *beside;
	g_autofree char *path = NULL;

	if (replacement && !add_table(mappings, papi_table_load(replacement, error)))
		return false;
	table = first_table(mappings);
	if (!table && !tool)
		return !library || check_unused_library(library, error);
	if (replacement && table)
		table->provenance.in_use = true;
	machine_load_papi(machine, &machine->papi, library, table ? table->text : NULL);
	if (!check_named_library(library, machine->papi.facts, error))
		return false;
	if (!table && !*machine->papi.facts->path &&
	    !(environment->expected & source_bit(&papi_source)))
		return true;
	/* While the library starts, on another CPU. */
	machine_name_targets(machine);
	path = table ? NULL : papi_table_beside(machine->papi.facts->path);
	beside = path ? papi_table_load(path, error) : NULL;
	if (path && !beside)
		return false;
	papi_process_await(&machine->papi);
	describe(environment, tool);
	if (!table)
		g_ptr_array_add(mappings, papi_installed_table(environment, beside));
	machine->papi_table = first_table(mappings);
	return !tool || add_user_events(mappings, error);
}

/* The library has loaded that file itself, so it cannot be asked about a mended text. */
static bool is_user_file(const struct mapping *mapping)
{
	return mapping->provenance.beside_own_table && !mapping->provenance.mended;
}

static void read_through(const struct environment *environment, const struct mapping *mapping,
			 const GPtrArray *metrics, const GPtrArray *matrices)
{
	g_autoptr(GPtrArray) served = g_ptr_array_new();
	struct machine *machine = environment->machine;
	struct papi_process fresh = {}, *papi = &machine->papi;
	struct metric *metric;

	for_each_item(metric, metrics)
		if (papi_serves(metric) && (preset_find(metric->name) || is_user_file(mapping)))
			g_ptr_array_add(served, metric);
	/*
	 * One that has disabled itself is not asked. One that died leaves its presets unmeasured.
	 */
	if (!served->len || (papi->pid && !papi->facts->counts))
		return;
	/* PAPI reads its table only as it starts. */
	if (mapping != machine->papi_table && !mapping->provenance.beside_own_table &&
	    !papi->hung) {
		papi = &fresh;
		machine_start_papi(machine, papi, environment->papi_library, mapping->text);
	}
	measure_presets(machine, matrices, papi, served);
	papi_process_stop(&fresh);
}

static bool defines_alike(const struct papi_facts *a, const struct papi_facts *b, const char *name)
{
	const struct preset *preset = preset_find(name);

	return !papi_preset_code(a, name) ||
	       (papi_preset_code(b, name) &&
		same_name(a->presets[preset - presets].line, b->presets[preset - presets].line));
}

/* The library is asked, since one stray CR may cost a single preset or all of them. */
static void judge_as_saved(const struct environment *environment, const struct mapping *mapping,
			   const GPtrArray *findings)
{
	const struct machine *machine = environment->machine;
	struct papi_process saved;
	struct finding *finding;

	if (mapping != machine->papi_table || !machine->papi.facts->counts ||
	    g_strcmp0(mapping->path, papi_replacement_table()))
		return;
	machine_start_papi(machine, &saved, environment->papi_library, NULL);
	for_each_item(finding, findings) {
		if (!verdict_passes(finding->verdict) || g_strcmp0(finding->file, mapping->path) ||
		    defines_alike(machine->papi.facts, saved.facts, finding->metric))
			continue;
		if (saved.hung)
			finding_decide(finding, VERDICT_NOT_MEASURED, LAYER_NONE, "%s",
				       saved.facts->obstacle.problem);
		else
			finding_decide(
				finding, VERDICT_MIS_MAPPED, LAYER_MAPPING,
				"PAPI does not load it from the file as saved; --fix writes one that it loads");
		g_clear_pointer(&finding->witness, g_free);
	}
	papi_process_stop(&saved);
}

/* @name is libpfm4's for the CPU in question, or NULL. */
static const char *why_unusable(const struct environment *environment, const struct mapping *table,
				const char *name)
{
	if (environment->machine && !*environment->machine->papi.facts->path)
		return "PAPI is not installed";
	if (!name || libpfm_pmu_id(name) < 0)
		return libpfm_override() ?
			       "a LIBPFM_ variable is set, and libpfm4 does not find the CPU" :
			       "the installed libpfm4 does not know the CPU";
	return papi_cpu_lines(table->parsed, name) ? NULL : "the table has no block for the CPU";
}

static char *how_to_use(const struct environment *environment, const struct mapping *mended,
			const char *path)
{
	const struct scope *scope = environment->scope;
	const struct target *target = scope->target_count && !environment->machine ?
					      scope->targets :
					      NULL;
	const char *name = target ? target->libpfm4_name ?: target->pmu->name :
				    libpfm_detected_pmu();
	const char *why = why_unusable(environment, mended, name);
	g_autofree char *quoted = shell_word(path);

	if (!why)
		return g_strdup_printf("To use it: export PAPI_CSV_EVENT_FILE=%s", quoted);
	if (scope->target_count)
		return g_strdup_printf("PAPI cannot use it on %s: %s.", scope->targets->pmu->name,
				       why);
	return g_strdup_printf(
		"PAPI cannot use it on this machine (%s). On the CPUs that it is for, name it with PAPI_CSV_EVENT_FILE=%s",
		why, quoted);
}

/* Programs that use the low-level interface name the preset themselves. */
static bool recipe(const struct environment *environment, const struct metric *metric, bool mended,
		   struct recipe *recipe)
{
	const struct mapping *table = environment->machine->papi_table;
	const struct preset *preset = preset_find(metric->name);
	g_autofree char *command = NULL;

	if (!preset || metric->file != &table->file || !papi_serves(metric) ||
	    (mended && table->provenance.why_no_fix_base))
		return false;
	command = g_strconcat("env ",
			      mended ? "PAPI_CSV_EVENT_FILE=\"$PWD/" MENDED_TABLE "\" " : "",
			      "PAPI_EVENTS=", preset->name, NULL);
	recipe->setup = mended ? "fpmsr-check --fix " MENDED_TABLE : NULL;
	recipe->command = g_intern_string(command);
	recipe->formula = preset->name;
	recipe->needs = "it must call PAPI_hl_region_begin(), and writes papi_hl_output/";
	return true;
}

const struct source papi_source = {
	.format = &papi_format,
	.find = find,
	.start = start,
	.read_through = read_through,
	.judge_as_saved = judge_as_saved,
	.how_to_use = how_to_use,
	.recipe = recipe,
	.how_to_mend = "fpmsr-check --fix " MENDED_TABLE " writes a mended table",
};
