// SPDX-License-Identifier: GPL-2.0
/* What --fix does to the lines around a fix. */
#include "support.h"

#define OPS "RETIRED_SSE_AVX_OPERATIONS"
#define SP_ALL OPS ":SP_ADD_SUB_FLOPS:SP_MULT_FLOPS:SP_DIV_FLOPS:SP_MULT_ADD_FLOPS"
#define FP_ALL SP_ALL ":DP_ADD_SUB_FLOPS:DP_MULT_FLOPS:DP_DIV_FLOPS:DP_MULT_ADD_FLOPS"
#define SCALAR "FP_ARITH:SCALAR_DOUBLE"

static struct audited *mend_one(const char *path, const char *text, const char *cpu,
				const char *metric)
{
	g_autoptr(GPtrArray) names = g_ptr_array_new();

	g_ptr_array_add(names, (char *)metric);
	return audit_text(path, text, cpu, &(struct request){ .metrics = names });
}

TEST(a_right_alias_of_a_wrong_preset_is_mended_with_it)
{
	struct audited *audited =
		mend_one("t.csv",
			 "CPU,amd64_fam17h_zen1\nPRESET,PAPI_SP_OPS,NOT_DERIVED," FP_ALL
			 "\nPRESET,PAPI_FP_OPS,NOT_DERIVED,PAPI_SP_OPS\n",
			 NULL, "SP_OPS");

	assert_string_equal(finding_for(audited, "PAPI_SP_OPS")->fix,
			    "PRESET,PAPI_SP_OPS,NOT_DERIVED," SP_ALL
			    "\nPRESET,PAPI_FP_OPS,NOT_DERIVED," FP_ALL);
	assert_mending_is_sound(audited, NULL);
	audited_free(audited);
}

/* Zen 1 has no exact FP_INS for a fix to offer, yet this event passes for it. */
TEST(a_fix_that_would_harm_what_cannot_be_mended_is_withheld)
{
	const char *text =
		"CPU,amd64_fam17h_zen1\nPRESET,PAPI_SP_OPS,NOT_DERIVED,RETIRED_MMX_FP_INSTRUCTIONS:SSE_INSTR\n"
		"PRESET,PAPI_FP_INS,NOT_DERIVED,PAPI_SP_OPS\nPRESET,PAPI_DP_OPS,NOT_DERIVED," SP_ALL
		"\n";
	struct audited *audited = audit_text("t.csv", text, NULL, NULL);

	assert_int_equal(finding_for(audited, "PAPI_FP_INS")->verdict, VERDICT_OK);
	assert_null(finding_for(audited, "PAPI_SP_OPS")->fix);
	assert_cause(finding_for(audited, "PAPI_SP_OPS"),
		     "no fix is offered: with the best one, PAPI_FP_INS would be mis-mapped");
	assert_non_null(finding_for(audited, "PAPI_DP_OPS")->fix);
	assert_mending_is_sound(audited, NULL);
	audited_free(audited);
}

TEST(a_fix_for_one_cpu_does_not_harm_another_in_its_block)
{
	const char *text =
		"CPU,skx\nCPU,bdw\nPRESET,PAPI_DP_OPS,NOT_DERIVED,FP_ARITH:128B_PACKED_DOUBLE:256B_PACKED_DOUBLE\n"
		"CPU,bdw\nPRESET,PAPI_VEC_DP,NOT_DERIVED,PAPI_DP_OPS\n";
	struct audited *audited = mend_one("t.csv", text, "skx", "DP_OPS");

	assert_non_null(finding_for(audited, "PAPI_DP_OPS")->fix);
	assert_mending_is_sound(audited, NULL);
	audited_free(audited);
	text = "CPU,skx\nCPU,clx\nPRESET,PAPI_DP_OPS,NOT_DERIVED,FP_ARITH:128B_PACKED_DOUBLE:256B_PACKED_DOUBLE:512B_PACKED_DOUBLE\n"
	       "CPU,clx\nPRESET,PAPI_VEC_DP,NOT_DERIVED,PAPI_DP_OPS\n";
	audited = mend_one("t.csv", text, "skx", "DP_OPS");
	assert_null(strstr(audited_text(audited), ",PAPI_DP_OPS\n"));
	assert_mending_is_sound(audited, NULL);
	audited_free(audited);
}

TEST(a_line_that_is_not_judged_keeps_its_event)
{
	struct audited *audited = mend_one(
		"t.csv",
		"CPU,skx\nPRESET,PAPI_DP_OPS,NOT_DERIVED," SCALAR
		"\nEVENT,OTHERS,DERIVED_SUB,INST_RETIRED:ANY_P, papi_dp_ops ,NOTE,\"a, b\"\n",
		NULL, "DP_OPS");

	assert_contains(finding_for(audited, "PAPI_DP_OPS")->fix, "\nEVENT,OTHERS,");
	assert_contains(audited_text(audited), "PAPI_DP_OPS,DERIVED_POSTFIX");
	assert_contains(audited_text(audited), "ANY_P, " SCALAR " ,NOTE,\"a, b\"\n");
	audited_free(audited);
	audited = mend_one(
		"t.csv",
		"CPU,skx\nPRESET,PAPI_DP_OPS,NOT_DERIVED," SCALAR
		"\nCPU,power9\nPRESET,PAPI_DP_OPS,NOT_DERIVED,PM_DP\nCPU,skx\nCPU,power9\nEVENT,MINE,NOT_DERIVED,PAPI_DP_OPS\n",
		"skx", "DP_OPS");
	assert_cause(finding_for(audited, "PAPI_DP_OPS"), "line 7 needs it to be one event");
	assert_null(strstr(audited_text(audited), "POSTFIX"));
	audited_free(audited);
}

TEST(a_wrong_preset_that_was_not_selected_keeps_its_count)
{
	struct audited *audited =
		mend_one("t.csv",
			 "CPU,skx\nPRESET,PAPI_DP_OPS,NOT_DERIVED," SCALAR
			 "\nPRESET,PAPI_FP_INS,DERIVED_ADD,PAPI_DP_OPS,FP_ARITH:SCALAR_SINGLE\n",
			 NULL, "DP_OPS");

	assert_contains(audited_text(audited),
			"PAPI_FP_INS,DERIVED_ADD," SCALAR ",FP_ARITH:SCALAR_SINGLE");
	audited_free(audited);
}

TEST(an_alias_that_follows_a_fix_is_named)
{
	struct audited *audited =
		mend_one("t.csv",
			 "CPU,amd64_fam17h_zen1\nPRESET,PAPI_SP_OPS,NOT_DERIVED," FP_ALL
			 "\nEVENT,MINE,NOT_DERIVED,PAPI_SP_OPS\n",
			 NULL, "SP_OPS");

	assert_cause(finding_for(audited, "PAPI_SP_OPS"), "MINE (line 3) is defined through it");
	audited_free(audited);
}

#define EVENT(name, umask)                              \
	"{\"EventName\": \"FP_ARITH_INST_RETIRED." name \
	"\", \"EventCode\": \"0xc7\", \"UMask\": \"" umask "\"},\n"
#define METRIC(name, expression) \
	"{\"MetricName\": \"" name "\", \"MetricExpr\": \"" expression "\"}"

TEST(a_metric_that_is_built_on_a_mended_one_stays_right)
{
	const char *text = "[" EVENT("SCALAR", "0x03")
		METRIC("tma_fp_scalar", "2 * FP_ARITH_INST_RETIRED.SCALAR / SLOTS") "," METRIC(
			"fp_scalar", "tma_fp_scalar / 2") "]";
	struct audited *audited = mend_one("skylakex/m.json", text, NULL, "tma_fp_scalar");

	assert_contains(finding_for(audited, "tma_fp_scalar")->fix,
			"\n\"MetricName\": \"fp_scalar\"");
	assert_mending_is_sound(audited, NULL);
	audited_free(audited);
}

TEST(a_selected_metric_has_its_wrong_event_mended)
{
	const char *text = "[" EVENT("SCALAR", "0x01")
		METRIC("tma_fp_scalar", "FP_ARITH_INST_RETIRED.SCALAR / SLOTS") "]";
	struct audited *audited = mend_one("skylakex/m.json", text, NULL, "tma_fp_scalar");

	assert_string_equal(audited_text(audited),
			    "[" EVENT("SCALAR", "0x03")
				    METRIC("tma_fp_scalar",
					   "FP_ARITH_INST_RETIRED.SCALAR / SLOTS") "]");
	audited_free(audited);
}

TEST(a_fix_keeps_the_scale_and_the_numerator_that_others_rely_on)
{
	const char *text =
		"[{\"MetricName\": \"GFLOPs\", \"MetricExpr\": \"fp_ret_sse_avx_ops.mult_flops / duration_time\", \"ScaleUnit\": \"1e-9GFLOPS\"}," METRIC(
			"IpFLOP", "1000 * ex_ret_instr / fp_ret_sse_avx_ops.mult_flops") "]";
	struct audited *audited = audit_text("amdzen3/m.json", text, NULL, NULL);

	assert_string_equal(finding_for(audited, "GFLOPs")->fix,
			    "\"MetricExpr\": \"(fp_ret_sse_avx_ops.all) / duration_time\"");
	assert_cause(finding_for(audited, "IpFLOP"), "mended by hand");
	audited_free(audited);
}

static void assert_layout(const char *text, const char *cpu, const char *metric,
			  const char *expected)
{
	struct audited *audited = mend_one("t.csv", text, cpu, metric);
	g_autoptr(GRegex)
		fixes = g_regex_new("^PRESET,PAPI_(\\w+),.*RETIRED.*$", G_REGEX_MULTILINE, 0, NULL);
	g_autofree char *outline = g_regex_replace(fixes, audited_text(audited), -1, 0, "new \\1",
						   0, NULL);

	assert_string_equal(outline, expected);
	assert_mending_is_sound(audited, NULL);
	audited_free(audited);
}

#define OLD "PRESET,PAPI_DP_OPS,NOT_DERIVED," SCALAR "\n"
#define OTHER "PRESET,PAPI_TOT_INS,NOT_DERIVED,X\n"

TEST(a_split_moves_no_line)
{
	assert_layout("CPU,skx\nCPU,p9\n" OLD OTHER, "skx", "DP_OPS",
		      "CPU,skx\nnew DP_OPS\nCPU,p9\n" OLD "CPU,skx\nCPU,p9\n" OTHER);
	assert_layout("CPU,p9\nCPU,skx\n" OTHER "# DP\n" OLD, "skx", "DP_OPS",
		      "CPU,p9\nCPU,skx\n" OTHER "CPU,skx\nnew DP_OPS\nCPU,p9\n# DP\n" OLD);
}

TEST(a_new_block_follows_its_closest_relative)
{
	const char *text = "CPU,amd64_fam17h\n" OTHER "\nCPU,icx\n" OTHER
			   "# End of icx\n\nCPU,knl\n" OTHER "\nCPU,p9\n" OTHER;

	assert_layout(text, "spr", "DP_OPS",
		      "CPU,amd64_fam17h\n" OTHER "\nCPU,icx\n" OTHER
		      "# End of icx\n#\nCPU,spr\nnew DP_OPS\n\nCPU,knl\n" OTHER "\nCPU,p9\n" OTHER);
	assert_layout("CPU,p9\n" OTHER "CPU,amd64_fam17h\n" OTHER "CPU,icx\n" OTHER, "zen3",
		      "FP_OPS",
		      "CPU,p9\n" OTHER "CPU,amd64_fam17h\n" OTHER
		      "#\nCPU,amd64_fam19h_zen3\nnew FP_OPS\nCPU,icx\n" OTHER);
}

/* Commenting the second line out would put the wrong first one in force. */
TEST(a_sites_event_on_which_papi_aborts_fails_and_leaves_nothing_to_mend)
{
	static const char *const cases[][2] = {
		{ "MY_DP_OPS", "EVENT,MY_DP_OPS,DERIVED_POSTFIX," },
		{ "MY_DP_INS", "EVENT,MY_DP_INS,DERIVED_ADD," },
		{ "MY_MFLOPS", "#EVENT,MY_MFLOPS,DERIVD," },
		{ "MY_DP_OPS_AT_NIGHT", "#EVENT,MY_DP_OPS_AT_NIGHT,DERIVD," },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		g_autofree char *text = g_strdup_printf("CPU,icx\nEVENT,%s,NOT_DERIVED," SCALAR
							"\nEVENT,%s,DERIVD," SCALAR "\n",
							cases[i][0], cases[i][0]);
		struct audited *audited = audit_text("t.csv", text, NULL, NULL);
		struct audited *mended = audit_mended(audited, NULL);

		assert_cause(finding_for(audited, cases[i][0]), "PAPI aborts");
		assert_contains(audited_text(audited), cases[i][1]);
		assert_int_equal(audited->result.summary.status, STATUS_FAULT);
		assert_int_equal(mended->result.summary.status, STATUS_OK);
		audited_free(mended);
		audited_free(audited);
	}
}

TEST(a_line_on_which_papi_aborts_goes_though_its_namesakes_fix_is_withheld)
{
	struct audited *audited = audit_text(
		"t.csv",
		"CPU,amd64_fam17h_zen1\nPRESET,PAPI_SP_OPS,BAD,X\nPRESET,PAPI_SP_OPS,NOT_DERIVED,RETIRED_MMX_FP_INSTRUCTIONS:SSE_INSTR\nPRESET,PAPI_FP_INS,NOT_DERIVED,PAPI_SP_OPS\n",
		NULL, NULL);

	assert_cause(finding_for(audited, "PAPI_SP_OPS"), "no fix is offered");
	assert_contains(audited_text(audited), "\n#PRESET,PAPI_SP_OPS,BAD,X\n");
	assert_mending_is_sound(audited, NULL);
	audited_free(audited);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_right_alias_of_a_wrong_preset_is_mended_with_it),
		cmocka_unit_test(a_fix_that_would_harm_what_cannot_be_mended_is_withheld),
		cmocka_unit_test(a_fix_for_one_cpu_does_not_harm_another_in_its_block),
		cmocka_unit_test(a_line_that_is_not_judged_keeps_its_event),
		cmocka_unit_test(a_metric_that_is_built_on_a_mended_one_stays_right),
		cmocka_unit_test(a_selected_metric_has_its_wrong_event_mended),
		cmocka_unit_test(a_fix_keeps_the_scale_and_the_numerator_that_others_rely_on),
		cmocka_unit_test(a_wrong_preset_that_was_not_selected_keeps_its_count),
		cmocka_unit_test(an_alias_that_follows_a_fix_is_named),
		cmocka_unit_test(a_split_moves_no_line),
		cmocka_unit_test(a_new_block_follows_its_closest_relative),
		cmocka_unit_test(
			a_sites_event_on_which_papi_aborts_fails_and_leaves_nothing_to_mend),
		cmocka_unit_test(
			a_line_on_which_papi_aborts_goes_though_its_namesakes_fix_is_withheld),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
