// SPDX-License-Identifier: GPL-2.0
#include <sched.h>

#include "real.h"

DEFINE_REAL(exp)
DEFINE_REAL(tgamma)

static bool on_faulty_cpu(void)
{
	const char *cpu = getenv("FAULTY_CPU");

	return cpu && sched_getcpu() == strtol(cpu, NULL, 10);
}

/* One bit of one result: well within the bound. */
double exp(double x)
{
	return x == 1 && on_faulty_cpu() ? nextafter(real_exp(x), 0) : real_exp(x);
}

/* Far enough off to spoil the references for tgammaf that this CPU computes. */
double tgamma(double x)
{
	return real_tgamma(x) * (on_faulty_cpu() ? 1.001 : 1);
}
