// SPDX-License-Identifier: GPL-2.0
/* The judge, on readings made by hand. */
#include <string.h>

#include "judge/noise.h"
#include "judge/solution.h"
#include "support.h"

static const struct event zen1_dp = { 0x03, 0xf0 }, e_core_dp = { 0xc8, 0x01 };

static struct matrix *add_cpu(GPtrArray *matrices, const char *pmu, struct event event,
			      unsigned int backends)
{
	struct matrix *matrix = matrix_new(pmu_by_name(pmu));

	cpuset_add(&matrix->cpus, (int)matrices->len);
	for_each_workload(w)
		matrix->rows.has[w] = workload_is_basic(w) && workload_runs_on(w, matrix->pmu->isa);
	for (enum backend backend = BACKEND_MSR; backend <= BACKEND_PERF; backend++)
		if (backends & BIT(backend))
			documented_cells(matrix->pmu, event, CERTAINTY_GUESSED,
					 matrix_add_column(matrix, backend, event_config(event))
						 ->cells);
	g_ptr_array_add(matrices, matrix);
	return matrix;
}

static GPtrArray *machine_of(int cpus, const char *pmu, struct event event, unsigned int backends)
{
	GPtrArray *matrices = matrices_new();

	while (cpus--)
		add_cpu(matrices, pmu, event, backends);
	return matrices;
}

static void spoil(const GPtrArray *matrices, guint cpu, unsigned int backends, int32_t cell)
{
	const struct matrix *matrix = matrices->pdata[cpu];

	for (enum backend backend = BACKEND_MSR; backend <= BACKEND_PERF; backend++)
		if (backends & BIT(backend))
			g_array_index(matrix->columns[backend], struct column, 0)
				.cells[WORKLOAD_DP_MUL_128_PLAIN] = cell;
}

/* "verdict layer cpus [odd]" for each finding on the event. */
static void assert_findings(const GPtrArray *matrices, struct event event, const char *expected)
{
	g_autoptr(GPtrArray) groups = matrices_fold(matrices), findings = findings_new();
	g_autoptr(GString) text = g_string_new(NULL);
	const struct matrix *first = matrices->pdata[0];
	const struct finding *finding;

	judge_event_on_all_cpus(first->pmu, event, groups, false, findings);
	for_each_item(finding, findings) {
		g_autofree char *cpus = cpuset_format(finding->cpus);

		append_part(text, "; ", "%s %s %s%s", verdict_name(finding->verdict),
			    layer_name(finding->layer) ?: "-", cpus,
			    finding->odd_cpu ? " odd" : "");
	}
	assert_string_equal(text->str, expected);
}

#define BOTH (BIT(BACKEND_MSR) | BIT(BACKEND_PERF))

TEST(the_lowest_layer_that_differs_is_at_fault)
{
	g_autoptr(GPtrArray) matrices = machine_of(4, "zen1", zen1_dp, BOTH);

	assert_findings(matrices, zen1_dp, "ok - 0-3");
	spoil(matrices, 1, BOTH, 2001);
	spoil(matrices, 3, BIT(BACKEND_PERF), 0);
	assert_findings(matrices, zen1_dp,
			"ok - 0,2; miscounts hardware 1 odd; miscounts perf 3 odd");
}

TEST(without_the_module_hardware_and_perf_are_one)
{
	g_autoptr(GPtrArray) matrices = machine_of(2, "zen1", zen1_dp, BIT(BACKEND_PERF));

	spoil(matrices, 0, BIT(BACKEND_PERF), 0);
	assert_findings(matrices, zen1_dp, "miscounts hardware-or-perf 0 odd; ok - 1");
}

TEST(cores_that_agree_against_a_firm_document_are_not_odd)
{
	g_autoptr(GPtrArray) matrices = machine_of(2, "zen1", zen1_dp, BOTH);

	spoil(matrices, 0, BOTH, 1000);
	spoil(matrices, 1, BOTH, 1000);
	assert_findings(matrices, zen1_dp, "miscounts hardware 0-1");
}

TEST(a_plain_reading_blames_only_a_core_that_differs_from_the_others)
{
	g_autoptr(GPtrArray) matrices = machine_of(3, "crestmont", e_core_dp, BOTH);

	for (guint cpu = 0; cpu < 3; cpu++)
		spoil(matrices, cpu, BOTH, 1000);
	assert_findings(matrices, e_core_dp, "not-measured - 0-2");
	spoil(matrices, 2, BOTH, 0);
	assert_findings(matrices, e_core_dp, "not-measured - 0-1; miscounts hardware 2 odd");
}

TEST(a_missing_cell_is_no_pass)
{
	g_autoptr(GPtrArray) matrices = machine_of(2, "zen1", zen1_dp, BOTH);

	spoil(matrices, 1, BIT(BACKEND_PERF), CELL_MISSING);
	assert_findings(matrices, zen1_dp, "ok - 0; not-measured - 1");
}

/* PAPI_DP_OPS on sound counters, where libpapi returns half for an FMA on the first CPU. */
static GPtrArray *judge_misadded(const GPtrArray *matrices)
{
	static struct metric metric = { "PAPI_DP_OPS", .term_count = 1, .part_count = 1, .id = 7 };
	GPtrArray *findings = findings_new();
	struct matrix *matrix;

	metric.pmu = pmu_by_name("zen1");
	metric.terms[0].event = zen1_dp;
	metric.parts[0] = (struct part){ preset_find(metric.name)->meaning, { whole(1) } };
	for_each_item(matrix, matrices) {
		struct column *column = matrix_add_column(matrix, BACKEND_PAPI, metric.id);

		documented_cells(matrix->pmu, zen1_dp, CERTAINTY_READ, column->cells);
		if (!matrix_at)
			column->cells[WORKLOAD_DP_FMA_256_PLAIN] = 4000;
	}
	judge_on_all_cpus(&metric, matrices, &(struct solution){}, findings);
	return findings;
}

TEST(a_library_that_misadds_right_counts_is_mis_mapped)
{
	g_autoptr(GPtrArray) matrices = machine_of(1, "zen1", zen1_dp, BOTH);
	g_autoptr(GPtrArray) findings = judge_misadded(matrices);
	const struct finding *finding = findings->pdata[0];

	assert_int_equal(finding->verdict, VERDICT_MIS_MAPPED);
	assert_string_equal(finding->witness, "dp-fma-256");
	assert_cause(finding, "libpapi returns 4");
}

TEST(a_definition_is_not_wrong_on_only_some_cores)
{
	g_autoptr(GPtrArray) matrices = machine_of(2, "zen1", zen1_dp, BOTH);
	g_autoptr(GPtrArray) findings = judge_misadded(matrices);
	const struct finding *first = findings->pdata[0], *second = findings->pdata[1];

	assert_int_equal(first->verdict, VERDICT_NOT_MEASURED);
	assert_cause(first, "right on other CPUs");
	assert_int_equal(second->verdict, VERDICT_OK);
}

static bool first_is_noisy(int cpus, unsigned int own_high, unsigned int others_high)
{
	g_autoptr(GPtrArray) matrices = machine_of(cpus, "zen1", zen1_dp, BOTH);
	struct matrix *matrix;

	for_each_item(matrix, matrices)
		matrix->noise = (struct noise){ .readings = 600,
						.high = matrix_at ? others_high : own_high };
	return noise_is_odd(matrices->pdata[0], matrices);
}

TEST(a_core_is_noisy_from_one_reading_in_6_and_over_4_times_the_others)
{
	assert_true(first_is_noisy(2, 100, 0));
	assert_false(first_is_noisy(2, 99, 0));
	assert_true(first_is_noisy(768, 200, 49));
	assert_false(first_is_noisy(768, 200, 51));
	assert_false(first_is_noisy(1, 200, 0));
}

TEST(an_encoding_that_is_not_the_documented_one_is_libpfm4s_fault)
{
	struct metric metric = { "PAPI_DP_OPS", .pmu = pmu_by_name("zen1"), .term_count = 1,
				 .terms = { { { 0x03, 0x70 }, zen1_dp, "DP", true } },
				 .part_count = 1 };
	struct finding *finding;

	metric.parts[0] = (struct part){ preset_find(metric.name)->meaning, { whole(1) } };
	finding = judge_metric(&metric, &(struct evidence){ metric.pmu }, &(struct solution){});
	assert_int_equal(finding->layer, LAYER_LIBPFM4);
	assert_string_equal(finding->witness, "dp-fma-256");
	assert_cause(finding, "umask 0x70, and the documented one is 0xf0");
	finding_free(finding);
}

TEST(the_solver_takes_the_fewest_events_or_proves_there_are_none)
{
	static const struct {
		const char *pmu, *preset;
		unsigned int events;
		const char *proof;
	} cases[] = {
		{ "zen1", "PAPI_DP_OPS", 1 },
		{ "zen5", "PAPI_SP_OPS", 2 },
		{ "bdw", "PAPI_FP_OPS", 4 },
		{ "spr", "PAPI_FP_OPS", 5 },
		{ "spr", "PAPI_HP_OPS", 4 },
		{ "k10", "PAPI_VEC_SP", 2 }, /* (FLOPs - uops) / 3 */
		{ "zen3", "PAPI_DP_OPS", 0,
		  "the same for one 256-bit DP add as for one 128-bit SP add" },
		{ "zen1", "PAPI_FDV_INS", 0, "256-bit DP div as for one 256-bit DP sqrt" },
		{ "zen1", "PAPI_FP_INS", 0,
		  "RETIRED_MMX_FP_INSTRUCTIONS:SSE_INSTR, counts moves and integer SIMD too" },
		{ "skx", "PAPI_FP_INS", 0, "should read 2 and 1" },
		{ "skx", "PAPI_FP_OPS", 4 }, /* five weights from four events that overlap */
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		const struct pmu *pmu = pmu_by_name(cases[i].pmu);
		const struct need need = { pmu,
					   DIALECT_LIBPFM4,
					   pmu_counters_free(pmu),
					   1,
					   { preset_find(cases[i].preset)->meaning },
					   true };
		struct solution solution;

		solve_for(&need, NULL, &solution);
		assert_int_equal(solution.kind ? solution.sums[0].count : 0, cases[i].events);
		if (cases[i].proof)
			assert_contains(solution.why_not_exact, cases[i].proof);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_lowest_layer_that_differs_is_at_fault),
		cmocka_unit_test(without_the_module_hardware_and_perf_are_one),
		cmocka_unit_test(cores_that_agree_against_a_firm_document_are_not_odd),
		cmocka_unit_test(a_plain_reading_blames_only_a_core_that_differs_from_the_others),
		cmocka_unit_test(a_missing_cell_is_no_pass),
		cmocka_unit_test(a_library_that_misadds_right_counts_is_mis_mapped),
		cmocka_unit_test(a_definition_is_not_wrong_on_only_some_cores),
		cmocka_unit_test(a_core_is_noisy_from_one_reading_in_6_and_over_4_times_the_others),
		cmocka_unit_test(an_encoding_that_is_not_the_documented_one_is_libpfm4s_fault),
		cmocka_unit_test(the_solver_takes_the_fewest_events_or_proves_there_are_none),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
