// SPDX-License-Identifier: GPL-2.0
/* The list of tools, and starting them. A new tool adds itself to the list. */
#include "sources/source.h"

const struct source *const all_sources[SOURCE_COUNT] = { &papi_source, &perf_source,
							 &likwid_source };

const struct source *source_named(const char *tool)
{
	static const struct source none;

	for (size_t i = 0; i < SOURCE_COUNT; i++)
		if (same_name(all_sources[i]->format->tool, tool))
			return all_sources[i];
	return &none;
}

const struct source *source_of(const struct mapping *mapping)
{
	return source_named(mapping->format->tool);
}

unsigned int source_bit(const struct source *source)
{
	for (size_t i = 0; i < SOURCE_COUNT; i++)
		if (all_sources[i] == source)
			return BIT(i);
	return 0;
}

unsigned int sources_defining(const char *name)
{
	unsigned int defining = 0;

	for (size_t i = 0; i < SOURCE_COUNT; i++)
		defining |= all_sources[i]->format->judges_name(name) ? BIT(i) : 0;
	return defining;
}

GPtrArray *sources_find(void)
{
	GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);

	for (size_t i = 0; i < SOURCE_COUNT; i++)
		if (all_sources[i]->find)
			all_sources[i]->find(paths);
	return paths;
}

static struct tool *add_tool(const struct environment *environment, const struct source *source)
{
	struct tool *tool = g_new0(struct tool, 1);

	tool->name = source->format->tool;
	tool->title = source->format->name;
	g_ptr_array_add(environment->result->tools, tool);
	return tool;
}

/* A tool that is not there is dropped, unless it was asked for. */
static void settle_absent(const struct environment *environment, struct tool *tool, bool expected)
{
	if (tool->path)
		return;
	if (expected)
		obstacle_set(&tool->obstacle, OBSTACLE_TOOL_UNFIT, NULL, "%s is not installed",
			     tool->title);
	else
		g_ptr_array_remove(environment->result->tools, tool);
}

/* How a named file is judged depends on whether its tool goes through perf. */
static bool is_needed_for(const struct source *source, const GPtrArray *mappings)
{
	const struct mapping *mapping;

	for_each_item(mapping, mappings)
		if (mapping->format == source->format)
			return source->format->may_bypass_perf;
	return false;
}

bool sources_start(struct environment *environment, GPtrArray *mappings, GError **error)
{
	struct tool *tools[SOURCE_COUNT];

	for (size_t i = 0; i < SOURCE_COUNT; i++) {
		g_autofree char *path = NULL;

		tools[i] = environment->installed & BIT(i) ? add_tool(environment, all_sources[i]) :
							     NULL;
		if (all_sources[i]->program &&
		    (tools[i] || is_needed_for(all_sources[i], mappings)))
			path = g_find_program_in_path(all_sources[i]->program);
		if (path)
			inquiry_start(&environment->inquiries[i], all_sources[i]->ask, path);
		if (tools[i])
			tools[i]->path = g_steal_pointer(&path);
	}
	for (size_t i = 0; i < SOURCE_COUNT; i++) {
		if (all_sources[i]->start &&
		    !all_sources[i]->start(environment, mappings, tools[i], error))
			return false;
		if (tools[i])
			settle_absent(environment, tools[i], environment->expected & BIT(i));
	}
	return true;
}

bool sources_pending(const struct environment *environment)
{
	for (size_t i = 0; i < SOURCE_COUNT; i++)
		if (environment->inquiries[i].pid)
			return true;
	return false;
}

static void collect(struct environment *environment, size_t source, GPtrArray *mappings)
{
	struct tool *tool = tool_find(environment->result->tools,
				      all_sources[source]->format->tool);
	g_autoptr(GError) error = NULL;
	g_autoptr(json_t) answer = inquiry_finish(&environment->inquiries[source], &error);

	if (tool && error)
		obstacle_set(&tool->obstacle, OBSTACLE_TOOL_FAILED,
			     "mend it, or leave it out with --tool", "%s does not answer: %s",
			     tool->path, error->message);
	if (tool)
		tool->version = g_strdup(json_get_text(answer, "version"));
	all_sources[source]->take_answer(environment, answer, mappings, tool);
}

bool sources_collect_next(struct environment *environment, GPtrArray *mappings)
{
	/* perf is the slowest to answer. */
	for (size_t i = SOURCE_COUNT; i--;) {
		if (environment->inquiries[i].pid) {
			collect(environment, i, mappings);
			return true;
		}
	}
	return false;
}

void sources_collect(struct environment *environment, GPtrArray *mappings)
{
	while (sources_collect_next(environment, mappings))
		;
}

void sources_cancel(struct environment *environment)
{
	for (size_t i = 0; i < SOURCE_COUNT; i++)
		inquiry_cancel(&environment->inquiries[i]);
}
