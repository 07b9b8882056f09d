/* SPDX-License-Identifier: GPL-2.0 */
/* Loops whose retired instructions are known exactly. */
#ifndef FPMSR_WORKLOAD_WORKLOAD_H
#define FPMSR_WORKLOAD_WORKLOAD_H

#include "util/base.h"

#define INSTRUCTIONS_PER_ITERATION 10

/* Instruction sets, each counted only where the OS saves its registers. */
enum isa {
	ISA_SSE2 = 0,
	ISA_SSE4 = BIT(0),
	ISA_AVX = BIT(1),
	ISA_FMA = BIT(2),
	ISA_AVX512 = BIT(3), /* F and VL */
	ISA_BF16 = BIT(4),
	ISA_FP16 = BIT(5),
};

enum precision {
	PRECISION_NONE = BIT(0),
	PRECISION_SP = BIT(1),
	PRECISION_DP = BIT(2),
	PRECISION_HP = BIT(3),
	PRECISION_BF16 = BIT(4),
	PRECISION_X87 = BIT(5),
	PRECISIONS_SP_DP = PRECISION_SP | PRECISION_DP,
	PRECISIONS_IEEE = PRECISIONS_SP_DP | PRECISION_HP,
	PRECISIONS_FP = PRECISIONS_IEEE | PRECISION_BF16,
	PRECISIONS_ALL = BIT(6) - 1,
};

enum operation {
	OP_ADD = BIT(0),
	OP_SUB = BIT(1),
	OP_MUL = BIT(2),
	OP_DIV = BIT(3),
	OP_SQRT = BIT(4),
	OP_FMA = BIT(5),
	OP_INTEGER = BIT(6),
	OP_MOVE = BIT(7),
	OP_DOT = BIT(8),
	OP_MIN = BIT(9),
	OP_MAX = BIT(10),
	OP_COMPARE = BIT(11),
	OP_CONVERT = BIT(12),
	OP_HADD = BIT(13),
	OP_RECIPROCAL = BIT(14),
	OPS_ADD_SUB = OP_ADD | OP_SUB,
	OPS_DIV_SQRT = OP_DIV | OP_SQRT,
	OPS_ARITHMETIC = OPS_ADD_SUB | OP_MUL | OPS_DIV_SQRT | OP_FMA,
	OPS_CONTROL = OP_INTEGER | OP_MOVE,
	OPS_ALL = BIT(15) - 1,
};

enum width {
	WIDTH_SCALAR = BIT(0),
	WIDTH_128 = BIT(1),
	WIDTH_256 = BIT(2),
	WIDTH_512 = BIT(3),
	WIDTHS_PACKED = WIDTH_128 | WIDTH_256 | WIDTH_512,
	WIDTHS_ALL = WIDTH_SCALAR | WIDTHS_PACKED,
};

enum form {
	FORM_PLAIN,
	FORM_MEMORY,
	FORM_MASKED,
	FORM_DENORMAL,
};

enum {
#define WORKLOAD(name, precision, op, width, form, ...) \
	WORKLOAD_##precision##_##op##_##width##_##form,
#include "workload/table.def"
#undef WORKLOAD
	WORKLOAD_COUNT
};

/* No meaning or document covers the workloads from this one on. */
#define WORKLOAD_JUDGED_END WORKLOAD_X87_ADD_SCALAR_PLAIN

#define for_each_workload(w) for (int w = 0; w < WORKLOAD_COUNT; w++)

/* A class of work: any of these precisions, operations and widths. */
struct work {
	uint8_t precisions;
	uint16_t ops;
	uint8_t widths;
};

/* What one instruction counts as. */
enum unit {
	UNIT_FLOPS,
	UNIT_INSTRUCTIONS,
	UNIT_FMA_TWICE, /* instructions, but two for an FMA */
};

struct workload {
	const char *name;
	struct work kind; /* one bit in each field */
	enum form form;
	enum isa isa;
	void (*vex)(uint64_t iterations, const void *operand, uint64_t singles);
	void (*sse)(uint64_t iterations, const void *operand, uint64_t singles);
};

struct workload_set {
	bool has[WORKLOAD_COUNT];
};

extern const struct workload workloads[WORKLOAD_COUNT];

static inline bool work_includes(struct work class, int w)
{
	const struct work kind = workloads[w].kind;

	return class.precisions & kind.precisions && class.ops & kind.ops &&
	       class.widths & kind.widths;
}

static inline void work_widen(struct work *class, int w)
{
	class->precisions |= workloads[w].kind.precisions;
	class->ops |= workloads[w].kind.ops;
	class->widths |= workloads[w].kind.widths;
}

static inline bool workload_runs_on(int w, unsigned int isa)
{
	return !(workloads[w].isa & ~isa);
}

/* Whether any verdict may rest on it. The others are shown and never judged. */
static inline bool workload_is_judged(int w)
{
	return w < WORKLOAD_JUDGED_END;
}

/* Whether it is a move or integer SIMD: no arithmetic, though some FP events count it. */
static inline bool workload_is_simd_control(int w)
{
	return workloads[w].kind.ops & OPS_CONTROL && workloads[w].kind.widths != WIDTH_SCALAR;
}

/* Whether every check runs it. */
static inline bool workload_is_basic(int w)
{
	return workload_is_judged(w) && workloads[w].form == FORM_PLAIN;
}

int workload_weight(int w, enum unit unit);

/* The workload of that name, or -1. */
int workload_find(const char *name);

/* Retires exactly so many of its instructions, in the best form that @isa has. */
void workload_retire(int w, unsigned int isa, uint64_t instructions);

static inline void workload_run(int w, unsigned int isa, uint64_t iterations)
{
	workload_retire(w, isa, iterations * INSTRUCTIONS_PER_ITERATION);
}

/* Names a class in words: "DP add/sub 256". The caller frees it. */
char *work_describe(struct work class, struct work whole);

/* One workload in words: "256-bit DP add". The caller frees it. */
char *workload_describe(int w);

#endif
