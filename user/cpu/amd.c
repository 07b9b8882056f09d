// SPDX-License-Identifier: GPL-2.0
/*
 * AMD's and Hygon's FP events.
 *
 * Sources: AMD's event lists as libpfm4 (lib/events/amd64_events_fam*.h) and Linux
 * (tools/perf/pmu-events/arch/x86/amdzen*) carry them; LIKWID's src/includes/perfmon_*_events.txt
 * for its names; Linux's arch/x86/kernel/cpu/amd.c for the models.
 */
#include "cpu/tables.h"

/* clang-format off */
#define SP PRECISION_SP
#define DP PRECISION_DP
#define PFM IN_LIBPFM4
#define PFM_PERF (IN_LIBPFM4 | IN_PERF)
#define PFM_ANY (IN_LIBPFM4 | UMASK_ALONE | UMASK_DEFAULT)
#define ANY_WIDTH(mask, value, precisions, ops, unit) \
	{ mask, value, { precisions, ops, WIDTHS_ALL }, unit }

/* Event 0x03 has one bit each for add and subtract, multiply, divide and root, and FMA. */
#define THREE_BITS(first, mask, value, precisions, widths, unit) \
	{ (mask) | (first), (value) | (first), { precisions, OPS_ADD_SUB, widths }, unit }, \
	{ (mask) | (first) << 1, (value) | (first) << 1, { precisions, OP_MUL, widths }, unit }, \
	{ (mask) | (first) << 2, (value) | (first) << 2, { precisions, OPS_DIV_SQRT, widths }, unit }
#define FOUR_BITS(first, mask, value, precisions, widths) \
	THREE_BITS(first, mask, value, precisions, widths, UNIT_FLOPS), \
	{ (mask) | (first) << 3, (value) | (first) << 3, { precisions, OP_FMA, widths }, UNIT_FLOPS }
#define EVERY_BIT { 0x01, 0x02, 0x04, 0x08, 0x10, 0x20, 0x40, 0x80 }

static const struct count_rule flops_by_precision[] = {
	FOUR_BITS(0x01, 0, 0, SP, WIDTHS_ALL),
	FOUR_BITS(0x10, 0, 0, DP, WIDTHS_ALL),
	{ 0 }
};

static const struct event_table k10_flops = {
	.code = 0x03, .certainty = CERTAINTY_FIRM, .undefined = 0x80,
	.rules = RULES(THREE_BITS(0x01, 0x40, 0x40, SP, WIDTHS_ALL, UNIT_FLOPS),
		       THREE_BITS(0x08, 0x40, 0x40, DP, WIDTHS_ALL, UNIT_FLOPS),
		       THREE_BITS(0x01, 0x40, 0x00, SP, WIDTHS_ALL, UNIT_INSTRUCTIONS),
		       THREE_BITS(0x08, 0x40, 0x00, DP, WIDTHS_ALL, UNIT_INSTRUCTIONS)),
	.doubts = DOUBTS(ANY_WIDTH(0x40, 0x00, PRECISIONS_ALL, OPS_ALL, CERTAINTY_READ)),
	.basis = { 0x41, 0x42, 0x44, 0x48, 0x50, 0x60, 0x01, 0x02, 0x04, 0x08, 0x10, 0x20 },
	.names = { "RETIRED_SSE_OPERATIONS", "SSE_RETIRED" },
	.umasks = UMASKS(
		{ "SINGLE_ADD_SUB_OPS", 0x01, PFM }, { "DOUBLE_ADD_SUB_OPS", 0x08, PFM },
		{ "SINGLE_MUL_OPS", 0x02, PFM }, { "DOUBLE_MUL_OPS", 0x10, PFM },
		{ "SINGLE_DIV_OPS", 0x04, PFM }, { "DOUBLE_DIV_OPS", 0x20, PFM },
		{ "OP_TYPE", 0x40, PFM }, { "ALL", 0x7f, PFM_ANY },
		{ "ADD_SINGLE_UOPS", 0x01, IN_LIKWID }, { "ADD_SINGLE_FLOPS", 0x41, IN_LIKWID },
		{ "MULT_SINGLE_UOPS", 0x02, IN_LIKWID }, { "MULT_SINGLE_FLOPS", 0x42, IN_LIKWID },
		{ "DIV_SINGLE_UOPS", 0x04, IN_LIKWID }, { "DIV_SINGLE_FLOPS", 0x44, IN_LIKWID },
		{ "ADD_DOUBLE_UOPS", 0x08, IN_LIKWID }, { "ADD_DOUBLE_FLOPS", 0x48, IN_LIKWID },
		{ "MULT_DOUBLE_UOPS", 0x10, IN_LIKWID }, { "MULT_DOUBLE_FLOPS", 0x50, IN_LIKWID },
		{ "DIV_DOUBLE_UOPS", 0x20, IN_LIKWID }, { "DIV_DOUBLE_FLOPS", 0x60, IN_LIKWID }),
};

#define UNFUSED_NAMES \
	{ "SINGLE_ADD_SUB_OPS", 0x01, PFM }, { "SINGLE_ADD", 0x01, IN_LIKWID }, \
	{ "SINGLE_MUL_OPS", 0x02, PFM }, { "SINGLE_MUL", 0x02, IN_LIKWID }, \
	{ "SINGLE_DIV_OPS", 0x04, PFM }, { "SINGLE_DIV", 0x04, IN_LIKWID }, \
	{ "DOUBLE_ADD_SUB_OPS", 0x10, PFM }, { "DOUBLE_ADD", 0x10, IN_LIKWID }, \
	{ "DOUBLE_MUL_OPS", 0x20, PFM }, { "DOUBLE_MUL", 0x20, IN_LIKWID }, \
	{ "DOUBLE_DIV_OPS", 0x40, PFM }, { "DOUBLE_DIV", 0x40, IN_LIKWID }

static const struct event_table fam15h_flops = {
	.code = 0x03, .certainty = CERTAINTY_FIRM, .rules = flops_by_precision,
	.counters = BIT(3), .basis = EVERY_BIT,
	.names = { "RETIRED_SSE_OPS", "RETIRED_FLOPS" },
	.umasks = UMASKS(UNFUSED_NAMES,
		{ "SINGLE_MUL_ADD_OPS", 0x08, PFM }, { "SINGLE_MULTADD", 0x08, IN_LIKWID },
		{ "DOUBLE_MUL_ADD_OPS", 0x80, PFM }, { "DOUBLE_MULTADD", 0x80, IN_LIKWID },
		{ "SINGLE_ALL", 0x0f, IN_LIKWID }, { "DOUBLE_ALL", 0xf0, IN_LIKWID },
		{ "ALL", 0xff, PFM_ANY }),
};

static const struct event_table fam16h_flops = {
	.code = 0x03, .certainty = CERTAINTY_FIRM, .rules = flops_by_precision,
	/* The manual says "ops", which may be lanes or uops. */
	.doubts = DOUBTS(ALWAYS(PRECISIONS_SP_DP, OPS_ALL, WIDTHS_PACKED, CERTAINTY_NONE)),
	.basis = { 0x01, 0x02, 0x04, 0x10, 0x20, 0x40 },
	.names = { "RETIRED_SSE_AVX_OPERATIONS", "RETIRED_FLOPS" },
	.umasks = UMASKS(UNFUSED_NAMES, { "ALL", 0x7f, PFM_ANY },
		{ "SINGLE_ALL", 0x07, IN_LIKWID }, { "DOUBLE_ALL", 0x70, IN_LIKWID }),
};

#define PAIRED .code = 0x03, .paired = true, .counters = BIT(0) | BIT(2) | BIT(4)

static const struct event_table zen1_flops = {
	PAIRED, .certainty = CERTAINTY_FIRM, .rules = flops_by_precision, .basis = EVERY_BIT,
	.names = { "RETIRED_SSE_AVX_OPERATIONS", "RETIRED_SSE_AVX_FLOPS", "fp_ret_sse_avx_ops" },
	.umasks = UMASKS(
		{ "SP_ADD_SUB_FLOPS", 0x01, PFM_PERF }, { "SINGLE_ADD_SUB", 0x01, IN_LIKWID },
		{ "SP_MULT_FLOPS", 0x02, PFM_PERF }, { "SINGLE_MULT", 0x02, IN_LIKWID },
		{ "SP_DIV_FLOPS", 0x04, PFM_PERF }, { "SINGLE_DIV", 0x04, IN_LIKWID },
		{ "SP_MULT_ADD_FLOPS", 0x08, PFM_PERF }, { "SINGLE_FMA", 0x08, IN_LIKWID },
		{ "DP_ADD_SUB_FLOPS", 0x10, PFM_PERF }, { "DOUBLE_ADD_SUB", 0x10, IN_LIKWID },
		{ "DP_MULT_FLOPS", 0x20, PFM_PERF }, { "DOUBLE_MULT", 0x20, IN_LIKWID },
		{ "DP_DIV_FLOPS", 0x40, PFM_PERF }, { "DOUBLE_DIV", 0x40, IN_LIKWID },
		{ "DP_MULT_ADD_FLOPS", 0x80, PFM_PERF }, { "DOUBLE_FMA", 0x80, IN_LIKWID },
		{ "SINGLE_ADD_MULT_DIV", 0x07, IN_LIKWID }, { "SINGLE_ALL", 0x0f, IN_LIKWID },
		{ "DOUBLE_ADD_MULT_DIV", 0x70, IN_LIKWID }, { "DOUBLE_ALL", 0xf0, IN_LIKWID },
		{ "ALL", 0xff, IN_LIKWID | IN_PERF }),
};

/* Hygon is derived from Zen 1, but no document says that it kept the umasks. */
static const struct event_table hygon_flops = {
	PAIRED, .certainty = CERTAINTY_GUESSED, .rules = flops_by_precision, .basis = EVERY_BIT,
};

#define ZEN_FLOPS_NAMES { "RETIRED_SSE_AVX_FLOPS", "RETIRED_SSE_AVX_FLOPS", "fp_ret_sse_avx_ops" }
#define OPERATION_NAMES \
	{ "ADD_SUB_FLOPS", 0x01, PFM_PERF }, { "MULT_FLOPS", 0x02, PFM_PERF }, \
	{ "DIV_FLOPS", 0x04, PFM_PERF }, { "MAC_FLOPS", 0x08, PFM_PERF }
#define LIKWID_OPERATION_NAMES \
	{ "ADD_SUB", 0x01, IN_LIKWID }, { "MULT", 0x02, IN_LIKWID }, \
	{ "FMA", 0x08, IN_LIKWID }, { "MAC", 0x08, IN_LIKWID }

static const struct event_table zen2_flops = {
	PAIRED, .certainty = CERTAINTY_FIRM, .undefined = 0xf0,
	.rules = RULES(FOUR_BITS(0x01, 0, 0, PRECISIONS_SP_DP, WIDTHS_ALL)),
	.basis = { 0x01, 0x02, 0x04, 0x08 }, .names = ZEN_FLOPS_NAMES,
	.umasks = UMASKS(OPERATION_NAMES, LIKWID_OPERATION_NAMES, { "DIV", 0x04, IN_LIKWID },
		{ "ADD_MULT_DIV", 0x07, IN_LIKWID }, { "ANY", 0x0f, PFM_ANY },
		{ "ALL", 0x0f, IN_LIKWID | IN_PERF }),
};

static const struct event_table zen4_flops = {
	PAIRED, .certainty = CERTAINTY_FIRM, .undefined = 0xe0,
	.rules = RULES(FOUR_BITS(0x01, 0, 0, PRECISIONS_SP_DP, WIDTHS_ALL),
		       WITH(0x10, PRECISION_BF16, OP_DOT, WIDTHS_ALL, UNIT_FLOPS)),
	.basis = { 0x01, 0x02, 0x04, 0x08, 0x10 }, .names = ZEN_FLOPS_NAMES,
	.umasks = UMASKS(OPERATION_NAMES, LIKWID_OPERATION_NAMES, { "DIV_SQRT", 0x04, IN_LIKWID },
		{ "BFLOAT_MAC_FLOPS", 0x10, PFM_PERF }, { "BFLOAT_FMA", 0x10, IN_LIKWID },
		{ "BFLOAT_MAC", 0x10, IN_LIKWID }, { "ANY", 0x1f, PFM_ANY },
		{ "ALL", 0x1f, IN_LIKWID | IN_PERF }),
};

/* From Zen 5, bits 7:5 are a number that picks one type of data. */
#define TYPE(value, precisions, widths) FOUR_BITS(0x01, 0xe0, value, precisions, widths)
static const struct count_rule flops_by_type[] = {
	TYPE(0x00, PRECISIONS_IEEE, WIDTHS_ALL),
	TYPE(0x40, SP, WIDTH_SCALAR), TYPE(0x60, SP, WIDTHS_PACKED),
	TYPE(0x80, DP, WIDTH_SCALAR), TYPE(0xa0, DP, WIDTHS_PACKED),
	TYPE(0xc0, PRECISION_HP, WIDTH_SCALAR), TYPE(0xe0, PRECISION_HP, WIDTHS_PACKED),
	ANY_WIDTH(0xc8, 0x08, PRECISION_BF16, OP_DOT, UNIT_FLOPS),
	{ 0 }
};

static const struct doubt type_doubts[] = {
	ANY_WIDTH(0x0f, 0x00, PRECISIONS_ALL, OPS_ALL, CERTAINTY_READ),
	ANY_WIDTH(0xc0, 0xc0, PRECISIONS_ALL, OPS_ALL, CERTAINTY_READ),
	{ 0 }
};

#define LIKWID_TYPE(name, value) \
	{ "ALL_" name, (value) | 0x0f, IN_LIKWID }, { "ADD_SUB_" name, (value) | 0x01, IN_LIKWID }, \
	{ "MULT_" name, (value) | 0x02, IN_LIKWID }, { "FMA_" name, (value) | 0x08, IN_LIKWID }, \
	{ "DIV_SQRT_" name, (value) | 0x04, IN_LIKWID }
#define TYPE_NAMES(name, likwid, value) \
	{ "FLOP_TYPE_" name, value, PFM | UMASK_ALONE | UMASK_SECOND_GROUP }, \
	{ name "_FLOPS", (value) | 0x0f, IN_PERF }, LIKWID_TYPE(likwid, value)
#define ZEN5_NAMES \
	OPERATION_NAMES, { "ANY", 0x0f, PFM_ANY }, { "ALL", 0x0f, IN_PERF }, \
	{ "ALL_TYPE", 0x00, PFM_ANY | UMASK_SECOND_GROUP }, LIKWID_TYPE("ANY", 0x00), \
	TYPE_NAMES("BFLOAT16", "BF16", 0x20), \
	TYPE_NAMES("SCALAR_SINGLE", "SP_SCALAR", 0x40), \
	TYPE_NAMES("PACKED_SINGLE", "SP_PACKED", 0x60), \
	TYPE_NAMES("SCALAR_DOUBLE", "DP_SCALAR", 0x80), \
	TYPE_NAMES("PACKED_DOUBLE", "DP_PACKED", 0xa0)
#define BY_TYPE PAIRED, .certainty = CERTAINTY_FIRM, .undefined = 0x10, .rules = flops_by_type, \
	.doubts = type_doubts, .names = ZEN_FLOPS_NAMES

static const struct event_table zen5_flops = {
	BY_TYPE, .basis = { 0x01, 0x02, 0x04, 0x08, 0x2f, 0x4f, 0x6f, 0x8f, 0xaf },
	.umasks = UMASKS(ZEN5_NAMES),
};

static const struct event_table zen6_flops = {
	BY_TYPE, .basis = { 0x01, 0x02, 0x04, 0x08, 0x2f, 0x4f, 0x6f, 0x8f, 0xaf, 0xcf, 0xef },
	.umasks = UMASKS(ZEN5_NAMES, TYPE_NAMES("SCALAR_HALF", "HP_SCALAR", 0xc0),
			 TYPE_NAMES("PACKED_HALF", "HP_PACKED", 0xe0)),
};

/* Event 0xcb counts every SSE and AVX instruction, arithmetic or not. */
#define SSE_INSTRUCTIONS(bit) \
	.code = 0xcb, .certainty = CERTAINTY_READ, .secondary = true, .basis = { 0x01, bit }, \
	.rules = RULES(WITH(bit, PRECISIONS_FP, OPS_ALL, WIDTHS_ALL, UNIT_INSTRUCTIONS), \
		       WITH(bit, PRECISION_NONE, OPS_ALL, WIDTHS_PACKED, UNIT_INSTRUCTIONS))

static const struct event_table k10_instructions = {
	SSE_INSTRUCTIONS(0x04),
	/* The umask's name says packed and its description does not. */
	.doubts = DOUBTS(WITH(0x04, PRECISIONS_FP, OPS_ALL, WIDTH_SCALAR, CERTAINTY_NONE)),
	.names = { "RETIRED_MMX_AND_FP_INSTRUCTIONS" },
	.umasks = UMASKS({ "X87", 0x01, PFM }, { "MMX_AND_3DNOW", 0x02, PFM },
			 { "PACKED_SSE_AND_SSE2", 0x04, PFM }, { "ALL", 0x07, PFM_ANY }),
};

static const struct event_table fam15h_instructions = {
	SSE_INSTRUCTIONS(0x04), .names = { "RETIRED_MMX_FP_INSTRUCTIONS" },
	.umasks = UMASKS({ "X87", 0x01, PFM }, { "MMX", 0x02, PFM }, { "SSE", 0x04, PFM },
			 { "ALL", 0x07, PFM_ANY }),
};

static const struct event_table fam16h_instructions = {
	SSE_INSTRUCTIONS(0x02), .names = { "RETIRED_MMX_AND_FP_INSTRUCTIONS" },
	.umasks = UMASKS({ "X87", 0x01, PFM }, { "SSE", 0x02, PFM }),
};

static const struct event_table zen_instructions = {
	SSE_INSTRUCTIONS(0x04),
	.names = { "RETIRED_MMX_FP_INSTRUCTIONS", "RETIRED_MMX_FP_INSTR", "ex_ret_mmx_fp_instr" },
	.umasks = UMASKS({ "X87_INSTR", 0x01, PFM_PERF }, { "X87", 0x01, IN_LIKWID | IN_PERF },
			 { "MMX_INSTR", 0x02, PFM_PERF }, { "MMX", 0x02, IN_LIKWID | IN_PERF },
			 { "SSE_INSTR", 0x04, PFM_PERF }, { "SSE", 0x04, IN_LIKWID | IN_PERF },
			 { "ALL", 0x07, IN_LIKWID }),
};

#define X87_OPS .code = 0x02, .certainty = CERTAINTY_READ, .secondary = true, \
	.rules = (const struct count_rule[]){ { 0 } }, .basis = { 0x01, 0x02, 0x04 }
#define X87_NAMES(division) UMASKS({ "ADD_SUB_OPS", 0x01, PFM_PERF }, \
	{ "MUL_OPS", 0x02, PFM_PERF }, { division, 0x04, PFM_PERF }, { "ALL", 0x07, IN_PERF })

static const struct event_table zen1_x87 = {
	X87_OPS, .names = { "RETIRED_X87_FLOATING_POINT_OPERATIONS", NULL, "fp_retx87_fp_ops" },
	.umasks = X87_NAMES("DIV_SQR_R_OPS"),
};

static const struct event_table zen4_x87 = {
	X87_OPS, .names = { "RETIRED_X87_FP_OPS", NULL, "fp_ret_x87_fp_ops" },
	.umasks = X87_NAMES("DIV_SQRT_OPS"),
};

/* The uop events. One uop for each instruction is the plain reading. */
#define UOPS(number) .code = (number), .certainty = CERTAINTY_READ, .secondary = true
#define NON_ARITHMETIC ALWAYS(PRECISION_NONE | PRECISION_BF16, OPS_ALL, WIDTHS_PACKED, CERTAINTY_GUESSED)

static const struct doubt zen4_uop_doubts[] = {
	NON_ARITHMETIC, ALWAYS(PRECISIONS_ALL, OPS_ALL, WIDTH_512, CERTAINTY_GUESSED), { 0 }
};

static const struct doubt zen5_uop_doubts[] = { NON_ARITHMETIC, { 0 } };

#define WIDTH_NAMES(pfm, perf, bit) \
	{ pfm "_UOPS_RETIRED", bit, PFM }, { perf "_UOPS_RETIRED", bit, IN_PERF }, { perf, bit, IN_PERF }
#define BY_WIDTH UOPS(0x08), .basis = { 0x01, 0x04, 0x08, 0x10, 0x20 }, \
	.rules = RULES(WITH(0x04, PRECISIONS_FP, OPS_ALL, WIDTH_SCALAR, UNIT_INSTRUCTIONS), \
		       WITH(0x08, PRECISIONS_ALL, OPS_ALL, WIDTH_128, UNIT_INSTRUCTIONS), \
		       WITH(0x10, PRECISIONS_ALL, OPS_ALL, WIDTH_256, UNIT_INSTRUCTIONS), \
		       WITH(0x20, PRECISIONS_ALL, OPS_ALL, WIDTH_512, UNIT_INSTRUCTIONS)), \
	.names = { "RETIRED_FP_OPS_BY_WIDTH", NULL, "fp_ops_retired_by_width fp_ops_ret_by_width" }, \
	.umasks = UMASKS(WIDTH_NAMES("X87", "X87", 0x01), WIDTH_NAMES("MMX", "MMX", 0x02), \
			 WIDTH_NAMES("SCALAR", "SCALAR", 0x04), \
			 WIDTH_NAMES("PACK128", "PACK_128", 0x08), \
			 WIDTH_NAMES("PACK256", "PACK_256", 0x10), \
			 WIDTH_NAMES("PACK512", "PACK_512", 0x20), { "ALL", 0x3f, IN_PERF })

static const struct event_table zen4_by_width = { BY_WIDTH, .doubts = zen4_uop_doubts };
static const struct event_table zen5_by_width = { BY_WIDTH, .doubts = zen5_uop_doubts };

/* Each nibble is a number that picks one operation. */
#define UOP(one, number, ops, widths) \
	{ (one) * 0xf, (one) * (number), { PRECISIONS_FP, ops, widths }, UNIT_INSTRUCTIONS }
#define NIBBLE(one, widths) \
	UOP(one, 1, OP_ADD, widths), UOP(one, 2, OP_SUB, widths), UOP(one, 3, OP_MUL, widths), \
	UOP(one, 4, OP_FMA, widths), UOP(one, 5, OP_DIV, widths), UOP(one, 6, OP_SQRT, widths), \
	UOP(one, 0xf, OPS_ALL, widths)
#define PICK(name, umask, group) { name, umask, PFM_PERF | UMASK_ALONE | (group) }
#define NIBBLE_NAMES(stem, one, group) \
	PICK(stem "_ADD", (one), group), PICK(stem "_SUB", (one) * 2, group), \
	PICK(stem "_MUL", (one) * 3, group), PICK(stem "_MAC", (one) * 4, group), \
	PICK(stem "_DIV", (one) * 5, group), PICK(stem "_SQRT", (one) * 6, group), \
	PICK(stem "_CMP", (one) * 7, group), PICK(stem "_CVT", (one) * 8, group), \
	PICK(stem "_BLEND", (one) * 9, group), PICK(stem "_OTHER", (one) * 0xe, group), \
	PICK(stem "_ALL", (one) * 0xf, group), { stem "_MOV", (one) * 0xa, IN_PERF }, \
	{ stem "_SHUFFLE", (one) * 0xb, IN_PERF }, { stem "_BFLOAT", (one) * 0xc, IN_PERF }, \
	{ stem "_LOGICAL", (one) * 0xd, IN_PERF }
#define NIBBLES(low, low_widths, high, high_widths, ...) \
	.rules = RULES(NIBBLE(0x01, low_widths), NIBBLE(0x10, high_widths)), \
	.basis = { 0x01, 0x02, 0x03, 0x04, 0x05, 0x06, 0x0f, \
		   0x10, 0x20, 0x30, 0x40, 0x50, 0x60, 0xf0 }, \
	.umasks = UMASKS(NIBBLE_NAMES(low, 0x01, 0), NIBBLE_NAMES(high, 0x10, UMASK_SECOND_GROUP), \
			 { "ALL", 0xff, IN_PERF }, ##__VA_ARGS__)
#define NEITHER(low, high) \
	{ low "_NONE", 0, PFM_ANY }, { high "_NONE", 0, PFM_ANY | UMASK_SECOND_GROUP }
#define BY_OPERATION(...) UOPS(0x0a), \
	NIBBLES("SCALAR", WIDTH_SCALAR, "VECTOR", WIDTHS_PACKED, ##__VA_ARGS__), \
	.names = { "RETIRED_FP_OPS_BY_TYPE", NULL, "fp_ops_retired_by_type fp_ops_ret_by_type" }
#define PACKED(...) UOPS(0x0c), NIBBLES("FP128", WIDTH_128, "FP256", WIDTH_256, ##__VA_ARGS__), \
	.names = { "PACKED_FP_OPS_RETIRED", NULL, "fp_pack_ops_retired fp_pack_ops_ret" }

static const struct event_table zen4_by_operation = {
	BY_OPERATION(), .doubts = zen4_uop_doubts, .one_umask = true
};

static const struct event_table zen4_packed = {
	PACKED(), .doubts = zen4_uop_doubts, .one_umask = true
};

static const struct event_table zen5_by_operation = {
	BY_OPERATION(NEITHER("SCALAR", "VECTOR")), .doubts = zen5_uop_doubts
};

static const struct event_table zen5_packed = {
	PACKED(NEITHER("FP128", "FP256")), .doubts = zen5_uop_doubts
};

#define AMD(count, sets) \
	.vendor = VENDOR_AMD, .counters = (count), .isa = (sets)
#define K10(suffix, ...) { \
	.name = "amd64_fam10h_" #suffix, AMD(4, ISA_SSE2), .limits = LIMIT_DIV_WITH_SQRT, \
	.events = EVENTS(&k10_flops, &k10_instructions), __VA_ARGS__ }
#define ZEN5_EVENTS &zen5_by_operation, &zen5_by_width, &zen5_packed, &zen_instructions, &zen4_x87

const struct pmu amd_pmus[] = {
	K10(barcelona, .title = "AMD K10 Barcelona", .aliases = "k10 barcelona",
	    .models = MODELS({ 0x10, 0x00, 0xff })),
	K10(shanghai, .title = "AMD K10 Shanghai", .aliases = "shanghai",
	    .models = MODELS({ 0x10, 0x04, 0x06 })),
	K10(istanbul, .title = "AMD K10 Istanbul", .aliases = "istanbul",
	    .models = MODELS({ 0x10, 0x08, 0x09 })),
	{
		.name = "amd64_fam15h_interlagos", .title = "AMD family 15h",
		.aliases = "interlagos bulldozer fam15h", .models = MODELS({ 0x15, 0x00, 0xff }),
		AMD(6, UP_TO_FMA), .limits = LIMIT_DIV_WITH_SQRT,
		.events = EVENTS(&fam15h_flops, &fam15h_instructions),
	}, {
		.name = "amd64_fam16h", .title = "AMD family 16h",
		.aliases = "kabini jaguar puma fam16h", .models = MODELS({ 0x16, 0x00, 0xff }),
		AMD(4, UP_TO_AVX), .limits = LIMIT_DIV_WITH_SQRT,
		.events = EVENTS(&fam16h_flops, &fam16h_instructions),
	}, {
		.name = "amd64_fam17h_zen1", .title = "AMD Zen 1",
		.aliases = "zen1 zen amdzen1 naples",
		.former_name = "amd64_fam17h",
		.models = MODELS({ 0x17, 0x00, 0x2f },
				 { 0x17, 0x50, 0x5f, .libpfm4_takes_for = "amd64_fam17h_zen2" }),
		AMD(6, UP_TO_FMA), .limits = LIMIT_DIV_WITH_SQRT,
		.events = EVENTS(&zen1_flops, &zen_instructions, &zen1_x87),
	}, {
		.name = "hygon", .title = "Hygon Dhyana", .aliases = "dhyana",
		.unknown_to_libpfm4 = true, .vendor = VENDOR_HYGON,
		.models = MODELS({ 0x18, 0x00, 0xff }), .counters = 6, .isa = UP_TO_FMA,
		.limits = LIMIT_DIV_WITH_SQRT, .events = EVENTS(&hygon_flops),
	}, {
		.name = "amd64_fam17h_zen2", .title = "AMD Zen 2",
		.aliases = "zen2 amdzen2 rome",
		.once_taken_for = "amd64_fam17h",
		.models = MODELS({ 0x17, 0x30, 0x4f }, { 0x17, 0x60, 0x7f }, { 0x17, 0x90, 0x91 },
				 { 0x17, 0xa0, 0xaf }),
		AMD(6, UP_TO_FMA), .limits = LIMIT_DIV_WITH_SQRT | LIMIT_SP_WITH_DP,
		.events = EVENTS(&zen2_flops, &zen_instructions),
	}, {
		.name = "amd64_fam19h_zen3", .title = "AMD Zen 3",
		.aliases = "zen3 amdzen3 milan",
		.models = MODELS({ 0x19, 0x00, 0x0f }, { 0x19, 0x20, 0x5f }),
		AMD(6, UP_TO_FMA), .limits = LIMIT_DIV_WITH_SQRT | LIMIT_SP_WITH_DP,
		.events = EVENTS(&zen2_flops, &zen_instructions),
	}, {
		.name = "amd64_fam19h_zen4", .title = "AMD Zen 4",
		.aliases = "zen4 zen4c amdzen4 genoa bergamo siena",
		.known_to_papi = "7.2.0", .known_to_likwid = "5.4.0",
		.models = MODELS({ 0x19, 0x10, 0x1f }, { 0x19, 0x60, 0xaf }),
		AMD(6, UP_TO_BF16), .limits = LIMIT_DIV_WITH_SQRT | LIMIT_SP_WITH_DP,
		.events = EVENTS(&zen4_flops, &zen4_by_operation, &zen4_by_width, &zen4_packed,
				 &zen_instructions, &zen4_x87),
	}, {
		.name = "amd64_fam1ah_zen5", .title = "AMD Zen 5",
		.aliases = "zen5 zen5c amdzen5 turin",
		.known_to_papi = "7.2.0", .known_to_likwid = "5.5.1",
		.models = MODELS({ 0x1a, 0x00, 0x2f }, { 0x1a, 0x40, 0x4f }, { 0x1a, 0x60, 0x7f },
				 { 0x1a, 0xd0, 0xd7, .libpfm4_takes_for = "amd64_fam1ah_zen6" }),
		AMD(6, UP_TO_BF16), .limits = LIMIT_DIV_WITH_SQRT,
		.events = EVENTS(&zen5_flops, ZEN5_EVENTS),
	}, {
		.name = "amd64_fam1ah_zen6", .title = "AMD Zen 6",
		.aliases = "zen6 amdzen6 venice",
		.models = MODELS({ 0x1a, 0x50, 0x5f }, { 0x1a, 0x80, 0xaf }, { 0x1a, 0xc0, 0xcf },
				 { 0x1a, 0xd8, 0xef }),
		AMD(6, UP_TO_FP16), .limits = LIMIT_DIV_WITH_SQRT,
		.events = EVENTS(&zen6_flops, ZEN5_EVENTS),
	},
	{ 0 }
};

/* clang-format on */
