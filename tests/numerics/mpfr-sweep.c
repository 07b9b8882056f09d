// SPDX-License-Identifier: GPL-2.0
/* `fpmsr-check numerics` with MPFR as its reference: the yardstick for its speed. */
#include "mpfr-reference.h"
#include "numerics/print.h"

int main(void)
{
	g_autoptr(GPtrArray) every_check = g_ptr_array_new();
	struct survey survey = { .standard = { .max_ulp = 16, .reference = reference_from_mpfr } };
	struct cpuset cpus;
	enum status status;

	cpuset_allowed(&cpus);
	survey_plan(&survey, every_check, NULL);
	survey_run(&survey, &cpus);
	survey_print_text(&survey);
	status = survey_status(&survey);
	survey_clear(&survey);
	return status;
}
