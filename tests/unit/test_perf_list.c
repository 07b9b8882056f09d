// SPDX-License-Identifier: GPL-2.0
/* Reading the two forms of "perf list". */
#include <string.h>

#include "sources/perf_list.h"
#include "support.h"

static const char details[] = "\n"
			      "floating point:\n"
			      "  fp_arith_inst_retired.scalar_double               \n"
			      "       [Counts [scalar] instructions, in a text that is\n"
			      "        folded]\n"
			      "       cpu/(null)=0x1e8483,umask=0x1,event=0xc7/ \n"
			      "  inst_retired.any\n"
			      "       [Instructions]\n"
			      "       cpu/event=0xc0/ \n"
			      "  l2_rqsts.miss\n"
			      "       cpu/umask=0x3f,event=0x24/ \n"
			      "\n"
			      "Metric Groups:\n"
			      "\n"
			      "Flops:\n"
			      "  IpFLOP\n"
			      "       [Instructions for each FLOP]\n"
			      "       [INST_RETIRED.ANY / max(1,\n"
			      "        Scalar) +\n"
			      "        0]\n"
			      "       [IpFLOP < 10]\n"
			      "  Scalar\n"
			      "       [Scalar instructions]\n"
			      "       [FP_ARITH_INST_RETIRED.SCALAR_DOUBLE]\n"
			      "Summary:\n"
			      "  Misses\n"
			      "       [Misses]\n"
			      "       [L2_RQSTS.MISS]\n"
			      "  Scalar\n"
			      "       [Scalar instructions]\n"
			      "       [FP_ARITH_INST_RETIRED.SCALAR_DOUBLE]";

/* Quotes are single in @expected. */
static void assert_entries(const json_t *entries, const char *expected)
{
	g_autofree char *text = json_dumps(entries, JSON_COMPACT);

	assert_string_equal(g_strdelimit(text, "\"", '\''), expected);
}

static json_t *from_details(size_t length)
{
	g_autoptr(GString) text = g_string_new_len(details, (gssize)length);

	return perf_list_from_details(text);
}

TEST(folded_lines_are_joined_and_only_what_bears_on_fp_is_kept)
{
	g_autoptr(json_t) entries = from_details(strlen(details));

	assert_entries(
		entries,
		"[{'EventName':'fp_arith_inst_retired.scalar_double','UMask':'0x1','EventCode':'0xc7'},"
		"{'EventName':'inst_retired.any','EventCode':'0xc0'},"
		"{'MetricName':'IpFLOP','MetricExpr':'INST_RETIRED.ANY / max(1,Scalar) + 0','MetricThreshold':'IpFLOP < 10'},"
		"{'MetricName':'Scalar','MetricExpr':'FP_ARITH_INST_RETIRED.SCALAR_DOUBLE'}]");
}

TEST(a_list_that_is_cut_anywhere_has_the_events_before_the_cut)
{
	const size_t first_event = strstr(details, "0xc7/") + strlen("0xc7/") - details;

	for (size_t length = 0; length < sizeof(details); length++) {
		g_autoptr(json_t) entries = from_details(length);

		assert_int_equal(json_array_size(entries) > 0, length >= first_event);
	}
}

TEST(each_type_of_core_keeps_its_own_metric_of_one_name)
{
	g_autoptr(GString) text = g_string_new(
		"[{'EventName': 'fp_flops_retired.fp64', 'BriefDescription': 'A \\'FLOP\\'',"
		" 'Encoding': 'cpu_atom/event=0xc8,umask=1/'},"
		"{'MetricName': 'flops', 'MetricExpr': '2 * FP_FLOPS_RETIRED.FP64', 'Unit': 'cpu_core'},"
		"{'MetricName': 'flops', 'MetricExpr': 'FP_FLOPS_RETIRED.FP64', 'Unit': 'cpu_atom', 'ScaleUnit': '1FLOP'}]");
	g_autoptr(json_t) entries = NULL;

	g_strdelimit(text->str, "'", '"');
	entries = perf_list_from_json(text);
	assert_entries(
		entries,
		"[{'EventName':'fp_flops_retired.fp64','Unit':'cpu_atom','EventCode':'0xc8','UMask':'1'},"
		"{'MetricName':'flops','MetricExpr':'2 * FP_FLOPS_RETIRED.FP64','Unit':'cpu_core'},"
		"{'MetricName':'flops','MetricExpr':'FP_FLOPS_RETIRED.FP64','ScaleUnit':'1FLOP','Unit':'cpu_atom'}]");
	assert_null(perf_list_from_json(g_string_truncate(text, text->len - 1)));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(folded_lines_are_joined_and_only_what_bears_on_fp_is_kept),
		cmocka_unit_test(a_list_that_is_cut_anywhere_has_the_events_before_the_cut),
		cmocka_unit_test(each_type_of_core_keeps_its_own_metric_of_one_name),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
