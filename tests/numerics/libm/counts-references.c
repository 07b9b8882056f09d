// SPDX-License-Identifier: GPL-2.0
#include <stdatomic.h>
#include <stdio.h>

#include "real.h"

DEFINE_REAL(tgammal)

static atomic_uint calls;

/* No fault: it says on standard error how often it was called. */
long double tgammal(long double x)
{
	calls++;
	return real_tgammal(x);
}

static __attribute__((destructor)) void report(void)
{
	fprintf(stderr, "%u\n", calls);
}
