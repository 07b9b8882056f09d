// SPDX-License-Identifier: GPL-2.0
#include "check/check.h"
#include "cmd/cmd.h"
#include "cmd/conclude.h"
#include "machine/host.h"
#include "matmul/print.h"
#include "output/grid.h"
#include "util/terminal.h"

static void print_text(const struct options *options, const struct run *run, enum status status)
{
	run_print_heading(run);
	if (options->matrix || options->events->len)
		grid_print(run->groups);
	run_print_findings(run);
	if (run->matmul)
		matmul_print(run->matmul, options->matmul, run->matmul_cpu);
	run_print_result(run, status);
}

static enum status run_check(struct check *check, struct saved *baseline, GError **error)
{
	const struct options *options = check->options;
	struct run *run = check->run;
	bool complete = true;
	enum status status;

	if (!load_baseline(options, baseline, error) || !check_load_tables(check, error) ||
	    !check_metric_names(options, check->mappings, error) || !check_judge(check, error))
		return STATUS_BAD_INPUT;
	check_verify_fixes(check);
	collect_fixes(run, check->mappings);
	if (options->matmul)
		complete = check_matmul(check);
	if (options->baseline)
		saved_mark_known(baseline, run->findings);
	run->host = host_describe(&check->machine,
				  check->papi.shared ? &check->papi.shared->facts : NULL);
	run->not_covered = machine_not_covered(&check->machine);
	run->not_checked = options->not_checked;
	status = findings_status(run->findings, options->fail_on, true);
	if (status == STATUS_OK && !complete)
		status = STATUS_NOT_MEASURED;
	if (options->fix && check->no_base)
		fail(error, "%s: not written: %s", options->fix, check->no_base);
	else
		write_fixes(options, check->mappings, run, error);
	if (!print_as_json(options, run))
		print_text(options, run, status);
	return status;
}

enum status check_main(const struct options *options)
{
	g_autoptr(GError) error = NULL;
	struct run run;
	struct check check = { .options = options, .mappings = mappings_new(), .run = &run };
	struct saved baseline;
	enum status status;

	run_init(&run, identity_source());
	machine_probe(&check.machine, &options->cpus);
	status = run_check(&check, &baseline, &error);
	papi_process_stop(&check.papi);
	saved_clear(&baseline);
	run_clear(&run);
	g_ptr_array_unref(check.mappings);
	machine_clear(&check.machine);
	return error ? refuse(error) : status;
}
