// SPDX-License-Identifier: GPL-2.0
/*
 * Random files in which metrics are defined through other metrics, mended for a random metric and
 * CPU. Whatever was selected, no metric may get worse and each fix must hold.
 */
#include "support.h"

#define SEED 20270104
#define TRIALS 400

#define PICK(random, array) ((array)[g_rand_int_range(random, 0, ARRAY_SIZE(array))])

struct sample {
	GString *text;
	const char *metric; /* the one to select, or NULL for all */
	const char *cpu; /* the one to mend for, or NULL for all that the file names */
};

static bool one_in(GRand *random, int count)
{
	return !g_rand_int_range(random, 0, count);
}

static void write_papi(struct sample *sample, GRand *random)
{
	static const char *const cpus[] = { "skx", "clx", "bdw", "icx", "power9" };
	static const char *const names[] = { "PAPI_DP_OPS", "PAPI_VEC_DP", "PAPI_VEC_SP", "MINE" };
	static const char *const events[] = {
		"FP_ARITH:SCALAR_DOUBLE",
		"FP_ARITH:128B_PACKED_DOUBLE:256B_PACKED_DOUBLE:512B_PACKED_DOUBLE",
		"FP_ARITH:128B_PACKED_SINGLE:256B_PACKED_SINGLE:512B_PACKED_SINGLE",
	};
	const char *last = PICK(random, events);

	for (int block = g_rand_int_range(random, 1, 4); block; block--) {
		g_string_append(sample->text, "CPU,skx\n");
		while (one_in(random, 2))
			g_string_append_printf(sample->text, "CPU,%s\n", PICK(random, cpus));
		for (int line = g_rand_int_range(random, 1, 5); line; line--) {
			const char *name = PICK(random, names);

			g_string_append_printf(sample->text, "%s,%s,",
					       *name == 'P' ? "PRESET" : "EVENT", name);
			if (one_in(random, 4))
				g_string_append_printf(sample->text, "DERIVED_ADD,%s,%s\n", last,
						       PICK(random, events));
			else
				g_string_append_printf(sample->text, "%s,%s\n",
						       one_in(random, 30) ? "NO_TYPE" :
									    "NOT_DERIVED",
						       line % 2 ? last : PICK(random, events));
			last = name;
			if (*name == 'P' && one_in(random, 3))
				sample->metric = name;
		}
	}
	sample->cpu = one_in(random, 2) ? "skx" : NULL;
}

static void write_perf(struct sample *sample, GRand *random)
{
	static const char *const names[] = { "tma_fp_scalar", "fp_scalar", "tma_core_fp_scalar",
					     "tma_fp_vector", "helper" };
	static const char *const factors[] = { "", "", " * 2", " / 2" };
	static const char *const umasks[] = { "0x03", "0x03", "0x01", "0xfc" };
	const char *last = NULL;

	g_string_printf(
		sample->text,
		"[{\"EventName\": \"FP_ARITH_INST_RETIRED.SCALAR\", \"EventCode\": \"0xc7\", \"UMask\": \"%s\"},\n{\"EventName\": \"FP_ARITH_INST_RETIRED.VECTOR\", \"EventCode\": \"0xc7\", \"UMask\": \"0xfc\"}",
		PICK(random, umasks));
	for (size_t i = 0, first = g_rand_int_range(random, 0, ARRAY_SIZE(names));
	     i < ARRAY_SIZE(names); i++) {
		const char *name = names[(first + i) % ARRAY_SIZE(names)];

		g_string_append_printf(sample->text,
				       ",\n{\"MetricName\": \"%s\", \"MetricExpr\": \"%s%s\"}",
				       name,
				       last && !one_in(random, 3) ?
					       last :
					       "FP_ARITH_INST_RETIRED.SCALAR / SLOTS",
				       PICK(random, factors));
		last = name;
		if (*name != 'h' && one_in(random, 4))
			sample->metric = name;
	}
	g_string_append(sample->text, "]\n");
}

/* LIKWID's metrics cannot name each other, but they share the counters. */
static void write_likwid(struct sample *sample, GRand *random)
{
	static const char *const events[] = { "SCALAR_DOUBLE", "128B_PACKED_DOUBLE",
					      "256B_PACKED_DOUBLE", "512B_PACKED_DOUBLE",
					      "SCALAR_SINGLE" };
	static const char *const lines[][2] = {
		{ "DP [MFLOP/s]", "1E-6*(PMC0+2*PMC1+4*PMC2+8*PMC3)/time" },
		{ "AVX DP [MFLOP/s]", "1E-6*(4*PMC2+8*PMC3)/time" },
		{ "Scalar DP [MUOPS/s]", "1E-6*PMC0/time" },
		{ "Scalar SP [MUOPS/s]", "1E-6*PMC1/time" },
		{ "Vectorization ratio DP", "100*(PMC1+PMC2+PMC3)/(PMC0+PMC1+PMC2+PMC3)" },
	};

	g_string_assign(sample->text, "EVENTSET\n");
	for (int i = 0; i < 4; i++)
		if (!one_in(random, 8))
			g_string_append_printf(sample->text, "PMC%d FP_ARITH_INST_RETIRED_%s\n",
					       one_in(random, 12) ? 0 : i,
					       one_in(random, 4) ? PICK(random, events) :
								   events[i]);
	g_string_append(sample->text, "FIXC0 INSTR_RETIRED_ANY\nMETRICS\n");
	for (size_t i = 0; i < ARRAY_SIZE(lines); i++) {
		if (i && one_in(random, 2))
			continue;
		g_string_append_printf(sample->text, "%s %s\n", lines[i][0], lines[i][1]);
		if (one_in(random, 4))
			sample->metric = lines[i][0];
	}
}

static bool fix_changes_others(const struct finding *finding)
{
	g_autofree char *cause = finding_cause(finding);

	return (finding->fix && strchr(finding->fix, '\n')) ||
	       (cause &&
		(strstr(cause, "the fix must change") || strstr(cause, "it is right once")));
}

/* Returns how many files had a fix that reached another metric. */
static int try_samples(const char *path, void (*write)(struct sample *sample, GRand *random))
{
	g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
	int mended = 0, linked = 0;

	for (int trial = 0; trial < TRIALS; trial++) {
		g_autoptr(GString) text = g_string_new(NULL);
		g_autoptr(GPtrArray) names = g_ptr_array_new();
		struct sample sample = { text };
		const struct finding *finding;
		struct audited *audited;
		bool is_linked = false;

		write(&sample, random);
		if (sample.metric)
			g_ptr_array_add(names, (char *)sample.metric);
		audited = audit_text(path, text->str, sample.cpu,
				     &(struct request){ .metrics = names });
		assert_non_null(audited);
		assert_mending_is_sound(audited, NULL);
		for_each_item(finding, audited->findings)
			is_linked |= fix_changes_others(finding);
		mended += !!strcmp(text->str, audited_text(audited));
		linked += is_linked;
		audited_free(audited);
	}
	assert_in_range(mended, TRIALS / 4, TRIALS);
	return linked;
}

TEST(mending_a_papi_table_harms_nothing)
{
	assert_in_range(try_samples("t.csv", write_papi), TRIALS / 30, TRIALS);
}

TEST(mending_a_perf_file_harms_nothing)
{
	assert_in_range(try_samples("skylakex/m.json", write_perf), TRIALS / 10, TRIALS);
}

TEST(mending_a_likwid_group_harms_nothing)
{
	try_samples("skylakeX/G.txt", write_likwid);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(mending_a_papi_table_harms_nothing),
		cmocka_unit_test(mending_a_perf_file_harms_nothing),
		cmocka_unit_test(mending_a_likwid_group_harms_nothing),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
