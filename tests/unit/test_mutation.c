// SPDX-License-Identifier: GPL-2.0
/*
 * Rewrites a right definition at random, with and without a change of meaning. The oracle is the
 * weight that each umask bit ends up with, which this file works out by itself.
 */
#include <string.h>

#include "support.h"

#define SEED 20260101
#define TRIALS 400
#define BITS 8
#define MOST_TERMS 8

static const char *const bit_names[BITS] = {
	"SCALAR_DOUBLE",      "SCALAR_SINGLE",	    "128B_PACKED_DOUBLE", "128B_PACKED_SINGLE",
	"256B_PACKED_DOUBLE", "256B_PACKED_SINGLE", "512B_PACKED_DOUBLE", "512B_PACKED_SINGLE",
};
static const int lanes[BITS] = { 1, 1, 2, 4, 4, 8, 8, 16 };

struct definition {
	int count;
	struct {
		int bit, weight;
	} terms[MOST_TERMS + 2];
	int scale; /* the sum is multiplied and divided by it */
	int misencoded, encoded_as; /* in perf's events; the same bit if there is no such fault */
};

static int pick(GRand *random, int count)
{
	return g_rand_int_range(random, 0, count);
}

static void rewrite(struct definition *definition, GRand *random)
{
	const int a = pick(random, definition->count), b = pick(random, definition->count);
	const typeof(definition->terms[0]) moved = definition->terms[a];

	definition->terms[a] = definition->terms[b];
	definition->terms[b] = moved;
	definition->scale = 1 + pick(random, 3);
	if (moved.weight > 1 && definition->count < MOST_TERMS - 1 && pick(random, 2)) {
		definition->terms[b].weight = 1;
		definition->terms[definition->count] = moved;
		definition->terms[definition->count++].weight--;
	}
}

/* It may happen to change nothing; the oracle says. */
static void mutate(struct definition *definition, GRand *random, bool has_encodings)
{
	const int at = pick(random, definition->count);

	switch (pick(random, has_encodings ? 5 : 4)) {
	case 0:
		definition->terms[at].weight = 1 + pick(random, 16);
		break;
	case 1:
		definition->terms[at].bit = pick(random, BITS);
		break;
	case 2:
		definition->terms[at] = definition->terms[--definition->count];
		break;
	case 3:
		definition->terms[definition->count].bit = pick(random, BITS);
		definition->terms[definition->count++].weight = 1;
		break;
	default:
		definition->misencoded = pick(random, BITS);
		definition->encoded_as = pick(random, BITS);
	}
}

static bool is_right(const struct definition *definition, unsigned int counted)
{
	int weights[BITS] = {};

	for (int i = 0; i < definition->count; i++) {
		const int bit = definition->terms[i].bit;

		weights[bit == definition->misencoded ? definition->encoded_as : bit] +=
			definition->terms[i].weight;
	}
	for (int bit = 0; bit < BITS; bit++)
		if (weights[bit] != (counted & BIT(bit) ? lanes[bit] : 0))
			return false;
	return true;
}

static void write_papi(GString *text, const struct definition *definition)
{
	const bool infix = definition->scale == 2;

	g_string_printf(text, "CPU,icx\nPRESET,PAPI_DP_OPS,%s",
			infix ? "DERIVED_INFIX,(0" : "DERIVED_POSTFIX,0|");
	for (int i = 0; i < definition->count; i++)
		g_string_append_printf(text, infix ? "+N%d*%d" : "N%d|%d|*|+|", i,
				       definition->terms[i].weight * definition->scale);
	g_string_append_printf(text, infix ? ")/%d" : "%d|/|", definition->scale);
	for (int i = 0; i < definition->count; i++)
		g_string_append_printf(text, ",%s:%s", i % 2 ? "fp_arith" : "FP_ARITH_INST_RETIRED",
				       bit_names[definition->terms[i].bit]);
}

static void write_likwid(GString *text, const struct definition *definition)
{
	g_string_assign(text, "EVENTSET\n");
	for (int i = 0; i < definition->count; i++)
		g_string_append_printf(text, "PMC%d FP_ARITH_INST_RETIRED_%s\n", i,
				       bit_names[definition->terms[i].bit]);
	g_string_append(text, "\nMETRICS\nDP [MFLOP/s] 1.0E-06*(0");
	for (int i = 0; i < definition->count; i++)
		g_string_append_printf(text, "+PMC%d*%d.0", i,
				       definition->terms[i].weight * definition->scale);
	g_string_append_printf(text, ")/(%d*time)\n", definition->scale);
}

static void write_perf(GString *text, const struct definition *definition)
{
	g_string_assign(text, "[");
	for (int bit = 0; bit < BITS; bit++)
		g_string_append_printf(
			text,
			"{\"EventName\": \"FP_ARITH_INST_RETIRED.%s\", \"EventCode\": \"0xc7\", \"UMask\": \"%#x\"},\n",
			bit_names[bit],
			BIT(bit == definition->misencoded ? definition->encoded_as : bit));
	g_string_append(text, "{\"MetricName\": \"GFLOPs\", \"MetricExpr\": \"(0");
	for (int i = 0; i < definition->count; i++)
		g_string_append_printf(text, " + %d * FP_ARITH_INST_RETIRED.%s",
				       definition->terms[i].weight * definition->scale,
				       bit_names[definition->terms[i].bit]);
	g_string_append_printf(text, ") / %de9 / duration_time\"}]", definition->scale);
}

static void try_mutants(void (*write)(GString *text, const struct definition *definition),
			const char *metric, unsigned int counted)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
	g_autoptr(GString) text = g_string_new(NULL);
	int wrong = 0;

	for (int trial = 0; trial < TRIALS; trial++) {
		struct definition definition = {};
		struct audited *audited, *mended;
		const struct finding *finding;

		for (int bit = 0; bit < BITS; bit++)
			if (counted & BIT(bit))
				definition.terms[definition.count++] =
					(typeof(definition.terms[0])){ bit, lanes[bit] };
		rewrite(&definition, random);
		if (trial % 3)
			mutate(&definition, random, write == write_perf);
		write(text, &definition);
		audited = audit_text("table", text->str, "icx", NULL);
		mended = audit_mended(audited, "icx");
		finding = finding_for(audited, metric);
		wrong += !is_right(&definition, counted);
		if (finding->verdict !=
		    (is_right(&definition, counted) ? VERDICT_OK : VERDICT_MIS_MAPPED))
			fail_msg("%s is %s", text->str, verdict_name(finding->verdict));
		for_each_item(finding, mended->findings)
			if (finding->fix || (finding->verdict != VERDICT_OK &&
					     finding->verdict != VERDICT_UNAVAILABLE))
				fail_msg("%s is not mended: %s", text->str, finding_cause(finding));
		assert_int_equal(finding_for(mended, metric)->verdict, VERDICT_OK);
		assert_mending_is_sound(audited, "icx");
		audited_free(mended);
		audited_free(audited);
	}
	assert_in_range(wrong, TRIALS / 2, TRIALS * 2 / 3);
}

TEST(papi_mutants_are_flagged_and_mended)
{
	try_mutants(write_papi, "PAPI_DP_OPS", 0x55);
}

TEST(likwid_mutants_are_flagged_and_mended)
{
	try_mutants(write_likwid, "DP [MFLOP/s]", 0x55);
}

TEST(perf_mutants_are_flagged_and_mended)
{
	try_mutants(write_perf, "GFLOPs", 0xff);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(papi_mutants_are_flagged_and_mended),
		cmocka_unit_test(likwid_mutants_are_flagged_and_mended),
		cmocka_unit_test(perf_mutants_are_flagged_and_mended),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
