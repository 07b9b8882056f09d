// SPDX-License-Identifier: GPL-2.0
/* The numerics command: checks the arithmetic of every CPU and of libm. */
#include "cmd/cmd.h"
#include "util/terminal.h"

enum status numerics_main(const struct options *options)
{
	struct trial trial = {
		.standard.max_ulp = options->max_ulp,
		.standard.flush = options->ftz ? FLUSH_BOTH : flush_get(),
		.standard.reference = function_reference,
		.not_checked = options->not_checked,
	};
	enum status status = STATUS_BAD_INPUT;
	g_autoptr(GError) error = NULL;

	if (!trial_plan(&trial, options->functions, &error)) {
		say("%s", error->message);
		goto out;
	}
	trial_run(&trial, &options->cpus);
	options->renderer->numerics(&trial);
	status = trial_status(&trial);
	if (status == STATUS_NOT_MEASURED)
		say("cannot start a thread on any CPU; raise the limit on processes (ulimit -u)");
out:
	trial_clear(&trial);
	return status;
}
