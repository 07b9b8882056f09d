// SPDX-License-Identifier: GPL-2.0
/* Mnemonics are regular enough to give the operation by prefix and the type by suffix. */
#include <string.h>

#include <Zydis/Zydis.h>

#include "decode.h"

struct op_names {
	enum op op;
	const char *prefixes[10];
};

/* In each table the first match wins, and OP_OTHER ends it. */
static const struct op_names float_ops[] = {
	{ OP_HORIZONTAL, { "addsub", "hadd", "hsub" } },
	{ OP_ADD, { "add" } },
	{ OP_SUB, { "sub" } },
	{ OP_MUL, { "mul" } },
	{ OP_DIV, { "div" } },
	{ OP_SQRT, { "sqrt" } },
	{ OP_FMA, { "fmadd", "fmsub", "fnmadd", "fnmsub" } },
	{ OP_MIN_MAX, { "min", "max" } },
	{ OP_COMPARE, { "cmp", "comi", "ucomi" } },
	{ OP_CONVERT, { "cvt", "round", "rndscale" } },
	{ OP_RECIPROCAL, { "rcp", "rsqrt" } },
	{ OP_DOT, { "dp" } },
	{ OP_BLEND, { "blend" } },
	{ OP_MOVE, { "mov", "maskmov", "broadcast", "gather" } },
	{ OP_SHUFFLE, { "shuf", "unpck", "perm", "insert", "extract" } },
	{ OP_LOGIC, { "and", "or", "xor", "test" } },
	{ OP_OTHER, { NULL } },
};

static const struct op_names integer_ops[] = {
	{ OP_ADD, { "padd", "phadd" } },
	{ OP_SUB, { "psub", "phsub" } },
	{ OP_MUL, { "pmul" } },
	{ OP_FMA, { "pmadd" } },
	{ OP_COMPARE, { "pcmp", "pmin", "pmax" } },
	{ OP_MOVE, { "mov", "pmov", "lddqu", "maskmov", "pmaskmov", "broadcast", "pbroadcast" } },
	{ OP_SHUFFLE, { "pshuf", "punpck", "perm", "palign", "insert", "extract", "pblend" } },
	{ OP_LOGIC, { "pand", "por", "pxor", "ptest" } },
	{ OP_SHIFT, { "psll", "psrl", "psra" } },
	{ OP_PACK, { "pack" } },
	{ OP_AES, { "aes" } },
	{ OP_SHA, { "sha" } },
	{ OP_CARRYLESS, { "pclmul" } },
	{ OP_OTHER, { NULL } },
};

static const struct op_names x87_ops[] = {
	{ OP_ADD, { "fadd", "fiadd" } },
	{ OP_SUB, { "fsub", "fisub" } },
	{ OP_MUL, { "fmul", "fimul" } },
	{ OP_DIV, { "fdiv", "fidiv" } },
	{ OP_SQRT, { "fsqrt" } },
	{ OP_COMPARE, { "fcom", "fucom", "ficom", "ftst" } },
	{ OP_CONVERT, { "fild", "fist", "frndint" } },
	{ OP_MOVE, { "fld", "fst", "fxch", "fcmov" } },
	{ OP_OTHER, { NULL } },
};

static bool starts_with(const char *text, const char *prefix)
{
	return !strncmp(text, prefix, strlen(prefix));
}

static enum op op_named(const struct op_names *table, const char *name)
{
	for (; table->op != OP_OTHER; table++)
		for (const char *const *prefix = table->prefixes; *prefix; prefix++)
			if (starts_with(name, *prefix))
				return table->op;
	return OP_OTHER;
}

/* The type that two letters such as "ps" or "sd" stand for. */
static enum type type_tagged(const char *tag)
{
	if (tag[0] != 's' && tag[0] != 'p')
		return TYPE_INTEGER;
	switch (tag[1]) {
	case 'h':
		return TYPE_HALF;
	case 's':
		return TYPE_SINGLE;
	case 'd':
		return TYPE_DOUBLE;
	default:
		return TYPE_INTEGER;
	}
}

static const char *type_tag(const char *name)
{
	const char *to = strchr(name, '2');

	/* A conversion goes by its source, unless that is an integer. */
	if (starts_with(name, "cvt") && to && type_tagged(to - 2) != TYPE_INTEGER)
		return to - 2;
	/* pminsd and its like only look tagged. */
	if (name[0] == 'p' && !starts_with(name, "perm"))
		return "";
	return name + strlen(name) - 2;
}

static bool widest_register(const ZydisDecodedOperand *operands, int count, enum width *width)
{
	static const struct {
		ZydisRegisterClass class;
		enum width width;
	} classes[] = {
		{ ZYDIS_REGCLASS_ZMM, WIDTH_512 },
		{ ZYDIS_REGCLASS_YMM, WIDTH_256 },
		{ ZYDIS_REGCLASS_XMM, WIDTH_128 },
		{ ZYDIS_REGCLASS_MMX, WIDTH_MMX },
	};

	for (size_t c = 0; c < ZYAN_ARRAY_LENGTH(classes); c++) {
		for (int i = 0; i < count; i++) {
			if (operands[i].type == ZYDIS_OPERAND_TYPE_REGISTER &&
			    ZydisRegisterGetClass(operands[i].reg.value) == classes[c].class) {
				*width = classes[c].width;
				return true;
			}
		}
	}
	return false;
}

static struct work vector_work(const char *name, enum width width)
{
	const char *tag = type_tag(name);
	enum type type = strstr(name, "bf16") ? TYPE_BFLOAT : type_tagged(tag);

	if (type == TYPE_INTEGER || width == WIDTH_MMX)
		return (struct work){ .op = op_named(integer_ops, name),
				      .type = TYPE_INTEGER,
				      .width = width };
	if (tag[0] == 's' && !starts_with(name, "broadcast"))
		width = WIDTH_SCALAR;
	return (struct work){ .op = op_named(float_ops, name), .type = type, .width = width };
}

bool decode_work(const void *bytes, size_t size, struct work *work, bool *touches_memory)
{
	ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
	ZydisDecodedInstruction insn;
	ZydisDecoderContext context;
	ZydisDecoder decoder;
	enum width width;
	const char *name;

	ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
	if (ZYAN_FAILED(ZydisDecoderDecodeInstruction(&decoder, &context, bytes, size, &insn)) ||
	    insn.meta.isa_ext == ZYDIS_ISA_EXT_BASE)
		return false;

	name = ZydisMnemonicGetString(insn.mnemonic);
	*touches_memory = (insn.attributes & ZYDIS_ATTRIB_HAS_MODRM) && insn.raw.modrm.mod != 3;
	if (insn.meta.isa_ext == ZYDIS_ISA_EXT_X87) {
		*work = (struct work){ .op = op_named(x87_ops, name),
				       .type = TYPE_EXTENDED,
				       .width = WIDTH_X87 };
		return true;
	}

	if (ZYAN_FAILED(ZydisDecoderDecodeOperands(&decoder, &context, &insn, operands,
						   insn.operand_count_visible)) ||
	    !widest_register(operands, insn.operand_count_visible, &width))
		return false;
	*work = vector_work(name + (name[0] == 'v'), width);
	return true;
}

unsigned int decode_avx512(const void *bytes, size_t size)
{
	ZydisDecodedInstruction insn;
	ZydisDecoder decoder;

	ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
	if (ZYAN_FAILED(ZydisDecoderDecodeInstruction(&decoder, NULL, bytes, size, &insn)))
		return 0;
	return starts_with(ZydisISASetGetString(insn.meta.isa_set), "AVX512") ? insn.length : 0;
}
