// SPDX-License-Identifier: GPL-2.0
/* What all arithmetic checks share. */
#include <dlfcn.h>

#include "numerics/check.h"

const char *check_library(const struct arithmetic_check *check)
{
	g_autofree char *symbol = NULL;
	Dl_info origin;

	if (!check->libm_name)
		return NULL;
	symbol = g_strconcat(check->libm_name, check->format->libm_suffix, NULL);
	return dladdr(dlsym(RTLD_NEXT, symbol), &origin) ? origin.dli_fname : NULL;
}

/* Each step is one to one, so a single differing result always changes the fingerprint. */
void outcome_record(struct check_outcome *outcome, double result)
{
	const union {
		double value;
		uint64_t bits;
	} encoding = { result };
	const uint64_t mixed = (outcome->fingerprint ^ encoding.bits) * 0xff51afd7ed558ccd;

	outcome->fingerprint = mixed ^ mixed >> 32;
}
