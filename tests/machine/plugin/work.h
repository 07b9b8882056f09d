/* SPDX-License-Identifier: GPL-2.0 */
/* What one x87, MMX, SSE or AVX instruction does, as far as any event can tell. */
#ifndef MACHINE_WORK_H
#define MACHINE_WORK_H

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
	TYPE_BFLOAT,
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
	/* Of FP work. It follows from the rest, and work_at() fills it in. */
	unsigned int lanes;
};

#define WORK_KINDS (OP_COUNT * TYPE_COUNT * WIDTH_COUNT)

static inline unsigned int work_index(struct work work)
{
	return (work.op * TYPE_COUNT + work.type) * WIDTH_COUNT + work.width;
}

static inline struct work work_at(unsigned int index)
{
	struct work work = { .op = index / WIDTH_COUNT / TYPE_COUNT,
			     .type = index / WIDTH_COUNT % TYPE_COUNT,
			     .width = index % WIDTH_COUNT,
			     .lanes = 1 };
	static const unsigned int lanes_in_128_bits[TYPE_COUNT] = {
		[TYPE_HALF] = 8, [TYPE_SINGLE] = 4, [TYPE_DOUBLE] = 2, [TYPE_BFLOAT] = 8
	};

	if (work.width >= WIDTH_128 && work.width <= WIDTH_512)
		work.lanes = lanes_in_128_bits[work.type] << (work.width - WIDTH_128);
	return work;
}

static inline bool work_is_single_or_double(struct work work)
{
	return work.type == TYPE_SINGLE || work.type == TYPE_DOUBLE;
}

#endif
