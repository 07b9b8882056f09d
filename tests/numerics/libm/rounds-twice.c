// SPDX-License-Identifier: GPL-2.0
#include "real.h"

/* Right on nearly all inputs, since the product is exact. */
float fmaf(float x, float y, float z)
{
	return (float)((double)x * y + z);
}
