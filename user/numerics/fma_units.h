/* SPDX-License-Identifier: GPL-2.0 */
/* Everything that offers a * b + c: the instruction at each width, and libm. */
#ifndef FPMSR_NUMERICS_FMA_UNITS_H
#define FPMSR_NUMERICS_FMA_UNITS_H

#include "util/base.h"

#define MAX_VECTOR_BYTES 64

union lanes {
	float sp[MAX_VECTOR_BYTES / sizeof(float)];
	double dp[MAX_VECTOR_BYTES / sizeof(double)];
};

struct fma_operands {
	union lanes a;
	union lanes b;
	union lanes c;
};

struct fma_unit {
	const char *name;
	unsigned int isa;
	unsigned int bytes; /* of the vector; 0 for one lane */
	void (*sp)(const struct fma_operands *in, union lanes *out);
	void (*dp)(const struct fma_operands *in, union lanes *out);
};

enum {
	FMA_UNIT_SCALAR,
	FMA_UNIT_128,
	FMA_UNIT_256,
	FMA_UNIT_512,
	FMA_UNIT_LIBM,
	FMA_UNIT_COUNT
};

extern const struct fma_unit fma_units[FMA_UNIT_COUNT];

#endif
