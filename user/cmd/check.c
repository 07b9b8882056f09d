// SPDX-License-Identifier: GPL-2.0
/* The live check, and the options that it shares with the audit. */
#include "cmd/cmd.h"
#include "util/terminal.h"

static void write_fixes(const struct options *options, struct check *check)
{
	const char *const inputs[] = { options->run, options->baseline, options->papi };
	g_autoptr(GPtrArray) protected = g_ptr_array_new();

	for (size_t i = 0; i < ARRAY_SIZE(inputs); i++)
		if (inputs[i])
			g_ptr_array_add(protected, (char *)inputs[i]);
	check_write(check, &(struct destination){ options->fix, options->force, protected });
}

enum status run_pipeline(const struct options *options, struct request *request,
			 struct result *result)
{
	g_autoptr(GError) error = NULL;
	struct saved baseline = {};
	const char *message;
	struct check check;
	bool judged;

	if (options->baseline && !saved_load(&baseline, options->baseline, &error)) {
		saved_clear(&baseline);
		return refuse(error->message);
	}
	request->paths = options->files;
	request->formulas = options->formulas;
	request->metrics = options->metrics;
	request->fail_on = options->fail_on;
	request->baseline = baseline.findings;
	request->for_writing = options->fix;

	result->verbose = options->verbose;
	check_init(&check, request, result);
	judged = check_run(&check);
	if (judged && options->fix)
		write_fixes(options, &check);
	if (judged)
		options->renderer->result(result);
	for_each_item(message, check.errors)
		refuse(message);
	check_clear(&check);
	saved_clear(&baseline);
	return result->summary.status;
}

enum status check_main(const struct options *options)
{
	struct machine machine;
	struct request request = {
		.machine = &machine,
		.tools = options->tools,
		.tools_named = options->tools_named,
		.papi_library = options->papi,
		.events = options->events,
		.whole_basis = options->renderer->saves_run,
		.brief = options->renderer == &renderers[OUTPUT_TEXT] && !options->verbose &&
			 !options->fix,
		.full_matrix = options->matrix,
		.matmul_order = options->matmul,
	};
	struct result result;
	enum status status;

	result_init(&result, identity_source());
	result.not_checked = options->not_checked;
	machine_probe(&machine, &options->cpus);
	status = run_pipeline(options, &request, &result);
	result_clear(&result);
	machine_clear(&machine);
	return status;
}
