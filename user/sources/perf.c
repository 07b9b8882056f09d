// SPDX-License-Identifier: GPL-2.0
/* perf as a source. Its tables are compiled in, so the program is asked for them. */
#include <string.h>
#include <sys/utsname.h>

#include "formats/expr/formula.h"
#include "machine/obstacles.h"
#include "sources/perf_list.h"
#include "sources/source.h"
#include "util/process.h"

#define VERSION_PREFIX "perf version "
#define FIRST_WITH_JSON "6.2"

/* RHEL gives a new perf its old kernel's number. */
static bool lists_json(const char *version)
{
	return strverscmp(version, FIRST_WITH_JSON) >= 0 || strstr(version, ".el");
}

static struct capture start_list(const char *program, bool as_json)
{
	return capture_start((char *const *)(const char *[]){ program, "list",
							      as_json ? "-j" : "--details", "pmu",
							      "metric", NULL },
			     false);
}

static json_t *finish_list(const char *program, struct capture list, bool as_json, GError **error)
{
	g_autoptr(GError) no_json = NULL;
	g_autoptr(GString) text = capture_finish(list, as_json ? &no_json : error);

	if (!as_json)
		return text ? perf_list_from_details(text) : NULL;
	/* Some releases print JSON that is not valid. */
	return (text ? perf_list_from_json(text) : NULL) ?:
		       finish_list(program, start_list(program, false), false, error);
}

static char *ask_version(const char *program, GError **error)
{
	g_autoptr(GString) greeting =
		process_capture((char *const *)(const char *[]){ program, "--version", NULL },
				false, error);
	const char *version = greeting ? strstr(greeting->str, VERSION_PREFIX) : NULL;

	if (greeting && !version)
		fail(error, "it does not print perf's version");
	if (!version)
		return NULL;
	version += strlen(VERSION_PREFIX);
	return g_strndup(version, strcspn(version, "\n "));
}

static json_t *ask(const char *program, GError **error)
{
	g_autoptr(json_t) entries = NULL;
	g_autofree char *version = NULL, *file = NULL;
	struct utsname system;
	struct capture list;

	/* perf is slow to start, and most often has the kernel's version, so the list is not delayed. */
	uname(&system);
	list = start_list(program, lists_json(system.release));
	version = ask_version(program, error);
	if (!version || lists_json(version) != lists_json(system.release)) {
		capture_cancel(list);
		if (!version)
			return NULL;
		list = start_list(program, lists_json(version));
	}
	entries = finish_list(program, list, lists_json(version), error);
	if (!entries)
		return NULL;
	file = json_dumps(entries, JSON_COMPACT);
	return json_pack("{so ss}", "version", json_text(version), "file", file);
}

static void take_answer(__maybe_unused const struct environment *environment, const json_t *answer,
			GPtrArray *mappings, struct tool *tool)
{
	g_autoptr(GError) error = NULL;
	struct mapping *mapping = answer ?
					  mapping_parse(tool->path,
							g_string_new(json_get_text(answer, "file")),
							true, &error) :
					  NULL;

	if (error)
		obstacle_set(&tool->obstacle, OBSTACLE_TOOL_FAILED, "leave it out with --tool",
			     "%s", error->message);
	else if (answer && !mapping)
		obstacle_set(&tool->obstacle, OBSTACLE_TOOL_UNFIT, "use raw codes, or a later perf",
			     "it knows no FP event of this CPU");
	if (!mapping)
		return;
	mapping->provenance = (struct provenance){
		.generated = true,
		.in_use = true,
		.why_no_fix_base = "perf's tables are compiled in; audit their source"
	};
	g_ptr_array_add(mappings, mapping);
}

static char *how_to_use(__maybe_unused const struct environment *environment,
			__maybe_unused const struct mapping *mended,
			__maybe_unused const char *path)
{
	return g_strdup("To use perf's files, put them in tools/perf/pmu-events and rebuild perf.");
}

/* The braces make one group, which is counted whole or not at all. */
static bool recipe(const struct environment *environment, const struct metric *metric,
		   __maybe_unused bool mended, struct recipe *recipe)
{
	const struct machine *machine = environment->machine;
	const struct cpu_context *context =
		&machine->contexts[machine_pick_cpu(machine, metric->pmu, NULL)];
	const char *device = context->identity.hybrid ? perf_device(context) : NULL;
	g_autoptr(GString) events = g_string_new(NULL);
	g_autofree char *command = NULL, *formula = NULL;
	struct sum sum = { metric->term_count };

	if (!(environment->result->backends & BIT(BACKEND_PERF)))
		return false;
	for (unsigned int i = 0; i < sum.count; i++) {
		g_autofree char *code = event_format(metric->terms[i].event);

		sum.addends[i] = (struct addend){ metric->terms[i].event,
						  metric->parts[0].weights[i] };
		if (device)
			append_part(events, ",", "%s/%s/", device, code);
		else
			append_part(events, ",", "%s", code);
	}
	command = g_strdup_printf("perf stat -e '{%s}:u'", events->str);
	formula = sum_format_raw(&sum);
	recipe->command = g_intern_string(command);
	recipe->formula = g_intern_string(formula);
	recipe->note = paranoid_stops_users() ? "needs root at this perf_event_paranoid" : NULL;
	return true;
}

const struct source perf_source = {
	.format = &perf_format,
	.program = "perf",
	.ask = ask,
	.take_answer = take_answer,
	.how_to_use = how_to_use,
	.recipe = recipe,
	.takes_raw_codes = true,
	.how_to_mend = "count with raw codes in place of its own FLOP metrics",
};
