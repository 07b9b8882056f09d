// SPDX-License-Identifier: GPL-2.0
/* Works out a saved run's answers: from its summary, or from its findings where it has none. */
#include "fleet/fleet.h"
#include "model/meaning.h"

const char *const fleet_tools[FLEET_TOOL_COUNT] = { "PAPI", "perf", "LIKWID" };

static int tool_number(const char *name)
{
	for (int i = 0; name && i < FLEET_TOOL_COUNT; i++)
		if (!g_ascii_strcasecmp(name, fleet_tools[i]))
			return i;
	return -1;
}

/* The first release saved neither a finding's tool nor whether it counts FLOPs. */
bool saved_finding_counts_flops(const struct finding *finding)
{
	const struct preset *preset = preset_find(finding->metric);

	return finding->counts_flops || (preset && preset->meaning.unit == UNIT_FLOPS);
}

static int tool_of(const struct finding *finding)
{
	return tool_number(finding->tool ?: preset_find(finding->metric) ? "papi" : NULL);
}

static void worsen(enum verdict *verdict, enum verdict other)
{
	if (*verdict == NOT_INSTALLED || verdict_severity(other) > verdict_severity(*verdict))
		*verdict = other;
}

void answers_admit(struct answers *answers, const struct finding *finding)
{
	const int tool = tool_of(finding);

	if (finding->verdict == VERDICT_MISCOUNTS ||
	    (finding->verdict == VERDICT_NOT_MEASURED && !finding->aside))
		worsen(&answers->counters, finding->verdict);
	if (tool >= 0 && !finding->aside && saved_finding_counts_flops(finding))
		worsen(&answers->tools[tool], finding->verdict);
}

/* The first that needs no set-up, or else the first. */
static const json_t *choose_recipe(const json_t *recipes)
{
	const json_t *recipe, *chosen = NULL;
	size_t i;

	json_array_foreach(recipes, i, recipe)
		if (same_name(json_get_text(recipe, "metric"), "DP_OPS") &&
		    json_get_text(recipe, "command") &&
		    (!chosen ||
		     (json_get_text(chosen, "setup") && !json_get_text(recipe, "setup"))))
			chosen = recipe;
	return chosen;
}

static const char *describe_recipe(struct fleet *fleet, const json_t *recipe)
{
	const char *command = json_get_text(recipe, "command"),
		   *formula = json_get_text(recipe, "formula");
	g_autoptr(GString) text = g_string_new(json_get_text(recipe, "setup"));

	if (!command)
		return NULL;
	append_part(text, "; ", "%s PROGRAM", command);
	if (formula && !g_str_has_suffix(command, formula))
		append_part(text, "  # read ", "%s", formula);
	if (json_get_text(recipe, "note"))
		append_part(text, "  # ", "%s", json_get_text(recipe, "note"));
	return fleet_keep(fleet, text->str);
}

void answers_read(struct fleet *fleet, const struct saved *saved, struct answers *answers)
{
	const json_t *summary = json_object_get(saved->document, "summary"), *tool;
	const struct finding *finding;
	enum verdict verdict;
	size_t i;

	*answers = (struct answers){
		fleet_keep(fleet, saved->source),
		saved->backends,
		saved->backends && saved->findings->len ? VERDICT_OK : VERDICT_NOT_MEASURED,
		{ NOT_INSTALLED, NOT_INSTALLED, NOT_INSTALLED },
		describe_recipe(fleet, choose_recipe(json_object_get(saved->document, "recipes")))
	};
	for_each_item(finding, saved->findings)
		answers_admit(answers, finding);
	if (answers->counters != VERDICT_MISCOUNTS &&
	    verdict_parse(json_get_text(summary, "counters"), &verdict))
		answers->counters = verdict;
	json_array_foreach(json_object_get(summary, "tools"), i, tool) {
		const int number = tool_number(json_get_text(tool, "tool"));

		if (number >= 0 && verdict_parse(json_get_text(tool, "flops"), &verdict))
			answers->tools[number] = verdict;
	}
}
