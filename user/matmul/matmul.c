// SPDX-License-Identifier: GPL-2.0
/* Counts the matrix products through each backend, and sums up the runs. */
#include "judge/solution.h"
#include "matmul/count.h"
#include "matmul/matmul.h"

struct matmul {
	struct machine *machine;
	struct result *result;
	const struct cpu_context *context;
	const struct metric
		*metrics[FLOP_PRESETS]; /* PAPI's or the solver's; NULL where there is none */
	GPtrArray *solved; /* it owns the solver's */
};

static const struct metric *find_preset(const struct matmul *matmul, const GPtrArray *metrics,
					const struct preset *preset)
{
	const struct mapping *table = matmul->machine->papi_table;
	const struct metric *metric;

	for_each_item(metric, metrics)
		if (table && metric->file == &table->file && metric->pmu == matmul->context->pmu &&
		    preset_find(metric->name) == preset && metric_has_formula(metric))
			return metric;
	return NULL;
}

/* Each precision's count by PAPI's formula. Without one, the solver's, or else the total. */
static bool choose_metrics(struct matmul *matmul, const GPtrArray *metrics)
{
	const struct target *target = scope_target(&matmul->machine->scope, matmul->context->pmu);
	const bool papi_has_one = find_preset(matmul, metrics, &presets[PRESET_SP_OPS]) ||
				  find_preset(matmul, metrics, &presets[PRESET_DP_OPS]);
	bool any = false;

	for (size_t i = FLOP_PRESETS; i-- && (i != PRESET_FP_OPS || !any);) {
		struct metric *solved;

		matmul->metrics[i] = find_preset(matmul, metrics, &presets[i]);
		solved = matmul->metrics[i] || papi_has_one ?
				 NULL :
				 solve_raw(target->pmu, target->free_counters, &presets[i]);
		if (solved) {
			g_ptr_array_add(matmul->solved, solved);
			matmul->metrics[i] = solved;
		}
		any |= !!matmul->metrics[i];
	}
	return any;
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
	int64_t totals[MAX_TERMS];
	struct ratio value;

	if (counts->backend == BACKEND_PAPI)
		return counts->totals[index_of(counts, papi_preset_code(matmul->machine->papi.facts,
									metric->name))][run];
	for (unsigned int i = 0; i < metric->term_count; i++)
		totals[i] =
			counts->totals[index_of(counts, event_config(metric->terms[i].event))][run];
	value = weighted_sum(metric->parts[0].weights, totals, metric->term_count);
	return ratio_valid(value) ? value.num / ratio_den(value) : INT64_MAX;
}

static void add_rows(const struct matmul *matmul, size_t preset, enum backend backend,
		     struct product_counts *counts)
{
	static const char *const names[] = { "zero", "sp", "dp" };
	static const unsigned int precisions[] = { 0, PRECISION_SP, PRECISION_DP };
	const int64_t order = counts->order;
	int run = 0;

	for (size_t phase = 0; phase < ARRAY_SIZE(names); phase++) {
		const int runs = phase ? PRODUCT_RUNS : ZERO_RUNS;
		struct matmul_row row = {
			.metric = matmul->metrics[preset]->file ?
					  presets[preset].name :
					  preset_short_name(&presets[preset]),
			.backend = backend,
			.workload = names[phase],
			.expected = presets[preset].meaning.counted.precisions & precisions[phase] ?
					    2 * order * order * order :
					    0,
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
		g_array_append_val(matmul->result->matmul, row);
	}
}

static bool is_counted(const struct matmul *matmul, size_t preset, enum backend backend)
{
	return matmul->metrics[preset] &&
	       (backend != BACKEND_PAPI ||
		(matmul->metrics[preset]->file && matmul->machine->papi.facts->counts &&
		 papi_preset_code(matmul->machine->papi.facts, presets[preset].name)));
}

static bool count_backend(const struct matmul *matmul, enum backend backend)
{
	struct machine *machine = matmul->machine;
	g_autofree struct product_counts *counts = g_new(struct product_counts, 1);

	*counts = (struct product_counts){ matmul->context, backend, machine->isa,
					   matmul->result->matmul_order };
	for (size_t i = 0; i < FLOP_PRESETS; i++)
		if (is_counted(matmul, i, backend))
			value_of(matmul, matmul->metrics[i], counts, 0);
	if (!counts->count)
		return true;
	if (backend != BACKEND_PAPI)
		products_count(counts);
	else if (!papi_process_call(&machine->papi, products_count, counts, sizeof(*counts)))
		counts->obstacle = machine->papi.facts->obstacle;
	if (!counts->complete) {
		g_autofree char *why = obstacle_format(&counts->obstacle);

		result_note(matmul->result, "the matrix products were not counted through %s: %s",
			    backend_name(backend), why);
		return false;
	}
	for (size_t i = 0; i < FLOP_PRESETS; i++)
		if (is_counted(matmul, i, backend))
			add_rows(matmul, i, backend, counts);
	return true;
}

bool matmul_count(struct machine *machine, const GPtrArray *metrics, unsigned int order,
		  struct result *result)
{
	const int picked = machine_pick_cpu(machine, NULL, NULL);
	g_autoptr(GPtrArray) solved = g_ptr_array_new_with_free_func((GDestroyNotify)metric_free);
	struct matmul matmul = { machine, result, &machine->contexts[MAX(picked, 0)],
				 .solved = solved };
	struct cpuset allowed;
	bool complete = true;

	result->matmul = g_array_new(false, false, sizeof(struct matmul_row));
	result->matmul_order = order;
	result->matmul_cpu = matmul.context->cpu;
	if (picked < 0 || !choose_metrics(&matmul, metrics)) {
		result_note(result, "the matrix products need a CPU that can count FLOPs");
		return false;
	}
	cpuset_allowed(&allowed);
	for (enum backend backend = 0; backend < BACKEND_COUNT; backend++)
		if (backend == BACKEND_PAPI || result->backends & BIT(backend))
			complete &= count_backend(&matmul, backend);
	cpuset_confine(&allowed);
	return complete;
}
