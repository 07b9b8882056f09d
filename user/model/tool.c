// SPDX-License-Identifier: GPL-2.0
/* Finding and freeing the record of an installed tool. */
#include "model/tool.h"

void tool_free(struct tool *tool)
{
	g_free(tool->version);
	g_free(tool->path);
	g_free(tool->advice);
	g_free(tool);
}

struct tool *tool_find(const GPtrArray *tools, const char *name)
{
	struct tool *tool;

	for_each_item(tool, tools)
		if (same_name(tool->name, name))
			return tool;
	return NULL;
}
