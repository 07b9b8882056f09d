// SPDX-License-Identifier: GPL-2.0
#include "real.h"

float fmaf(float x, float y, float z)
{
	return x * y + z;
}

double fma(double x, double y, double z)
{
	return x * y + z;
}
