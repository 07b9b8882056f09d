// SPDX-License-Identifier: GPL-2.0
/* Works out what a LIKWID metric claims to count from the words of its name. */
#include <string.h>

#include "formats/likwid/likwid.h"

#define MEGA 1000000
#define GIGA 1000000000
#define WIDTHS_AVX (WIDTH_256 | WIDTH_512)

enum quantity {
	QUANTITY_NONE,
	QUANTITY_MFLOPS,
	QUANTITY_GFLOPS,
	QUANTITY_MUOPS,
	QUANTITY_SHARE,
	QUANTITY_INTENSITY,
};

/* The words of a name that makes an FP claim. A name with any other word is not judged. */
static const struct word {
	const char *spellings;
	enum quantity quantity;
	struct work work;
	unsigned int optional_widths; /* the word is used both with and without these */
} words[] = {
	{ "MFLOP/s MFLOPS/s MFLOPS", QUANTITY_MFLOPS },
	{ "GFLOP/s GFLOPS/s GFLOPS", QUANTITY_GFLOPS },
	{ "MUOPS/s", QUANTITY_MUOPS },
	{ "Vectorization Vectorisation", QUANTITY_SHARE },
	{ "intensity", QUANTITY_INTENSITY },
	{ "SP", .work.precisions = PRECISION_SP },
	{ "DP", .work.precisions = PRECISION_DP },
	{ "HP", .work.precisions = PRECISION_HP },
	{ "BF16", .work.precisions = PRECISION_BF16 },
	{ "Scalar", .work.widths = WIDTH_SCALAR },
	{ "Packed", .work.widths = WIDTHS_PACKED },
	{ "SSE", .work.widths = WIDTH_128, .optional_widths = WIDTH_SCALAR },
	{ "AVX", .work.widths = WIDTHS_AVX },
	{ "128B", .work.widths = WIDTH_128 },
	{ "256B", .work.widths = WIDTH_256 },
	{ "512B AVX512", .work.widths = WIDTH_512 },
	{ "ratio % Operational FLOP/Byte assumed" },
};

static const struct word *find_word(const char *spelling)
{
	for (size_t i = 0; i < ARRAY_SIZE(words); i++)
		if (name_listed(words[i].spellings, spelling))
			return &words[i];
	return NULL;
}

unsigned int likwid_precision(const char *name)
{
	g_auto(GStrv) parts = g_strsplit_set(name, " _.-", -1);
	unsigned int precision = 0;

	for (char **part = parts; *part; part++)
		precision |= find_word(*part) ? find_word(*part)->work.precisions : 0;
	return precision;
}

static bool read_words(const char *name, struct word *all)
{
	g_auto(GStrv) parts = g_strsplit_set(name, " []()", -1);

	for (char **part = parts; *part; part++) {
		const struct word *word = find_word(*part);

		/* "SSE assumed" says how a total was worked out; it does not narrow the claim. */
		if (!**part || (same_name(*part, "SSE") && same_name(part[1], "assumed")))
			continue;
		if (!word)
			return false;
		all->quantity = word->quantity ?: all->quantity;
		all->work.precisions |= word->work.precisions;
		all->work.widths |= word->work.widths;
		all->optional_widths |= word->optional_widths;
	}
	return all->quantity;
}

static struct meaning meaning_of(unsigned int precision, unsigned int widths, enum unit unit)
{
	return (struct meaning){
		.counted = { precision, precision == PRECISION_BF16 ? OP_DOT : OPS_ARITHMETIC,
			     widths },
		.unit = unit,
		/* These are plain counts, however often the CPU counts an FMA. */
		.open_ops = unit == UNIT_INSTRUCTIONS ? OP_FMA : 0,
	};
}

bool likwid_claim(const char *name, unsigned int precision, struct likwid_claim *claim)
{
	struct word all = { 0 };
	unsigned int widths;

	if (!read_words(name, &all))
		return false;
	precision = all.work.precisions ?: precision;
	widths = all.work.widths ?: WIDTHS_ALL;
	*claim = (struct likwid_claim){
		.shape = SHAPE_RATE,
		.scale = ratio_of(1, all.quantity == QUANTITY_GFLOPS ? GIGA : MEGA),
		.part_count = 1,
		.optional_widths = all.quantity == QUANTITY_SHARE ? 0 :
								    all.optional_widths & ~widths,
	};
	if (all.quantity == QUANTITY_MUOPS) {
		claim->meanings[0] = meaning_of(precision, widths, UNIT_INSTRUCTIONS);
	} else if (all.quantity == QUANTITY_SHARE) {
		claim->shape = SHAPE_SHARE;
		claim->part_count = 2;
		claim->meanings[0] = meaning_of(precision, WIDTHS_PACKED, UNIT_INSTRUCTIONS);
		claim->meanings[1] = meaning_of(precision, WIDTHS_ALL, UNIT_INSTRUCTIONS);
	} else {
		claim->meanings[0] = meaning_of(precision, widths, UNIT_FLOPS);
		/* LIKWID's own "Packed" FLOPs leave out 128 bits, and others' do not. */
		if (widths == WIDTHS_PACKED)
			claim->optional_widths = WIDTH_128;
	}
	if (all.quantity == QUANTITY_INTENSITY) {
		claim->shape = SHAPE_PER_BYTE;
		claim->scale = whole(1);
	}
	if (__builtin_popcount(precision) != 1)
		claim->part_count = 0;
	return true;
}
