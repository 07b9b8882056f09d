// SPDX-License-Identifier: GPL-2.0
/* Measures each formula on the workloads, on every CPU that the program may use. */
#include "count/count.h"
#include "formats/expr/formula.h"
#include "formats/fix.h"
#include "judge/judge.h"
#include "judge/noise.h"
#include "machine/measure.h"

static bool refuse(const struct finding *finding, const struct solution *best, GError **error)
{
	g_autofree char *cpus = cpuset_format(finding->cpus), *cause = finding_cause(finding);
	g_autofree char *right = best->kind == SOLUTION_EXACT ? sum_format_raw(best->sums) : NULL;

	if (finding->verdict == VERDICT_MISCOUNTS)
		return fail(error, "CPU %s miscounts: %s%s", cpus, cause,
			    finding->odd_cpu ? "; keep the program off it with taskset" : "");
	if (finding->verdict == VERDICT_MIS_MAPPED)
		return fail(error, "the formula for %s is wrong: %s%s%s", finding->metric, cause,
			    right ? "; a right one is " : "", right ?: "");
	return fail(error, "%s cannot be proved on CPU %s: %s", finding->metric, cpus, cause);
}

static void add_doubt(struct count *count, const char *doubt)
{
	if (!g_ptr_array_find_with_equal_func(count->doubts, doubt, g_str_equal, NULL))
		g_ptr_array_add(count->doubts, g_strdup(doubt));
}

static bool judge(struct count *count, const struct metric *metric, const GPtrArray *matrices,
		  GError **error)
{
	g_autoptr(GPtrArray) findings = findings_new();
	const struct finding *finding;
	struct solution best = {};

	if (metric->file)
		mapping_solve(count->formulas, metric, &best);
	judge_on_all_cpus(metric, matrices, &best, findings);
	for_each_item(finding, findings) {
		if (!verdict_passes(finding->verdict))
			return refuse(finding, &best, error);
		if (finding->verdict == VERDICT_LIMITED)
			add_doubt(count, finding->reasons->pdata[0]);
	}
	if (metric_is_speculative(metric))
		add_doubt(count,
			  "this CPU counts an instruction again each time that it replays it");
	return true;
}

static bool counts_workload(const GPtrArray *metrics, int w)
{
	int32_t cells[MAX_TERMS][WORKLOAD_COUNT];
	const struct metric *metric;
	struct ratio value;

	for_each_item(metric, metrics) {
		for (unsigned int i = 0; i < metric->term_count; i++)
			documented_cells(metric->pmu, metric->terms[i].event, CERTAINTY_GUESSED,
					 cells[i]);
		if (part_value(metric, metric->parts, cells, w, &value) && !ratio_is_zero(value))
			return true;
	}
	return false;
}

static void list_left_out(struct count *count, const struct machine *machine,
			  const GPtrArray *metrics)
{
	g_ptr_array_add(count->left_out, "x87");
	if (machine->isa & ISA_FP16 && !counts_workload(metrics, WORKLOAD_HP_ADD_512_PLAIN))
		g_ptr_array_add(count->left_out, "FP16");
	if (machine->isa & ISA_BF16 && !counts_workload(metrics, WORKLOAD_BF16_DOT_512_PLAIN))
		g_ptr_array_add(count->left_out, "BF16");
	/* Every server core of Intel's with FP16 has tiles too. */
	if (machine->isa & ISA_FP16 && machine->contexts->identity.vendor == VENDOR_INTEL)
		g_ptr_array_add(count->left_out, "AMX");
	g_ptr_array_add(count->left_out, "the kernel's work");
}

bool count_prove(struct count *count, struct machine *machine, GError **error)
{
	g_autoptr(GPtrArray) metrics = g_ptr_array_new(), matrices = NULL;
	g_autoptr(GArray) requests = requests_new();
	struct matrix *matrix;
	struct metric *metric;

	for (size_t i = 0; i < count->plan_count * PRESET_COUNT; i++) {
		metric = count->plans[i / PRESET_COUNT].metrics[i % PRESET_COUNT];
		if (!metric)
			continue;
		metric->id = metrics->len;
		g_ptr_array_add(metrics, metric);
		requests_add_metric(requests, metric);
	}
	/* The program is counted through perf, so that is what must be right. */
	for (size_t i = 0; i < machine->cpu_count; i++)
		machine->contexts[i].family = 0;
	machine_set_rows(machine, false);
	measure_events(machine, machine->matrices, requests);
	measure_liveness(machine);
	measure_together(machine, machine->matrices, metrics);
	for_each_item(matrix, machine->matrices) {
		matrix->noise.odd = noise_is_odd(matrix, machine->matrices);
		if (matrix->noise.high)
			add_doubt(count, "this CPU now and then counts a few too many");
	}
	matrices = matrices_fold(machine->matrices);
	for_each_item(metric, metrics)
		if (!judge(count, metric, matrices, error))
			return false;
	list_left_out(count, machine, metrics);
	return true;
}
