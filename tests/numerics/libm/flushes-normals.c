// SPDX-License-Identifier: GPL-2.0
#include "real.h"

DEFINE_REAL(expf)

float expf(float x)
{
	const float result = real_expf(x);

	return result < 2 * FLT_MIN ? 0 : result;
}
