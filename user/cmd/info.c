// SPDX-License-Identifier: GPL-2.0
/* The info command: describes the machine and what stands in the way of a check. */
#include "cmd/cmd.h"
#include "machine/host.h"
#include "machine/obstacles.h"
#include "sources/source.h"
#include "util/terminal.h"

enum status info_main(const struct options *options)
{
	g_autoptr(GPtrArray)
		mappings = g_ptr_array_new_with_free_func((GDestroyNotify)mapping_free);
	g_autoptr(GPtrArray) obstacles = NULL;
	struct machine machine;
	struct result result;
	struct environment environment = { &machine, NULL, &machine.scope, &result, ALL_SOURCES };
	g_autoptr(GError) error = NULL;
	const struct tool *tool;
	struct cpuset cpus;

	cpuset_reachable(&cpus);
	machine_probe(&machine, &cpus);
	result_init(&result, identity_source());
	if (!sources_start(&environment, mappings, &error))
		say("%s", error->message);
	if (!machine.papi.facts)
		machine_start_papi(&machine, &machine.papi, NULL, NULL);
	papi_process_await(&machine.papi);
	machine_name_targets(&machine);
	obstacles = obstacles_find(&machine);
	sources_collect(&environment, mappings);
	for_each_item(tool, result.tools)
		if (tool->obstacle.kind && source_named(tool->name)->program)
			obstacles_add_tool(obstacles, tool);
	result.host = host_describe(&machine);
	options->renderer->info(&(struct info){ &machine, result.host, obstacles, result.tools });
	result_clear(&result);
	machine_clear(&machine);
	return STATUS_OK;
}
