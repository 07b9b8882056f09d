// SPDX-License-Identifier: GPL-2.0
#include "check/check.h"
#include "matmul/count.h"
#include "matmul/print.h"

static const char *const preset_names[] = { "PAPI_SP_OPS", "PAPI_DP_OPS" };

struct matmul {
	struct check *check;
	int context;
	const struct metric *metrics[ARRAY_SIZE(preset_names)];
};

static const struct metric *find_preset(const struct check *check, const struct pmu *pmu,
					const char *name)
{
	const struct metric *metric;

	if (check->papi_mapping)
		for_each_item(metric, check->papi_mapping->metrics)
			if (metric->pmu == pmu && same_name(metric->name, name) &&
			    metric_has_formula(metric))
				return metric;
	return NULL;
}

static size_t index_of(struct product_counts *counts, uint64_t id)
{
	size_t i = 0;

	while (i < counts->count && counts->ids[i] != id)
		i++;
	counts->ids[i] = id;
	counts->count = MAX(counts->count, i + 1);
	return i;
}

/* @metric's value in one run; this also enters the ids that it needs in @counts. */
static int64_t value_of(const struct matmul *matmul, const struct metric *metric,
			struct product_counts *counts, int run)
{
	struct ratio value = whole(0);

	if (counts->backend == BACKEND_PAPI)
		return counts->totals[index_of(counts, papi_preset_code(matmul->check->papi.facts,
									metric->name))][run];
	for (unsigned int i = 0; i < metric->term_count; i++) {
		const size_t at = index_of(counts, event_config(metric->terms[i].event));

		value = ratio_add(value, ratio_mul(metric->parts[0].weights[i],
						   whole(counts->totals[at][run])));
	}
	return ratio_valid(value) ? value.num / ratio_den(value) : INT64_MAX;
}

static void add_rows(const struct matmul *matmul, size_t preset, enum backend backend,
		     struct product_counts *counts)
{
	static const char *const names[] = { "zero", "sp", "dp" };
	const int64_t order = counts->order;
	int run = 0;

	for (size_t phase = 0; phase < ARRAY_SIZE(names); phase++) {
		const int runs = phase ? PRODUCT_RUNS : ZERO_RUNS;
		struct matmul_row row = {
			.metric = preset_names[preset],
			.backend = backend,
			.workload = names[phase],
			.expected = phase == preset + 1 ? 2 * order * order * order : 0,
			.high = INT64_MIN,
			.low = INT64_MAX,
		};

		for (int i = 0; i < runs; i++) {
			const int64_t value = value_of(matmul, matmul->metrics[preset], counts,
						       run++);

			row.high = MAX(row.high, value);
			row.low = MIN(row.low, value);
			row.average += (double)value;
		}
		row.average /= runs;
		g_array_append_val(matmul->check->result->matmul, row);
	}
}

static bool is_counted(const struct matmul *matmul, size_t preset, enum backend backend)
{
	return matmul->metrics[preset] &&
	       (backend != BACKEND_PAPI ||
		papi_preset_code(matmul->check->papi.facts, preset_names[preset]));
}

static bool count_backend(const struct matmul *matmul, enum backend backend)
{
	struct check *check = matmul->check;
	g_autofree struct product_counts *counts = g_new(struct product_counts, 1);

	*counts = (struct product_counts){ &check->machine.contexts[matmul->context], backend,
					   check->machine.isa, check->options->matmul };
	for (size_t i = 0; i < ARRAY_SIZE(preset_names); i++)
		if (is_counted(matmul, i, backend))
			value_of(matmul, matmul->metrics[i], counts, 0);
	if (backend != BACKEND_PAPI)
		products_count(counts);
	else if (!papi_process_call(&check->papi, products_count, counts, sizeof(*counts)))
		counts->obstacle = check->papi.facts->obstacle;
	if (!counts->complete) {
		g_autofree char *why = obstacle_format(&counts->obstacle);

		result_note(check->result, "the matrix products were not counted through %s: %s",
			    backend_name(backend), why);
		return false;
	}
	for (size_t i = 0; i < ARRAY_SIZE(preset_names); i++)
		if (is_counted(matmul, i, backend))
			add_rows(matmul, i, backend, counts);
	return true;
}

bool check_matmul(struct check *check)
{
	struct matmul matmul = { check, machine_pick_cpu(&check->machine, NULL, NULL) };
	const struct cpu_context *context = &check->machine.contexts[MAX(matmul.context, 0)];
	bool complete = true;

	check->result->matmul = g_array_new(false, false, sizeof(struct matmul_row));
	check->result->matmul_cpu = context->cpu;
	for (size_t i = 0; i < ARRAY_SIZE(preset_names); i++)
		matmul.metrics[i] = find_preset(check, context->pmu, preset_names[i]);
	if (matmul.context < 0 || (!matmul.metrics[0] && !matmul.metrics[1])) {
		result_note(
			check->result,
			"the matrix products need PAPI_SP_OPS or PAPI_DP_OPS, and a CPU that counts; --mapping can supply a table");
		return false;
	}
	for (enum backend backend = 0; backend < BACKEND_COUNT; backend++)
		if (check->result->backends & BIT(backend))
			complete &= count_backend(&matmul, backend);
	cpuset_confine(&check->options->cpus);
	return complete;
}
