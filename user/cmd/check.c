// SPDX-License-Identifier: GPL-2.0
#include "check/check.h"
#include "cmd/cmd.h"
#include "cmd/conclude.h"
#include "machine/host.h"
#include "matmul/print.h"
#include "output/grid.h"
#include "util/terminal.h"

static void print_text(const struct options *options, const struct result *result,
		       enum status status)
{
	result_print_heading(result);
	if (options->matrix || options->events->len)
		grid_print(result->groups);
	result_print_findings(result);
	if (result->matmul)
		matmul_print(result->matmul, options->matmul, result->matmul_cpu);
	result_print_result(result, status);
}

static enum status run_check(struct check *check, struct saved *baseline, GError **error)
{
	const struct options *options = check->options;
	struct result *result = check->result;
	bool complete = true;
	enum status status;

	if (!load_baseline(options, baseline, error) || !check_load_tables(check, error) ||
	    !check_metric_names(options, check->mappings, error) || !check_judge(check, error))
		return STATUS_BAD_INPUT;
	check_verify_fixes(check);
	collect_fixes(result, check->mappings);
	if (options->matmul)
		complete = check_matmul(check);
	if (options->baseline)
		saved_mark_known(baseline, result->findings);
	result->host = host_describe(&check->machine, check->papi.facts);
	result->not_covered = machine_not_covered(&check->machine);
	result->not_checked = options->not_checked;
	status = findings_status(result->findings, options->fail_on, true);
	if (status == STATUS_OK && !complete)
		status = STATUS_NOT_MEASURED;
	if (options->fix && check->why_no_fix_base)
		fail(error, "%s: not written: %s", options->fix, check->why_no_fix_base);
	else
		write_fixes(options, check->mappings, result, error);
	if (!print_as_json(options, result))
		print_text(options, result, status);
	return status;
}

enum status check_main(const struct options *options)
{
	g_autoptr(GError) error = NULL;
	struct result result;
	struct check check = { .options = options, .mappings = mappings_new(), .result = &result };
	struct saved baseline;
	enum status status;

	result_init(&result, identity_source());
	machine_probe(&check.machine, &options->cpus);
	status = run_check(&check, &baseline, &error);
	papi_process_stop(&check.papi);
	saved_clear(&baseline);
	result_clear(&result);
	g_ptr_array_unref(check.mappings);
	machine_clear(&check.machine);
	return error ? refuse(error) : status;
}
