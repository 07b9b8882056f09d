// SPDX-License-Identifier: GPL-2.0
/* Works out a claim from the words of a metric's name and unit. */
#include <string.h>

#include "formats/claim/claim.h"

#define MAX_REMEMBERED 4096
#define MAX_WORD 32
#define PREFIXES "kmgtp"

enum sense {
	FP = BIT(0),
	FLOP = BIT(1),
	PLURAL_FLOPS = BIT(2), /* with a prefix, that is a rate */
	OPS = BIT(3), /* FLOPs to some, and instructions to others */
	UOPS = BIT(4),
	INSTRUCTIONS = BIT(5),
	PER = BIT(6),
	PER_SECOND = BIT(7),
	PER_CYCLE = BIT(8),
	PER_BYTE = BIT(9),
	INSTRUCTIONS_PER = BIT(10),
	INTENSITY = BIT(11),
	VECTORIZATION = BIT(12),
	OF_TOTAL = BIT(13),
	PERCENTAGE = BIT(14),
	TOTAL = BIT(15),
	ASSUMED = BIT(16),
	FAMILY = BIT(17), /* a width in bits says more than this word */
	NO_CLAIM = BIT(18),
	UNKNOWN = BIT(19),
};

struct word {
	const char *spellings;
	unsigned int senses;
	struct work work;
	unsigned int optional_widths; /* the word is used both with and without these */
};

/* clang-format off */
#define PRECISION(spellings, precision) { spellings, .work.precisions = (precision) }
#define WIDTH(spellings, width) { spellings, .work.widths = (width) }
#define OPERATION(spellings, operation) { spellings, .work.ops = (operation) }

/* These take a prefix, as in "mflops". */
static const struct word quantities[] = {
	{ "flop", FLOP },
	{ "flops", FLOP | PLURAL_FLOPS },
	{ "ops operations", OPS },
	{ "uops", UOPS },
	{ 0 }
};

/* These follow "per" or a slash. */
static const struct word divisors[] = {
	{ "s sec second", PER_SECOND },
	{ "c cy cyc cycle cycles clk clock", PER_CYCLE },
	{ "b byte bytes", PER_BYTE },
	{ 0 }
};

static const struct word words[] = {
	PRECISION("sp single fp32 f32 32 32b 32bit", PRECISION_SP),
	PRECISION("dp double fp64 f64 64 64b 64bit", PRECISION_DP),
	PRECISION("hp half fp16 f16", PRECISION_HP),
	PRECISION("bf16 bfloat16 bfloat", PRECISION_BF16),
	WIDTH("scalar", WIDTH_SCALAR),
	WIDTH("128 128b 128bit xmm", WIDTH_128),
	WIDTH("256 256b 256bit ymm", WIDTH_256),
	WIDTH("512 512b 512bit zmm", WIDTH_512),
	{ "packed vector vec simd", FAMILY, .work.widths = WIDTHS_PACKED },
	{ "sse sse2", FAMILY, .work.widths = WIDTH_128, WIDTH_SCALAR },
	{ "avx", FAMILY, .work.widths = WIDTH_256 | WIDTH_512 },
	{ "avx2", FAMILY, .work.widths = WIDTH_256, WIDTH_128 },
	OPERATION("add fad", OP_ADD),
	OPERATION("sub", OP_SUB),
	OPERATION("mul mult multiply fml", OP_MUL),
	OPERATION("div divide fdv", OP_DIV),
	OPERATION("sqrt fsq", OP_SQRT),
	OPERATION("fma mac", OP_FMA),
	{ "fp fpu floating", FP },
	{ "flopc", FLOP | PER_CYCLE },
	{ "ipflop", FLOP | INSTRUCTIONS_PER },
	{ "iparith ipfparith", FP | INSTRUCTIONS | INSTRUCTIONS_PER },
	{ "ins inst insts instr instructions", INSTRUCTIONS },
	{ "per", PER },
	{ "intensity", INTENSITY },
	{ "vectorization vectorisation", VECTORIZATION },
	{ "oftotal", OF_TOTAL },
	{ "% percent", PERCENTAGE },
	{ "total all overall", TOTAL },
	{ "assumed", ASSUMED },
	/* ClusterCockpit's flops_any is one thing on Intel and another on AMD. */
	{ "any x87 amx int integer utilization utilisation", NO_CLAIM },
	{ "tma info system core lpm papi my site custom user new metric operational point precision" },
	{ "arith arithmetic slots bit rate ratio count number of retired" },
	{ 0 }
};

/* Words that mean something else together than apart. */
static const char *const phrases[][2] = {
	{ "arith_inst_mix", "" }, { "inst_mix", "" }, { "of_total", "oftotal" },
	{ "fpu_64_", "fpu scalar " }, { "/", " per " }, { "%", " % " },
};
/* clang-format on */

/* All that the words so far say. */
struct reading {
	struct word all;
	struct word last; /* the word before this one */
	struct work assumed;
	unsigned int family_widths;
	int thousands; /* the prefix of the last quantity */
};

enum vocabulary {
	QUANTITIES,
	DIVISORS,
	WORDS,
	VOCABULARY_COUNT,
};

static GHashTable *index_words(const struct word *list)
{
	GHashTable *index = g_hash_table_new(g_str_hash, g_str_equal);

	for (; list->spellings; list++) {
		g_autofree char **spellings = g_strsplit(list->spellings, " ", -1);

		for (char **spelling = spellings; *spelling; spelling++)
			g_hash_table_insert(index, *spelling, (void *)list);
	}
	return index;
}

/* Every way to cut a name is looked up, so this is most of the cost of reading one. */
static const struct word *find_word(enum vocabulary vocabulary, const char *spelling)
{
	static const struct word *const lists[VOCABULARY_COUNT] = { quantities, divisors, words };
	static GHashTable *indexes[VOCABULARY_COUNT];

	if (!indexes[vocabulary])
		indexes[vocabulary] = index_words(lists[vocabulary]);
	return g_hash_table_lookup(indexes[vocabulary], spelling);
}

static void take_word(struct reading *reading, const struct word *word)
{
	reading->all.senses |= word->senses;
	reading->all.work.precisions |= word->work.precisions;
	reading->all.work.ops |= word->work.ops;
	reading->all.optional_widths |= word->optional_widths;
	if (word->senses & FAMILY)
		reading->family_widths = (reading->family_widths & word->work.widths) ?:
						 reading->family_widths | word->work.widths;
	else
		reading->all.work.widths |= word->work.widths;
	reading->last = *word;
}

static bool read_one_word(struct reading *reading, const char *spelling)
{
	const char *prefix = strchr(PREFIXES, *spelling);
	const struct word *word = find_word(QUANTITIES, spelling);

	if (word) {
		reading->thousands = 0;
	} else if (prefix && find_word(QUANTITIES, spelling + 1)) {
		word = find_word(QUANTITIES, spelling + 1);
		reading->thousands = (int)(prefix - PREFIXES) + 1;
	} else {
		word = find_word(reading->last.senses & PER ? DIVISORS : WORDS, spelling);
	}
	if (word)
		take_word(reading, word);
	return word;
}

/* Words may run together, as in "dpmflops". A number may follow them. */
static bool read_run(struct reading *reading, const char *run)
{
	for (size_t length = strlen(run); length; length--) {
		struct reading attempt = *reading;
		char head[MAX_WORD + 1];

		g_strlcpy(head, run, length + 1);
		if (read_one_word(&attempt, head) &&
		    (!run[length] || read_run(&attempt, run + length))) {
			*reading = attempt;
			return true;
		}
	}
	if (run[strspn(run, G_CSET_DIGITS)])
		return false;
	reading->all.senses |= UNKNOWN;
	return true;
}

static char **split(const char *whole)
{
	g_autofree char *text = g_ascii_strdown(whole, -1);

	for (size_t i = 0; i < ARRAY_SIZE(phrases); i++) {
		g_auto(GStrv) parts = strstr(text, phrases[i][0]) ?
					      g_strsplit(text, phrases[i][0], -1) :
					      NULL;

		if (parts) {
			g_free(text);
			text = g_strjoinv(phrases[i][1], parts);
		}
	}
	return g_strsplit(g_strcanon(text, G_CSET_a_2_z G_CSET_DIGITS "%", ' '), " ", -1);
}

static struct reading read_new_words(const char *text)
{
	g_auto(GStrv) runs = split(text);
	struct reading reading = {};

	for (char **run = runs; *run; run++) {
		const bool assumption = same_name(run[1], "assumed");
		struct reading apart = {};

		if (**run &&
		    (strlen(*run) > MAX_WORD || !read_run(assumption ? &apart : &reading, *run)))
			take_word(&reading, &(struct word){ .senses = UNKNOWN });
		/* "SSE assumed" says how a total was worked out; it does not narrow the claim. */
		if (assumption)
			reading.assumed =
				(struct work){ apart.all.work.precisions ?: PRECISIONS_FP, OPS_ALL,
					       apart.all.work.widths ?:
						       apart.family_widths ?
						       apart.family_widths | WIDTH_SCALAR :
						       WIDTHS_ALL };
	}
	return reading;
}

/* The same few names stand in every file, and for every CPU. */
static struct reading read_words(const char *name, const char *unit)
{
	static GHashTable *known;
	g_autofree char *text = g_strjoin(" ", name, unit, NULL);
	struct reading *reading;

	known = known ?: g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
	reading = g_hash_table_lookup(known, text);
	if (reading)
		return *reading;
	if (g_hash_table_size(known) == MAX_REMEMBERED)
		g_hash_table_remove_all(known);
	reading = g_new(struct reading, 1);
	*reading = read_new_words(text);
	g_hash_table_insert(known, g_steal_pointer(&text), reading);
	return *reading;
}

unsigned int name_precisions(const char *name)
{
	return read_words(name, NULL).all.work.precisions;
}

static unsigned int units_of(unsigned int senses, const struct conventions *conventions)
{
	if (senses & (FLOP | INTENSITY | OF_TOTAL) || (senses & OPS && conventions->as_papi))
		return BIT(UNIT_FLOPS);
	if (senses & (UOPS | INSTRUCTIONS | VECTORIZATION))
		return BIT(UNIT_INSTRUCTIONS);
	return senses & OPS ? BIT(UNIT_FLOPS) | BIT(UNIT_INSTRUCTIONS) : BIT(UNIT_INSTRUCTIONS);
}

static void read_shape(const struct reading *reading, const struct conventions *conventions,
		       struct claim *claim)
{
	const unsigned int senses = reading->all.senses;

	claim->scale = whole(1);
	for (int i = 0; i < reading->thousands; i++)
		claim->scale = ratio_div(claim->scale, whole(THOUSAND));
	if (senses & (VECTORIZATION | OF_TOTAL)) {
		claim->shapes = BIT(SHAPE_SHARE);
		claim->scale = whole(!!(senses & PERCENTAGE));
	} else if (senses & (INTENSITY | PER_BYTE)) {
		claim->shapes = BIT(SHAPE_PER_BYTE);
	} else if (senses & INSTRUCTIONS_PER) {
		claim->shapes = BIT(SHAPE_CONTEXT_PER);
		claim->context = READS_INSTRUCTIONS;
	} else if (senses & PER_CYCLE) {
		claim->shapes = BIT(SHAPE_PER_CONTEXT);
		claim->context = READS_CYCLES | READS_SHARED_CYCLES;
	} else if (senses & PER_SECOND ||
		   (senses & PLURAL_FLOPS && reading->thousands && !conventions->as_papi)) {
		claim->shapes = BIT(SHAPE_RATE);
	} else if (conventions->shares_of_slots && !(senses & (FLOP | OPS | UOPS | INSTRUCTIONS))) {
		claim->shapes = BIT(SHAPE_PER_CONTEXT);
		claim->scale = whole(senses & PERCENTAGE ? PERCENT : 1);
	} else {
		claim->shapes = BIT(SHAPE_COUNT) | BIT(SHAPE_RATE);
		claim->scale = reading->thousands || conventions->as_papi ? claim->scale : whole(0);
		claim->qualified |= !!(senses & PERCENTAGE);
	}
}

static void read_work(const struct reading *reading, const struct conventions *conventions,
		      struct claim *claim)
{
	const struct work named = reading->all.work;
	const unsigned int senses = reading->all.senses;

	claim->work = (struct work){ named.precisions ?: conventions->precisions,
				     named.ops ?: OPS_ARITHMETIC,
				     named.widths		    ?:
					     reading->family_widths ?:
								      WIDTHS_ALL };
	claim->optional.widths = named.widths ? 0 : reading->all.optional_widths;
	/* LIKWID's own "Packed" FLOPs leave out 128 bits, and others' do not. */
	if (claim->work.widths == WIDTHS_PACKED && claim->units == BIT(UNIT_FLOPS))
		claim->optional.widths |= WIDTH_128;
	if (senses & VECTORIZATION) {
		claim->work.widths = WIDTHS_PACKED;
		claim->optional.widths = 0;
	}
	if (!named.precisions && senses & FP && conventions->as_papi)
		claim->work.precisions = PRECISIONS_SP_DP;
	else if (!named.precisions && senses & TOTAL && claim->work.precisions != PRECISIONS_SP_DP)
		claim->work.precisions = 0;
	if (!named.precisions && claim->work.precisions == PRECISIONS_SP_DP)
		claim->optional.precisions = PRECISION_HP;
	claim->moves_open = conventions->as_papi && !named.precisions && !named.ops &&
			    senses & INSTRUCTIONS;
}

struct claim claim_read(const char *name, const char *unit, const struct conventions *conventions)
{
	const struct reading reading = read_words(name, unit);
	const unsigned int senses = reading.all.senses;
	const bool names_work = reading.all.work.precisions || reading.all.work.widths ||
				reading.family_widths;
	const bool counts = senses & (OPS | UOPS | INSTRUCTIONS);
	struct claim claim = { .qualified = senses & UNKNOWN || conventions->partial,
			       .assumed = reading.assumed };

	/* Events that fpmsr has no table for may well count divides, or instructions of some kind. */
	claim.firm = senses & (FLOP | INTENSITY | VECTORIZATION | INSTRUCTIONS_PER) ||
		     (senses & OPS && conventions->as_papi && (senses & FP || names_work)) ||
		     (senses & UOPS && senses & PER_SECOND && names_work) ||
		     (senses & FP && conventions->shares_of_slots && names_work && !counts);
	claim.made = (claim.firm ||
		      (counts && (senses & FP || names_work || reading.all.work.ops))) &&
		     !(senses & NO_CLAIM);
	claim.firm &= claim.made && !(senses & UNKNOWN);
	claim.units = units_of(senses, conventions);
	read_shape(&reading, conventions, &claim);
	read_work(&reading, conventions, &claim);
	/* PAPI has no clock to divide by, so its rates are estimates from cycles. */
	claim.qualified |= conventions->as_papi &&
			   (reading.thousands || claim.shapes == BIT(SHAPE_RATE));
	return claim;
}
