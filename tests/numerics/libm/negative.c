// SPDX-License-Identifier: GPL-2.0
#include "real.h"

DEFINE_REAL(tgamma)

double tgamma(double x)
{
	return real_tgamma(x) * (x < 0 ? 1 + 100 * DBL_EPSILON : 1);
}
