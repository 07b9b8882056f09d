// SPDX-License-Identifier: GPL-2.0
#include "cmd/cmd.h"
#include "numerics/print.h"
#include "util/output.h"

enum status numerics_main(const struct options *options)
{
	struct survey survey = {
		.standard.max_ulp = options->max_ulp,
		.standard.flush = options->ftz ? FLUSH_BOTH : flush_get(),
		.standard.reference = function_reference,
		.not_checked = options->not_checked,
	};
	enum status status = STATUS_BAD_INPUT;
	g_autoptr(GError) error = NULL;

	if (!survey_plan(&survey, options->functions, &error)) {
		say("%s", error->message);
		goto out;
	}
	survey_run(&survey, &options->cpus);
	if (options->json)
		survey_print_json(&survey);
	else
		survey_print_text(&survey);
	status = survey_status(&survey);
	if (status == STATUS_NOT_MEASURED)
		say("cannot start a thread on any CPU; raise the limit on processes (ulimit -u)");
out:
	survey_clear(&survey);
	return status;
}
