// SPDX-License-Identifier: GPL-2.0
/* The profiler command: judges any tool that prints a count. */
#include "cmd/cmd.h"
#include "machine/host.h"
#include "profiler/profiler.h"
#include "util/process.h"
#include "util/terminal.h"

static const struct preset *choose_preset(const GPtrArray *names, GError **error)
{
	const struct preset *preset = names->len == 1 ? preset_named(names->pdata[0]) : NULL;

	if (names->len != 1)
		fail(error, "profiler needs one --metric, to say what the tool's number means");
	else if (!preset)
		preset_refuse(names->pdata[0], error);
	return preset;
}

static enum status judge(const struct options *options, struct profiled *tool,
			 const struct preset *preset)
{
	const int64_t start = g_get_monotonic_time();
	struct machine machine;
	struct result result;
	enum status status;

	machine_probe(&machine, &options->cpus);
	if (options->cpus_named)
		process_confine_children(&options->cpus);
	result_init(&result, identity_source());
	result.host = host_describe(&machine);
	profiler_judge(tool, machine.contexts->pmu, preset, &result);
	result.tool_seconds = (double)tool->busy_us / G_USEC_PER_SEC;
	result.own_seconds = (double)(g_get_monotonic_time() - start - tool->busy_us) /
			     G_USEC_PER_SEC;
	result.summary = findings_summarise(result.findings, FAIL_ON_DEFAULT, true);
	if (!json_array_size(result.readings))
		result_nothing_read(&result);
	options->renderer->result(&result);
	status = result.summary.status;
	result_clear(&result);
	machine_clear(&machine);
	return status;
}

enum status profiler_main(const struct options *options)
{
	g_autoptr(GError) error = NULL;
	const struct preset *preset = choose_preset(options->metrics, &error);
	enum status status = STATUS_BAD_INPUT;
	struct profiled tool = {};

	if (preset && profiled_init(&tool, options->operands, options->read, options->seconds,
				    options->scale, &error))
		status = judge(options, &tool, preset);
	else
		say("%s", error->message);
	profiled_clear(&tool);
	return status;
}
