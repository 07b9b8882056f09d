// SPDX-License-Identifier: GPL-2.0
/* Each format's grammar and quirks, a line at a time. */
#include <string.h>

#include "support.h"

struct example {
	const char *text;
	enum verdict verdict;
	const char *cause;
};

#define RIGHT VERDICT_OK, NULL
#define WRONG(cause) VERDICT_MIS_MAPPED, cause
#define UNJUDGED(cause) VERDICT_NOT_MEASURED, cause

/* Puts each example between @before and @after. A fix must make it right. */
static void try_examples(const char *path, const char *cpu, const char *before, const char *after,
			 const char *metric, const struct example *examples, size_t count)
{
	for (const struct example *example = examples; example < examples + count; example++) {
		g_autofree char *text = g_strconcat(before, example->text, after, NULL);
		struct audited *audited = audit_text(path, text, cpu, NULL);
		struct audited *mended = audit_mended(audited, cpu);
		const struct finding *finding = finding_for(audited, metric);

		if (finding->verdict != example->verdict)
			fail_msg("%s: %s: %s", example->text, verdict_name(finding->verdict),
				 finding_cause(finding));
		if (example->cause)
			assert_cause(finding, example->cause);
		if (finding->verdict == VERDICT_MIS_MAPPED && !finding->fix &&
		    !strstr(metric, "intensity") && !g_str_has_prefix(metric, "tma_"))
			fail_msg("%s: no fix", example->text);
		if (finding->fix && finding_for(mended, metric)->verdict != VERDICT_OK)
			fail_msg("%s: not mended by %s", example->text, finding->fix);
		audited_free(mended);
		audited_free(audited);
	}
}

#define DP "PRESET,PAPI_DP_OPS,"
#define ADD "RETIRED_SSE_AVX_OPERATIONS:DP_ADD_SUB_FLOPS"
#define REST "RETIRED_SSE_AVX_OPERATIONS:DP_MULT_FLOPS:DP_DIV_FLOPS:DP_MULT_ADD_FLOPS"
#define ALL REST ":DP_ADD_SUB_FLOPS"

TEST(papi_is_read_as_papi_reads_it)
{
	static const struct example examples[] = {
		{ DP "NOT_DERIVED," ALL, RIGHT },
		{ " event ,, papi_dp_ops ,\tderived_add," ADD ",," REST ",NOTE,\"a, b\"", RIGHT },
		{ DP "NOT_DERIVED,amd64_fam17h_zen1::" ALL ":u=1:k=0", RIGHT },
		{ DP "DERIVED_CMPD," ALL "," ADD, RIGHT },
		{ DP "NOT_DERIVED," ADD "," REST, WRONG("weight 0; it needs 1") },
		{ DP "DERIVED_ADD," ADD ", ," REST, WRONG("none of its events counts dp-mul-256") },
		{ DP "DERIVED_INFIX,N0-N1-N1," ALL "," ADD, RIGHT },
		{ DP "DERIVED_INFIX,(N0+N0)/2," ALL, RIGHT },
		{ DP "DERIVED_INFIX,N0/2*2," ALL, WRONG("weight 0.25") },
		{ DP "DERIVED_INFIX,N0 + N1," ADD "," REST, WRONG("cannot evaluate ' '") },
		{ DP "DERIVED_INFIX,N0)," ALL, WRONG("')' too many") },
		{ DP "DERIVED_POSTFIX,n0|," ALL, WRONG("cannot evaluate 'n'") },
		{ DP "DERIVED_POSTFIX,N0|1.0|*|," ALL, WRONG("cannot evaluate '.'") },
		{ DP "DERIVED_POSTFIX,N0|+|," ALL, WRONG("stack underflow") },
		{ DP "DERIVED_POSTFIX,N0|N0|," ALL, WRONG("leaves 2 values") },
		{ DP "DERIVED_POSTFIX,N0|0|/|," ALL, WRONG("divides by zero") },
		{ DP "DERIVED_POSTFIX,N0|N1|+|," ALL, WRONG("reads N1") },
		{ DP "DERIVED_POSTFIX,N0|N0|*|," ALL, WRONG("multiplies") },
		{ DP "DERIVED_POSTFIX,N0|1|+|," ALL, WRONG("no work at all") },
		{ DP "DERIVED_POSTFIX,1|1|1|1|1|1|1|1|N0|*|*|*|*|*|*|*|*|," ALL,
		  WRONG("stack of 8") },
		{ DP "DERIVED_PS,CYCLES_NOT_IN_HALT," ALL, WRONG("a rate") },
		{ DP "DERIVED_SUM," ALL, WRONG("unknown type") },
		{ DP "NOT_DERIVED", WRONG("names no event") },
		{ DP "NOT_DERIVED,RETIRED_SSE_AVX_FLOPS:ANY", WRONG("lacks") },
		{ DP "NOT_DERIVED,RETIRED_SSE_AVX_OPERATIONS:0xf0", WRONG("raw umask") },
		{ DP "NOT_DERIVED," ALL ":c=1", WRONG("modifier") },
		{ DP "NOT_DERIVED," ALL ":u=1.c=1", WRONG("modifier") },
		{ DP "NOT_DERIVED," ALL ".c=1", WRONG("dot after a colon") },
		{ DP "NOT_DERIVED," ALL ":k=0.u=0", WRONG("user mode") },
		{ DP "NOT_DERIVED," ALL ":u=1.k=0", RIGHT },
		{ DP "NOT_DERIVED," ALL ":u=0", WRONG("user mode") },
		{ DP "NOT_DERIVED," ALL ":k=0", RIGHT },
		{ DP "NOT_DERIVED," ALL ":bogus=3", WRONG("refuses a modifier") },
		{ DP "NOT_DERIVED,RETIRED_INSTRUCTIONS", WRONG("no FP event") },
		{ DP "NOT_DERIVED,FPU_PIPE_ASSIGNMENT:TOTAL0", UNJUDGED("no document") },
		{ DP "NOT_DERIVED," ADD "\ncuda,GH100\nCPU,amd64_fam17h_zen1\n" DP
		     "NOT_DERIVED," ALL,
		  WRONG("dp-mul-256") },
		{ DP
		  "DERIVED_ADD," ADD
		  ",RETIRED_SSE_AVX_OPERATIONS:DP_MULT_FLOPS,RETIRED_SSE_AVX_OPERATIONS:DP_DIV_FLOPS,RETIRED_SSE_AVX_OPERATIONS:DP_MULT_ADD_FLOPS",
		  WRONG("do not fit") },
		{ DP "NOT_DERIVED," ADD "\n" DP "NOT_DERIVED," ALL, RIGHT },
		{ DP "NOT_DERIVED," ALL "\nCPU,skx\n" DP "NOT_DERIVED,X", RIGHT },
		{ "# a run of CPU lines goes on\n\nCPU,skx\n" DP "NOT_DERIVED," ALL, RIGHT },
		{ DP "NOT_DERIVED," ALL "\ncuda,GH100\n" DP "NOT_DERIVED,X", RIGHT },
		{ DP "NOT_DERIVED," ALL "\nCPU,amd64_fam17h_zen1,1\n" DP "NOT_DERIVED,X", RIGHT },
		{ "EVENT,A,NOT_DERIVED," ADD "\nEVENT,B,NOT_DERIVED," REST "\n" DP
		  "DERIVED_ADD,A,B",
		  RIGHT },
		{ "EVENT,A,DERIVED_ADD," ADD "," REST "\n" DP "NOT_DERIVED,A",
		  WRONG("dp-mul-256") },
		{ DP "NOT_DERIVED,PAPI_DP_OPS", WRONG("a cycle") },
		{ "PRSET,PAPI_DP_OPS,NOT_DERIVED," ALL, WRONG("keyword") },
	};

	try_examples("t.csv", "zen1", "CPU,amd64_fam17h_zen1\n", "", "PAPI_DP_OPS", examples,
		     ARRAY_SIZE(examples));
}

/* libpfm4 gives it a counter mask and an edge bit. Without them it counts the divider's cycles. */
TEST(an_event_is_not_taken_for_the_one_without_its_counter_mask)
{
	static const struct example examples[] = {
		{ "ARITH:FPU_DIV", UNJUDGED("counter mask") },
		{ "ARITH:FPU_DIV_ACTIVE", UNJUDGED("no document") },
	};

	try_examples("t.csv", "snb", "CPU,snb\nPRESET,PAPI_FDV_INS,NOT_DERIVED,", "",
		     "PAPI_FDV_INS", examples, ARRAY_SIZE(examples));
}

#define SET "PMC2 RETIRED_SSE_AVX_FLOPS_DOUBLE_ALL\nPMC3 MERGE\n"
#define RATE "\nMETRICS\nDP [MFLOP/s] "

TEST(likwid_is_read_as_likwid_reads_it)
{
	static const struct example examples[] = {
		{ SET RATE "1.0E-06*PMC2/time", RIGHT },
		{ SET RATE "PMC2/(time*10^6)", RIGHT },
		{ SET RATE "sum(PMC2,PMC2)/2/1000000/time", RIGHT },
		{ "PMC2:KERNEL RETIRED_SSE_AVX_FLOPS_DOUBLE_ALL\nPMC3 MERGE\n" RATE
		  "1.E-06*PMC2:KERNEL/time",
		  RIGHT },
		{ SET RATE "1.0E-06 * ( PMC2 ) / time", RIGHT },
		{ SET RATE "1.0E-06*PMC2:KERNEL/time", WRONG("only as PMC2") },
		{ SET RATE "1.0E-06*PMC2/inverseClock", WRONG("not divided by the time") },
		{ "FIXC0 ACTUAL_CPU_CLOCK\n" SET RATE "1.0E-06*(PMC2+FIXC0)/time",
		  WRONG("no FP count") },
		{ "PMC6 RETIRED_SSE_AVX_FLOPS_DOUBLE_ALL\nPMC7 MERGE\n" RATE "1.0E-06*PMC6/time",
		  WRONG("no counter PMC6") },
		{ SET RATE "1.0E-09*PMC2/time", WRONG("weight 0.001") },
		{ SET RATE "1.0E-06*PMC2", WRONG("not divided by the time") },
		{ SET RATE "1.0E-06*PMC2/0/time", WRONG("divides by zero") },
		{ SET RATE "1.0E-06*(PMC2/time", WRONG("ends too soon") },
		{ SET RATE "(1E-6+0)*PMC2/time", WRONG("swallows") },
		{ SET RATE "1.0E-06*(PMC2+PMC4)/time", WRONG("does not program") },
		{ SET RATE "1.0E-06*(PMC2+PMC3)/time", WRONG("no FP count") },
		{ SET RATE "1.0E-06*max(PMC2,1)/time", UNJUDGED("no weighted sum") },
		{ "PMC2 RETIRED_SSE_AVX_FLOPS_DOUBLE_ALL\n" RATE "1.0E-06*PMC2/time",
		  WRONG("lacks MERGE") },
		{ "PMC2 RETIRED_SSE_AVX_FLOPS_DOUBLE_ALL\nPMC3 RETIRED_INSTRUCTIONS\n" RATE
		  "1.0E-06*PMC2/time",
		  WRONG("lacks MERGE") },
		{ "PMC1 RETIRED_SSE_AVX_FLOPS_DOUBLE_ALL\nPMC2 MERGE\n" RATE "1.0E-06*PMC1/time",
		  WRONG("is odd") },
		{ "PMC2 RETIRED_SSE_AVX_FLOPS_DOUBLE_AL\nPMC3 MERGE\n" RATE "1.0E-06*PMC2/time",
		  WRONG("no event of") },
		{ "PMC2:EDGEDETECT RETIRED_SSE_AVX_FLOPS_DOUBLE_ALL\nPMC3 MERGE\n" RATE
		  "1.0E-06*PMC2:EDGEDETECT/time",
		  WRONG("options") },
		{ "PMC2 RETIRED_INSTRUCTIONS\n" SET RATE "1.0E-06*PMC2/time",
		  WRONG("no FP count") },
	};

	try_examples("zen/FLOPS_DP.txt", NULL, "EVENTSET\n", "\n", "DP [MFLOP/s]", examples,
		     ARRAY_SIZE(examples));
}

TEST(an_intensity_is_judged_on_its_flops_alone)
{
	static const struct example examples[] = {
		{ "PMC2/((DFC0+DFC1)*64.0)", RIGHT },
		{ "PMC2/(DFC0+DFC1)/64", RIGHT },
		{ "PMC2/(DFC0*(4.0/(num_numadomains/num_sockets))*64.0)", RIGHT },
		{ "1E-6*PMC2/(1E-6*DFC0*64)", RIGHT },
		{ "PMC2/(1E-6*DFC0*64)", WRONG("weight 1e+06") },
		{ "2*PMC2/((DFC0+DFC1)*64.0)", WRONG("weight 2") },
		{ "PMC2/(DFC0+DFC1)", WRONG("weight 64") },
		{ "PMC2/((DFC0+DFC2)*64.0)", WRONG("DFC2") },
	};

	try_examples("zen/MEM_DP.txt", NULL,
		     "EVENTSET\n" SET "DFC0 A\nDFC1 B\nMETRICS\nOperational intensity ", "",
		     "Operational intensity", examples, ARRAY_SIZE(examples));
}

TEST(a_name_with_two_fair_readings_may_have_either)
{
	static const char *const before =
		"EVENTSET\nPMC0 FP_ARITH_INST_RETIRED_SCALAR_DOUBLE\n"
		"PMC1 FP_ARITH_INST_RETIRED_128B_PACKED_DOUBLE\nPMC2 FP_ARITH_INST_RETIRED_256B_PACKED_DOUBLE\n"
		"PMC3 FP_ARITH_INST_RETIRED_512B_PACKED_DOUBLE\nMETRICS\n";
	static const struct example sse[] = {
		{ "SSE DP [MFLOP/s] 1E-6*(PMC0+2*PMC1)/time", RIGHT },
		{ "SSE DP [MFLOP/s] 1E-6*2*PMC1/time", RIGHT },
		{ "SSE DP [MFLOP/s] 1E-6*(3*PMC0+2*PMC1)/time", WRONG("weight 3; it needs 1") },
		{ "SSE DP [MFLOP/s] 1E-6*(PMC0+2*PMC1+4*PMC2)/time", WRONG("does not belong") },
	};
	static const struct example packed[] = {
		{ "Packed DP [MFLOP/s] 1E-6*(2*PMC1+4*PMC2+8*PMC3)/time", RIGHT },
		{ "Packed DP [MFLOP/s] 1E-6*(4*PMC2+8*PMC3)/time", RIGHT },
		{ "Packed DP [MFLOP/s] 1E-6*(PMC1+4*PMC2+8*PMC3)/time",
		  WRONG("weight 1; it needs 2") },
	};
	static const struct example total[] = {
		{ "DP [MFLOP/s] (SSE assumed) 1E-6*(PMC0+2*PMC1)/time", WRONG("dp-add-512") },
	};

	try_examples("skylakeX/G.txt", NULL, before, "\n", "SSE DP [MFLOP/s]", sse,
		     ARRAY_SIZE(sse));
	try_examples("skylakeX/G.txt", NULL, before, "\n", "Packed DP [MFLOP/s]", packed,
		     ARRAY_SIZE(packed));
	try_examples("skylakeX/G.txt", NULL, before, "\n", "DP [MFLOP/s] (SSE assumed)", total,
		     ARRAY_SIZE(total));
}

#define ARITH "FP_ARITH_INST_RETIRED."

TEST(perf_is_read_as_perf_reads_it)
{
	static const struct example examples[] = {
		{ ARITH "SCALAR / SLOTS", RIGHT },
		{ "d_ratio(fp_arith_inst_retired.scalar:u, a if #smt_on else max(b, c) / 2)",
		  RIGHT },
		{ "cpu@" ARITH "VECTOR\\\\,umask\\\\=0x03@ / SLOTS", RIGHT },
		{ "cpu@event\\\\=0xc7\\\\,umask\\\\=3@ / (4 * CLKS)", RIGHT },
		{ "-(-half - half) / SLOTS", RIGHT },
		{ "(" ARITH "SCALAR + AMX_OPS_RETIRED.BF16) / SLOTS", RIGHT },
		{ "(" ARITH "SCALAR + FP_ARITH_INST_RETIRD.SCALAR) / SLOTS", WRONG("no FP count") },
		{ "half / SLOTS\", \"ScaleUnit\": \"2slots", RIGHT },
		{ "half / SLOTS\", \"ScaleUnit\": \"4slots", WRONG("weight 2") },
		{ "SLOTS / " ARITH "SCALAR", WRONG("not of the form") },
		{ "half / SLOTS", WRONG("weight 0.5") },
		{ ARITH "SCALAR:k / SLOTS", WRONG("user mode") },
		{ "cpu@" ARITH "SCALAR\\\\,cmask\\\\=1@ / SLOTS", WRONG("changes what it counts") },
		{ ARITH "SCALER / SLOTS", WRONG("do not define") },
		{ "loop / SLOTS", WRONG("a cycle") },
		{ ARITH "SCALAR / (2 - 2)", WRONG("it divides by zero") },
		{ "UOPS / SLOTS", UNJUDGED("no FP event") },
	};

	try_examples("skylakex/m.json", NULL,
		     "[{\"EventName\": \"" ARITH
		     "SCALAR\", \"EventCode\": \"0xC7\", \"UMask\": \"0x3\"},\n"
		     "{\"EventName\": \"" ARITH
		     "VECTOR\", \"EventCode\": \"199\", \"UMask\": \"0xfc\"},\n"
		     "{\"MetricName\": \"half\", \"MetricExpr\": \"" ARITH
		     "SCALAR / 2\"}, {\"MetricName\": \"loop\", \"MetricExpr\": \"1 + loop\"},\n"
		     "{\"MetricName\": \"tma_fp_scalar\", \"MetricExpr\": \"",
		     "\"}]", "tma_fp_scalar", examples, ARRAY_SIZE(examples));
}

#define DOUBLE ARITH "SCALAR_DOUBLE"

/* The judge sees only the FP counts, so what they are divided by is compared as text. */
TEST(a_fix_keeps_the_whole_divisor)
{
	static const struct {
		const char *expression, *ending;
	} cases[] = {
		{ "d_ratio(" DOUBLE ", 4 * CLKS)", ") / (4 * CLKS)\"" },
		{ "d_ratio(" DOUBLE ", A + B)", ") / (A + B)\"" },
		{ "d_ratio(" DOUBLE ", A if #smt_on else B)", ") / (A if #smt_on else B)\"" },
		{ "d_ratio(" DOUBLE ", (A) * (B))", ") / ((A) * (B))\"" },
		{ DOUBLE " / (4 * CLKS)", ") / (4 * CLKS)\"" },
		{ DOUBLE ":k / A", ") / A\"" },
		{ DOUBLE " / max(A, B)", ") / max(A, B)\"" },
		{ DOUBLE " / A + " DOUBLE " / A", ") / A\"" },
		{ DOUBLE " / A + " DOUBLE " / B" },
		{ DOUBLE " * A / B / C" },
		{ DOUBLE " / CLKS / 4" },
		{ "100 * " DOUBLE " / A\", \"ScaleUnit\": \"1%", ") * 100 / A\"" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		g_autofree char *text = g_strdup_printf(
			"[{\"MetricName\": \"tma_fp_scalar\", \"MetricExpr\": \"%s\"}]",
			cases[i].expression);
		struct audited *audited = audit_text("skylakex/m.json", text, NULL, NULL);
		const struct finding *finding = finding_for(audited, "tma_fp_scalar");

		assert_int_equal(finding->verdict, VERDICT_MIS_MAPPED);
		if (cases[i].ending)
			assert_contains(finding->fix, cases[i].ending);
		else
			assert_cause(finding, "mended by hand");
		audited_free(audited);
	}
}

TEST(an_events_encoding_is_mended_wherever_its_keys_stand)
{
	static const struct example examples[] = {
		{ "\"EventCode\": \"0xC7\", \"UMask\": \"3\"", RIGHT },
		{ "\"EventCode\": \"0xC7\"", WRONG("umask 0x00") },
		{ "\"UMask\": \"3\", \"EventCode\": \"0xC7\", \"UMask\": \"4\", \"x\": {\"UMask\": 1}",
		  WRONG("umask 0x04") },
		{ "\"EventCode\": 199, \"UMask\": \"3\"", WRONG("not a string") },
		{ "\"EventCode\": \"0xC7\", \"UMask\": \"3\", \"CounterMask\": \"1\"",
		  WRONG("CounterMask") },
	};

	try_examples("skylakex/e.json", NULL, "[{\"EventName\": \"" ARITH "SCALAR\", ", " }]",
		     ARITH "SCALAR", examples, ARRAY_SIZE(examples));
}

TEST(lines_of_one_group_share_the_counters_that_a_fix_adds)
{
	static const struct example examples[] = {
		{ "PMC3 FP_ARITH_INST_RETIRED_512B", WRONG("PMC0") },
	};

	try_examples(
		"skylakeX/FLOPS_DP.txt", NULL,
		"EVENTSET\nPMC1 FP_ARITH_INST_RETIRED_128B_PACKED_DOUBLE\nPMC2 FP_ARITH_INST_RETIRED_256B_PACKED_DOUBLE\n",
		"\nMETRICS\nScalar MUOPS/s 1E-6*PMC0/time\nVectorization ratio 100*PMC1/(PMC0+PMC1)\n",
		"Vectorization ratio", examples, ARRAY_SIZE(examples));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(papi_is_read_as_papi_reads_it),
		cmocka_unit_test(an_event_is_not_taken_for_the_one_without_its_counter_mask),
		cmocka_unit_test(likwid_is_read_as_likwid_reads_it),
		cmocka_unit_test(an_intensity_is_judged_on_its_flops_alone),
		cmocka_unit_test(a_name_with_two_fair_readings_may_have_either),
		cmocka_unit_test(perf_is_read_as_perf_reads_it),
		cmocka_unit_test(a_fix_keeps_the_whole_divisor),
		cmocka_unit_test(an_events_encoding_is_mended_wherever_its_keys_stand),
		cmocka_unit_test(lines_of_one_group_share_the_counters_that_a_fix_adds),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
