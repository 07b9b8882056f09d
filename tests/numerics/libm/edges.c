// SPDX-License-Identifier: GPL-2.0
#include "real.h"

DEFINE_REAL(tgammaf)
DEFINE_REAL(expf)
DEFINE_REAL(logf)
DEFINE_REAL(sinf)
DEFINE_REAL(sqrtf)

/* Misses one pole. */
float tgammaf(float x)
{
	return x == -37 ? 0 : real_tgammaf(x);
}

/* Does not overflow. */
float expf(float x)
{
	const float result = real_expf(x);

	return isinf(result) && isfinite(x) ? FLT_MAX : result;
}

/* Swallows a NaN. */
float logf(float x)
{
	return isnan(x) ? 0 : real_logf(x);
}

/* Loses the sign of zero. */
float sinf(float x)
{
	return x == 0 ? 0 : real_sinf(x);
}

/* Rounds one root the wrong way. */
float sqrtf(float x)
{
	return x == 2 ? nextafterf(real_sqrtf(x), 2) : real_sqrtf(x);
}
