// SPDX-License-Identifier: GPL-2.0
/* Filling in and printing an obstacle. */
#include "model/obstacle.h"

void obstacle_vset(struct obstacle *obstacle, enum obstacle_kind kind, const char *advice,
		   const char *format, va_list args)
{
	obstacle->kind = kind;
	g_vsnprintf(obstacle->problem, sizeof(obstacle->problem), format, args);
	g_strlcpy(obstacle->advice, advice ?: "", sizeof(obstacle->advice));
}

void obstacle_set(struct obstacle *obstacle, enum obstacle_kind kind, const char *advice,
		  const char *format, ...)
{
	va_list args;

	va_start(args, format);
	obstacle_vset(obstacle, kind, advice, format, args);
	va_end(args);
}

bool obstacle_equal(const struct obstacle *a, const struct obstacle *b)
{
	return a->kind == b->kind && !strcmp(a->problem, b->problem) &&
	       !strcmp(a->advice, b->advice);
}

char *obstacle_format(const struct obstacle *obstacle)
{
	if (!obstacle->kind)
		return NULL;
	return g_strconcat(obstacle->problem, *obstacle->advice ? ": " : "", obstacle->advice,
			   NULL);
}

const char *obstacle_topic(const struct obstacle *obstacle)
{
	static const char *const topics[] = {
		[OBSTACLE_COUNTING] = "pmu",	      [OBSTACLE_NO_PMU] = "pmu",
		[OBSTACLE_OTHER_TOOL] = "pmu",	      [OBSTACLE_CPU_HELD] = "pmu",
		[OBSTACLE_NO_TABLE] = "table",	      [OBSTACLE_NO_EVENTS] = "events",
		[OBSTACLE_HYPERVISOR] = "hypervisor", [OBSTACLE_MODULE] = "module",
		[OBSTACLE_LOCKDOWN] = "lockdown",     [OBSTACLE_PARANOID] = "paranoid",
		[OBSTACLE_LIBPFM4] = "libpfm4",	      [OBSTACLE_PAPI] = "papi",
		[OBSTACLE_TOOL_FAILED] = "tool",      [OBSTACLE_TOOL_UNFIT] = "tool",
	};

	return topics[obstacle->kind];
}
