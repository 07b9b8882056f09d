// SPDX-License-Identifier: GPL-2.0
/* The work command: a program whose FP work is known exactly. Nothing here does FP arithmetic. */
#include "cmd/cmd.h"
#include "util/nearest.h"
#include "util/terminal.h"

#define DEFAULT_INSTRUCTIONS 1000000
/* So that 64 FLOPs for each still fit 63 bits. */
#define MAX_INSTRUCTIONS 100000000000000000

static enum status refuse_workload(const char *typed)
{
	g_autoptr(GPtrArray) names = g_ptr_array_new();
	g_autofree char *hint = NULL;

	for_each_workload(w)
		g_ptr_array_add(names, (char *)workloads[w].name);
	hint = nearest_names(typed, names);
	say("there is no workload '%s'%s; --list names them", typed, hint);
	return STATUS_BAD_INPUT;
}

enum status work_main(const struct options *options)
{
	const GPtrArray *words = options->files;
	const unsigned int isa = identity_isa();
	guint64 instructions = DEFAULT_INSTRUCTIONS;
	int w;

	if (options->list) {
		options->renderer->workloads(isa);
		return STATUS_OK;
	}
	if (!words->len || words->len > 2 ||
	    (words->len == 2 &&
	     !g_ascii_string_to_unsigned(words->pdata[1], 10, 0, MAX_INSTRUCTIONS, &instructions,
					 NULL))) {
		say("work takes a workload, and a whole number of instructions up to 10^17; see --help");
		return STATUS_BAD_INPUT;
	}
	w = workload_find(words->pdata[0]);
	if (w < 0)
		return refuse_workload(words->pdata[0]);
	if (!workload_runs_on(w, isa)) {
		say("this machine cannot run %s", workloads[w].name);
		return STATUS_NOT_MEASURED;
	}
	workload_retire(w, isa, instructions);
	if (!options->quiet)
		options->renderer->work(w, (int64_t)instructions);
	return STATUS_OK;
}
