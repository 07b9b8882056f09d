// SPDX-License-Identifier: GPL-2.0
/* Counts the FLOPs and instructions of a fused and an unfused a * b - c. */
#include "judge/solution.h"
#include "machine/measure.h"
#include "numerics/retired.h"

/* Each iteration of a workload also retires a decrement and a branch. */
#define LOOP_INSTRUCTIONS (2 * CELL_SCALE / INSTRUCTIONS_PER_ITERATION)

static const int fused_workloads[] = { WORKLOAD_DP_FMA_SCALAR_PLAIN, -1 };
static const int unfused_workloads[] = { WORKLOAD_DP_MUL_SCALAR_PLAIN, WORKLOAD_DP_SUB_SCALAR_PLAIN,
					 -1 };

/* The events that count scalar DP FLOPs, with or without SP's. */
static bool find_flops(const struct pmu *pmu, struct sum *sum)
{
	struct need need = { pmu, .counters = pmu->counters, .part_count = 1,
			     .meanings = { preset_find("PAPI_DP_OPS")->meaning } };
	struct solution solution = {};

	for (need.dialect = 0; need.dialect < DIALECT_COUNT && !solution.kind; need.dialect++)
		solve_for(&need, NULL, &solution);
	*sum = solution.sums[0];
	return solution.kind;
}

static bool add_up(const struct matrix *matrix, const struct sum *flops, const int *parts,
		   struct retired *retired)
{
	int32_t flop_cells[MAX_TERMS][WORKLOAD_COUNT], cells[WORKLOAD_COUNT];

	*retired = (struct retired){ .instructions_known = true };
	for (unsigned int i = 0; i < flops->count; i++)
		matrix_lowest_cells(matrix, flops->addends[i].event, flop_cells[i]);
	matrix_lowest_cells(matrix, INSTRUCTIONS_EVENT, cells);
	for (const int *w = parts; *w >= 0; w++) {
		struct ratio value;

		if (!sum_value(flops, flop_cells, *w, &value))
			return false;
		retired->flops += ratio_real(value) / CELL_SCALE;
		if (cells[*w] > LOOP_INSTRUCTIONS)
			retired->instructions += cell_real(cells[*w] - LOOP_INSTRUCTIONS);
		else
			retired->instructions_known = false;
	}
	return retired->flops;
}

static bool count(const struct machine *machine, struct retired *fused, struct retired *unfused)
{
	struct matrix *matrix = machine->matrices->pdata[0];
	g_autoptr(GArray) requests = requests_new();
	struct sum flops;

	if (!(machine->isa & ISA_FMA) || !find_flops(matrix->pmu, &flops))
		return false;
	for (unsigned int i = 0; i < flops.count; i++)
		requests_add(requests, matrix->pmu, flops.addends[i].event);
	requests_add(requests, matrix->pmu, INSTRUCTIONS_EVENT);
	matrix->rows.has[fused_workloads[0]] = true;
	for (const int *w = unfused_workloads; *w >= 0; w++)
		matrix->rows.has[*w] = true;
	measure_events(machine, machine->matrices, requests);
	return add_up(matrix, &flops, fused_workloads, fused) &&
	       add_up(matrix, &flops, unfused_workloads, unfused);
}

bool retired_contraction(int cpu, struct retired *fused, struct retired *unfused)
{
	struct cpuset only = {};
	struct machine machine;
	bool counted;

	cpuset_add(&only, cpu);
	machine_probe(&machine, &only);
	counted = count(&machine, fused, unfused);
	machine_clear(&machine);
	return counted;
}
