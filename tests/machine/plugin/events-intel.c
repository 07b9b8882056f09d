// SPDX-License-Identifier: GPL-2.0
/* Intel's FP events. */
#include "events.h"

#define EVENT_FP_COMP_OPS 0x10
#define EVENT_SIMD_FP_256 0x11
#define EVENT_FP_ARITH 0xc7
#define EVENT_FP_ARITH_HALF 0xcf
#define EVENT_ATOM_INSTRUCTIONS 0xc7
#define EVENT_ATOM_FLOPS 0xc8

static unsigned int arith_count(enum op op)
{
	static const unsigned int count_of[OP_COUNT] = {
		[OP_ADD] = 1,  [OP_SUB] = 1,	 [OP_MUL] = 1,	      [OP_DIV] = 1,
		[OP_SQRT] = 1, [OP_MIN_MAX] = 1, [OP_RECIPROCAL] = 1, [OP_HORIZONTAL] = 1,
		[OP_FMA] = 2,  [OP_DOT] = 2,
	};

	return count_of[op];
}

unsigned int ivy_bridge_weight(struct event event, struct work work)
{
	const bool single = work.type == TYPE_SINGLE;
	unsigned int bit;

	if (!arith_count(work.op))
		return 0;
	if (work.width == WIDTH_X87)
		return event.code == EVENT_FP_COMP_OPS && (event.umask & BIT(0));
	if (!work_is_single_or_double(work))
		return 0;
	if (work.width == WIDTH_256)
		return event.code == EVENT_SIMD_FP_256 && (event.umask & BIT(!single));
	if (work.width == WIDTH_SCALAR)
		bit = single ? 5 : 7;
	else
		bit = single ? 6 : 4;
	return event.code == EVENT_FP_COMP_OPS && (event.umask & BIT(bit));
}

unsigned int skylake_weight(struct event event, struct work work)
{
	if (event.code != EVENT_FP_ARITH || !work_is_single_or_double(work))
		return 0;
	if (!(event.umask & BIT(2 * work.width + (work.type == TYPE_SINGLE))))
		return 0;
	return arith_count(work.op);
}

unsigned int sapphire_rapids_weight(struct event event, struct work work)
{
	/* Bit 1 is for complex scalars. */
	unsigned int half_bit = work.width == WIDTH_SCALAR ? 0 : work.width + 1;

	if (event.code != EVENT_FP_ARITH_HALF)
		return skylake_weight(event, work);
	return work.type == TYPE_HALF && (event.umask & BIT(half_bit)) ? arith_count(work.op) : 0;
}

unsigned int crestmont_weight(struct event event, struct work work)
{
	/* Crestmont lists no umask for 256-bit single precision. */
	const unsigned int listed_umasks = 0x2f;
	bool single = work.type == TYPE_SINGLE;

	if (!work_is_single_or_double(work) || !arith_count(work.op))
		return 0;
	/* Intel does not say whether an FMA is one instruction here; P-cores make it two. */
	if (event.code == EVENT_ATOM_INSTRUCTIONS)
		return !!(event.umask & listed_umasks & BIT(2 * work.width + !single));
	if (event.code == EVENT_ATOM_FLOPS && (event.umask & BIT(single)))
		return work.lanes * arith_count(work.op);
	return 0;
}
