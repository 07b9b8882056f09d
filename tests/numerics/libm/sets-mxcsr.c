// SPDX-License-Identifier: GPL-2.0
#include <xmmintrin.h>

#include "real.h"

/* No fault: it declares $MXCSR_BITS, as a library built with -ffast-math does FTZ and DAZ. */
static __attribute__((constructor)) void declare(void)
{
	const char *bits = getenv("MXCSR_BITS");

	_mm_setcsr(_mm_getcsr() | (bits ? strtoul(bits, NULL, 0) : 0));
}
