// SPDX-License-Identifier: GPL-2.0
/* Works out a saved run's answers: from its summary, or from its findings where it has none. */
#include "fleet/fleet.h"
#include "model/meaning.h"

static unsigned int topic_named(const char *name)
{
	for (unsigned int i = 0; i < SOURCE_COUNT; i++)
		if (same_name(name, all_sources[i]->format->tool))
			return i;
	return same_name(name, "counters") ? TOPIC_COUNTERS : TOPIC_OTHER;
}

/* The first release did not save a finding's tool. */
static unsigned int tool_of(const struct finding *finding)
{
	return topic_named(finding->tool ?: preset_find(finding->metric) ? "papi" : NULL);
}

unsigned int finding_topic(const struct finding *finding)
{
	const unsigned int tool = tool_of(finding);

	if (finding->verdict == VERDICT_MISCOUNTS)
		return TOPIC_COUNTERS;
	return tool == TOPIC_OTHER && !finding->tool && !finding->file ? TOPIC_COUNTERS : tool;
}

static void worsen(enum verdict *verdict, enum verdict other)
{
	if (*verdict == NOT_INSTALLED || verdict_severity(other) > verdict_severity(*verdict))
		*verdict = other;
}

void answers_carry(struct answers *answers, const struct answers *own,
		   const struct finding *finding)
{
	const unsigned int tool = tool_of(finding);

	if (own->counters != VERDICT_OK &&
	    (finding->verdict == VERDICT_MISCOUNTS ||
	     (finding->verdict == VERDICT_NOT_MEASURED && !finding->aside)))
		worsen(&answers->counters, finding->verdict);
	if (tool >= SOURCE_COUNT)
		return;
	/* A tool that cannot count there may still have right formulas. */
	if (own->tools[tool] == VERDICT_UNAVAILABLE)
		worsen(&answers->tools[tool], VERDICT_UNAVAILABLE);
	else if (!finding->aside && finding_counts_flops(finding))
		worsen(&answers->tools[tool], finding->verdict);
}

/* The first of those that ask least of the user. */
static const json_t *choose_recipe(const json_t *recipes)
{
	const json_t *recipe, *chosen = NULL;
	int least = INT_MAX;
	size_t i;

	json_array_foreach(recipes, i, recipe) {
		const int effort = !!json_get_text(recipe, "setup") +
				   !!json_get_text(recipe, "needs");

		if (effort < least && same_name(json_get_text(recipe, "metric"), "DP_OPS") &&
		    json_get_text(recipe, "command")) {
			chosen = recipe;
			least = effort;
		}
	}
	return chosen;
}

static const char *describe_recipe(struct fleet *fleet, const json_t *recipe)
{
	const char *command = json_get_text(recipe, "command"),
		   *formula = json_get_text(recipe, "formula");
	g_autoptr(GString) text = g_string_new(json_get_text(recipe, "setup"));

	if (!command)
		return NULL;
	/* count reads the same events through perf, and its command fits one line. */
	if (g_str_has_prefix(command, "perf ") && !json_get_text(recipe, "note"))
		return "fpmsr-check count --metric DP_OPS -- PROGRAM";
	append_part(text, "; ", "%s PROGRAM", command);
	if (formula && !g_str_has_suffix(command, formula))
		append_part(text, "  # read ", "%s%s", formula,
			    json_is_true(json_object_get(recipe, "rate")) ? ", times the runtime" :
									    "");
	if (json_get_text(recipe, "needs"))
		append_part(text, "  # ", "%s", json_get_text(recipe, "needs"));
	if (json_get_text(recipe, "note"))
		append_part(text, "  # ", "%s", json_get_text(recipe, "note"));
	return fleet_keep(fleet, text->str);
}

/* A run that does not list them is taken to have judged all of each tool that it mentions. */
static unsigned int topics_in_full(const json_t *list, const struct answers *answers)
{
	unsigned int topics = list ? 0 : BIT(TOPIC_COUNTERS);
	const json_t *name;
	size_t i;

	json_array_foreach(list, i, name)
		topics |= BIT(topic_named(json_string_value(name)));
	for (i = 0; !list && i < SOURCE_COUNT; i++)
		topics |= answers->tools[i] != NOT_INSTALLED ? BIT(i) : 0;
	return topics & ~BIT(TOPIC_OTHER);
}

void answers_forget_tools(struct answers *answers)
{
	for (size_t i = 0; i < SOURCE_COUNT; i++)
		answers->tools[i] = NOT_INSTALLED;
}

void answers_read(struct fleet *fleet, const struct saved *saved, struct answers *answers)
{
	const json_t *summary = json_object_get(saved->document, "summary"), *tool;
	const struct answers unknown = { .counters = VERDICT_NOT_MEASURED };
	const struct finding *finding;
	enum verdict verdict;
	size_t i;

	*answers = (struct answers){
		fleet_keep(fleet, saved->source), saved->backends,
		saved->backends && saved->findings->len ? VERDICT_OK : VERDICT_NOT_MEASURED,
		.recipe = describe_recipe(fleet, choose_recipe(json_object_get(saved->document,
									       "recipes")))
	};
	answers_forget_tools(answers);
	for_each_item(finding, saved->findings)
		answers_carry(answers, &unknown, finding);
	if (answers->counters != VERDICT_MISCOUNTS &&
	    verdict_parse(json_get_text(summary, "counters"), &verdict))
		answers->counters = verdict;
	json_array_foreach(json_object_get(summary, "tools"), i, tool) {
		const unsigned int topic = topic_named(json_get_text(tool, "tool"));

		if (topic < SOURCE_COUNT && verdict_parse(json_get_text(tool, "flops"), &verdict))
			answers->tools[topic] = verdict;
	}
	answers->in_full = topics_in_full(json_object_get(summary, "judged_in_full"), answers);
}
