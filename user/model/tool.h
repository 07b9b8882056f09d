/* SPDX-License-Identifier: GPL-2.0 */
/* An installed tool: what it is, what became of it, and how to get a right count with it. */
#ifndef FPMSR_MODEL_TOOL_H
#define FPMSR_MODEL_TOOL_H

#include "model/finding.h"
#include "model/obstacle.h"

struct tool {
	const char *name; /* as in a finding */
	const char *title;
	char *version; /* may be NULL */
	char *path; /* NULL if it is not installed */
	struct obstacle obstacle; /* why it cannot count here, or could not be judged */
	enum verdict flops; /* the worst of its FLOP counts and rates */
	char *advice; /* may be NULL */
};

/* A way to count that was measured on this machine. */
struct recipe {
	const struct tool *tool;
	const char *metric; /* FP_OPS, SP_OPS or DP_OPS */
	const char *pmu;
	struct cpuset cpus; /* where it counted right */
	enum verdict verdict;
	bool is_rate; /* the formula gives FLOPs a second */
	/* These are never freed. */
	const char *setup; /* a command to run once beforehand, or NULL */
	const char *command; /* a shell prefix for the user's program */
	const char *formula; /* what to read in its output */
	const char *needs; /* what the program must do to be counted, or NULL */
	const char *note; /* when it is exact, or NULL */
};

void tool_free(struct tool *tool);
/* The one among @tools of that name, or NULL. */
struct tool *tool_find(const GPtrArray *tools, const char *name);

/* Whether it failed to answer, so that nothing is known of it. */
static inline bool tool_failed(const struct tool *tool)
{
	return tool->obstacle.kind == OBSTACLE_TOOL_FAILED;
}

#endif
