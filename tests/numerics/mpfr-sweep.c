// SPDX-License-Identifier: GPL-2.0
/* `fpmsr-check numerics` with MPFR as its reference: the yardstick for its speed. */
#include "mpfr-reference.h"
#include "output/numerics.h"

int main(void)
{
	g_autoptr(GPtrArray) every_check = g_ptr_array_new();
	struct trial trial = { .standard = { .max_ulp = 16, .reference = reference_from_mpfr } };
	struct cpuset cpus;
	enum status status;

	cpuset_allowed(&cpus);
	trial_plan(&trial, every_check, NULL);
	trial_run(&trial, &cpus);
	trial_print_text(&trial);
	status = trial_status(&trial);
	trial_clear(&trial);
	return status;
}
