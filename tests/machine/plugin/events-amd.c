// SPDX-License-Identifier: GPL-2.0
/*
 * Zen's FP events. Where AMD is silent the choice is arbitrary, and often not zero, so that a
 * checker which judges such a cell is caught.
 */
#include "events.h"

#define EVENT_X87_OPS 0x02
#define EVENT_UOPS_BY_WIDTH 0x08
#define EVENT_FP_UOPS_BY_TYPE 0x0a
#define EVENT_INTEGER_UOPS_BY_TYPE 0x0b
#define EVENT_PACKED_UOPS_BY_TYPE 0x0c
#define EVENT_INSTRUCTIONS_BY_UNIT 0xcb

#define UMASK_ADD BIT(0)
#define UMASK_MUL BIT(1)
#define UMASK_DIV BIT(2)
#define UMASK_FMA BIT(3)
#define UMASK_ZEN4_BFLOAT BIT(4)

#define UOP_OTHER 0xe
#define UOP_ALL 0xf

static unsigned int flops(unsigned int op_bits, struct work work)
{
	static const unsigned int bit_of[OP_COUNT] = {
		[OP_ADD] = UMASK_ADD,	  [OP_SUB] = UMASK_ADD,	       [OP_MUL] = UMASK_MUL,
		[OP_DIV] = UMASK_DIV,	  [OP_SQRT] = UMASK_DIV,       [OP_FMA] = UMASK_FMA,
		[OP_MIN_MAX] = UMASK_ADD, [OP_HORIZONTAL] = UMASK_ADD, [OP_RECIPROCAL] = UMASK_DIV,
		[OP_DOT] = UMASK_MUL,
	};

	if (!work_is_single_or_double(work) || !(op_bits & bit_of[work.op]))
		return 0;
	return work.lanes * (work.op == OP_FMA ? 2 : 1);
}

/* Zen 5 reads bits 7:5 as a value. */
static bool zen5_type_selects(unsigned int type, struct work work)
{
	unsigned int scalar_type = work.type == TYPE_SINGLE ? 2 : 4;

	if (work.type == TYPE_BFLOAT)
		return type <= 1;
	return !type || type == scalar_type + (work.width != WIDTH_SCALAR);
}

static bool x87_op_selected(unsigned int umask, struct work work)
{
	static const unsigned int bit_of[OP_COUNT] = {
		[OP_ADD] = UMASK_ADD, [OP_SUB] = UMASK_ADD,  [OP_MUL] = UMASK_MUL,
		[OP_DIV] = UMASK_DIV, [OP_SQRT] = UMASK_DIV,
	};

	return work.width == WIDTH_X87 && (umask & bit_of[work.op]);
}

static bool unit_selected(unsigned int umask, struct work work)
{
	if (work.width == WIDTH_X87)
		return umask & BIT(0);
	return umask & (work.width == WIDTH_MMX ? BIT(1) : BIT(2));
}

static bool width_selected(unsigned int umask, struct work work)
{
	static const unsigned int bit_of[WIDTH_COUNT] = {
		[WIDTH_X87] = BIT(0), [WIDTH_MMX] = BIT(1), [WIDTH_SCALAR] = BIT(2),
		[WIDTH_128] = BIT(3), [WIDTH_256] = BIT(4), [WIDTH_512] = BIT(5),
	};

	return umask & bit_of[work.width];
}

/* Moves of any type count as integer uops. */
static bool is_integer_uop(struct work work)
{
	return work.type == TYPE_INTEGER || (work.op == OP_MOVE && work.width != WIDTH_X87);
}

/* Each nibble of these umasks is a value, not a set of bits. */
static bool uop_selected(unsigned int nibble, struct work work)
{
	static const unsigned int fp_value_of[OP_COUNT] = {
		[OP_ADD] = 1,	    [OP_HORIZONTAL] = 1, [OP_SUB] = 2,	   [OP_MUL] = 3,
		[OP_DOT] = 3,	    [OP_FMA] = 4,	 [OP_DIV] = 5,	   [OP_SQRT] = 6,
		[OP_COMPARE] = 7,   [OP_MIN_MAX] = 7,	 [OP_CONVERT] = 8, [OP_BLEND] = 9,
		[OP_SHUFFLE] = 0xb, [OP_LOGIC] = 0xd,
	};
	static const unsigned int integer_value_of[OP_COUNT] = {
		[OP_ADD] = 1,	  [OP_SUB] = 2,	   [OP_MUL] = 3,       [OP_FMA] = 4,
		[OP_AES] = 5,	  [OP_SHA] = 6,	   [OP_COMPARE] = 7,   [OP_CARRYLESS] = 8,
		[OP_SHIFT] = 9,	  [OP_MOVE] = 0xa, [OP_SHUFFLE] = 0xb, [OP_PACK] = 0xc,
		[OP_LOGIC] = 0xd,
	};
	unsigned int value = (is_integer_uop(work) ? integer_value_of : fp_value_of)[work.op];

	return nibble == UOP_ALL || nibble == (value ? value : UOP_OTHER);
}

static bool uop_counted(struct event event, struct work work)
{
	bool scalar = work.width == WIDTH_SCALAR || work.width == WIDTH_X87;
	bool low = uop_selected(event.umask & 0xf, work);
	bool high = uop_selected(event.umask >> 4, work);

	switch (event.code) {
	case EVENT_UOPS_BY_WIDTH:
		return width_selected(event.umask, work);
	case EVENT_FP_UOPS_BY_TYPE:
		return !is_integer_uop(work) && (scalar ? low : high);
	case EVENT_INTEGER_UOPS_BY_TYPE:
		return is_integer_uop(work) && (work.width == WIDTH_MMX ? low : high);
	case EVENT_PACKED_UOPS_BY_TYPE:
		return !is_integer_uop(work) &&
		       ((work.width == WIDTH_128 && low) || (work.width == WIDTH_256 && high));
	default:
		return false;
	}
}

unsigned int zen2_weight(struct event event, struct work work)
{
	if (event.code == AMD_EVENT_FLOPS)
		return flops(event.umask, work);
	return event.code == EVENT_INSTRUCTIONS_BY_UNIT && unit_selected(event.umask, work);
}

unsigned int zen1_weight(struct event event, struct work work)
{
	if (event.code == EVENT_X87_OPS)
		return x87_op_selected(event.umask, work);
	if (event.code == AMD_EVENT_FLOPS && work.type == TYPE_DOUBLE)
		event.umask >>= 4;
	return zen2_weight(event, work);
}

unsigned int zen4_weight(struct event event, struct work work)
{
	if (event.code == EVENT_X87_OPS)
		return x87_op_selected(event.umask, work);
	if (event.code == AMD_EVENT_FLOPS && work.type == TYPE_BFLOAT)
		return work.op == OP_DOT && (event.umask & UMASK_ZEN4_BFLOAT) ? 2 * work.lanes : 0;
	return uop_counted(event, work) + zen2_weight(event, work);
}

unsigned int zen5_weight(struct event event, struct work work)
{
	if (event.code == AMD_EVENT_FLOPS && !zen5_type_selects(event.umask >> 5, work))
		return 0;
	/* Its BF16 has no bit of its own. */
	if (event.code == AMD_EVENT_FLOPS && work.type == TYPE_BFLOAT)
		event.umask = event.umask & UMASK_FMA ? UMASK_ZEN4_BFLOAT : 0;
	return zen4_weight(event, work);
}
