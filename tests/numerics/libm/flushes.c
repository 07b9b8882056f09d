// SPDX-License-Identifier: GPL-2.0
#include "real.h"

DEFINE_REAL(powf)

float powf(float x, float y)
{
	const float result = real_powf(x, y);

	return fabsf(result) < FLT_MIN ? copysignf(0, result) : result;
}
