// SPDX-License-Identifier: GPL-2.0
/* The installed tools and their recipes, as JSON. */
#include "output/json.h"

json_t *tools_to_json(const GPtrArray *tools, bool judged)
{
	json_t *array = json_array();
	const struct tool *tool;

	for_each_item(tool, tools) {
		json_t *object = json_object();

		json_set_text(object, "tool", tool->name);
		json_set_text(object, "version", tool->version);
		json_set_text(object, "path", tool->path);
		json_set_text(object, "flops", judged ? verdict_name(tool->flops) : NULL);
		json_set_text(object, "advice", tool->advice);
		json_array_append_new(array, object);
	}
	return array;
}

json_t *recipes_to_json(const GArray *recipes)
{
	json_t *array = json_array();

	for (guint i = 0; i < recipes->len; i++) {
		const struct recipe *recipe = &g_array_index(recipes, struct recipe, i);
		json_t *object = json_object();

		json_set_text(object, "tool", recipe->tool->name);
		json_set_text(object, "metric", recipe->metric);
		json_set_text(object, "pmu", recipe->pmu);
		json_object_set_new(object, "cpus", json_cpus(&recipe->cpus));
		json_set_text(object, "verdict", verdict_name(recipe->verdict));
		json_set_text(object, "setup", recipe->setup);
		json_set_text(object, "command", recipe->command);
		json_set_text(object, "formula", recipe->formula);
		if (recipe->is_rate)
			json_object_set_new(object, "rate", json_true());
		json_set_text(object, "needs", recipe->needs);
		json_set_text(object, "note", recipe->note);
		json_array_append_new(array, object);
	}
	return array;
}
