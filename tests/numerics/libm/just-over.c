// SPDX-License-Identifier: GPL-2.0
#include "real.h"

DEFINE_REAL(tgammaf)

/* 16.3 ulp high, wherever a float lies there. */
float tgammaf(float x)
{
	const double exact = tgamma((double)x);
	const double ulp = ldexp(FLT_EPSILON, ilogb(exact));
	const float high = (float)(exact + 16.3 * ulp);

	return isnormal(high) && fabs((high - exact) / ulp - 16.3) < 0.01 ? high : real_tgammaf(x);
}
