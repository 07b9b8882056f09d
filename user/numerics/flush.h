/* SPDX-License-Identifier: GPL-2.0 */
/* What the calling thread's MXCSR declares about denormals. */
#ifndef FPMSR_NUMERICS_FLUSH_H
#define FPMSR_NUMERICS_FLUSH_H

#include <xmmintrin.h>

enum flush {
	FLUSH_NONE = 0,
	FLUSH_OPERANDS = 0x0040, /* DAZ */
	FLUSH_RESULTS = 0x8000, /* FTZ */
	FLUSH_BOTH = FLUSH_OPERANDS | FLUSH_RESULTS,
};

static inline enum flush flush_get(void)
{
	return _mm_getcsr() & FLUSH_BOTH;
}

/* The compiler may move arithmetic across this, unless its operands and result are volatile. */
static inline void flush_set(enum flush flush)
{
	_mm_setcsr((_mm_getcsr() & ~FLUSH_BOTH) | flush);
}

#endif
