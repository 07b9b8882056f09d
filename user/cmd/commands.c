// SPDX-License-Identifier: GPL-2.0
/* The list of commands. A new one adds its entry here. */
#include "cmd/cmd.h"

const struct command_spec commands[COMMAND_COUNT] = {
	[COMMAND_CHECK] = { "", "", "check this machine's FLOP counts on every CPU", check_main },
	[COMMAND_AUDIT] = { "audit", " [FILE|DIR|-]...",
			    "judge files of definitions by the vendors' documents", audit_main },
	[COMMAND_COUNT_FLOPS] = { "count", " -- COMMAND...", "count a program's FLOPs exactly",
				  count_main, true, true },
	[COMMAND_WORK] = { "work", " WORKLOAD [N]",
			   "do a known amount of FP work, for any tool to count", work_main },
	[COMMAND_PROFILER] = { "profiler", " -- TOOL... {}",
			       "judge any tool by what it prints for known work", profiler_main,
			       true },
	[COMMAND_DISCOVER] = { "discover", "", "find the FP events of an unknown CPU",
			       discover_main },
	[COMMAND_NUMERICS] = { "numerics", "", "check the arithmetic of every CPU and of libm",
			       numerics_main },
	[COMMAND_REPORT] = { "report", " [SAVED.json|DIR|-]...", "merge saved runs", report_main },
	[COMMAND_INFO] = { "info", "", "describe the CPU, its PMU and what stands in the way",
			   info_main },
};
