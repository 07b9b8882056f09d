/* SPDX-License-Identifier: GPL-2.0 */
/* What one x87, MMX, SSE or AVX instruction does, as far as any event can tell. */
#ifndef MACHINE_WORK_H
#define MACHINE_WORK_H

#include <stdbool.h>

enum op {
	OP_OTHER,
	OP_ADD,
	OP_SUB,
	OP_MUL,
	OP_DIV,
	OP_SQRT,
	OP_FMA,
	OP_MIN_MAX,
	OP_COMPARE,
	OP_CONVERT,
	OP_RECIPROCAL,
	OP_HORIZONTAL, /* hadd, hsub and addsub */
	OP_DOT,
	OP_BLEND,
	OP_MOVE,
	OP_SHUFFLE,
	OP_LOGIC,
	OP_SHIFT,
	OP_PACK,
	OP_AES,
	OP_SHA,
	OP_CARRYLESS,
	OP_COUNT
};

enum type {
	TYPE_INTEGER,
	TYPE_HALF,
	TYPE_SINGLE,
	TYPE_DOUBLE,
	TYPE_EXTENDED,
	TYPE_COUNT
};

enum width {
	WIDTH_SCALAR,
	WIDTH_128,
	WIDTH_256,
	WIDTH_512,
	WIDTH_MMX,
	WIDTH_X87,
	WIDTH_COUNT
};

struct work {
	enum op op;
	enum type type;
	enum width width;
};

#define WORK_KINDS (OP_COUNT * TYPE_COUNT * WIDTH_COUNT)

static inline unsigned int work_index(struct work work)
{
	return (work.op * TYPE_COUNT + work.type) * WIDTH_COUNT + work.width;
}

static inline struct work work_at(unsigned int index)
{
	return (struct work){ .op = index / WIDTH_COUNT / TYPE_COUNT,
			      .type = index / WIDTH_COUNT % TYPE_COUNT,
			      .width = index % WIDTH_COUNT };
}

static inline bool work_is_single_or_double(struct work work)
{
	return work.type == TYPE_SINGLE || work.type == TYPE_DOUBLE;
}

/* For SSE and AVX work in half, single or double precision. */
static inline unsigned int work_lanes(struct work work)
{
	unsigned int lanes_in_128_bits = 8 >> (work.type - TYPE_HALF);

	return work.width == WIDTH_SCALAR ? 1 : lanes_in_128_bits << (work.width - WIDTH_128);
}

#endif
