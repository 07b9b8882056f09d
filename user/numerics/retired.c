// SPDX-License-Identifier: GPL-2.0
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
	struct metric metric = { .pmu = pmu, .part_count = 1 };
	struct remedy remedy = { 0 };

	metric.parts[0].meaning = preset_find("PAPI_DP_OPS")->meaning;
	for (metric.dialect = 0; metric.dialect < DIALECT_COUNT && !remedy.kind; metric.dialect++) {
		remedy_find(&metric, NULL, NULL, &remedy);
		g_free(remedy.why_not_exact);
	}
	*sum = remedy.sums[0];
	return remedy.kind;
}

static bool add_up(const struct reading *reading, const struct sum *flops, const int *parts,
		   struct retired *retired)
{
	int32_t cells[WORKLOAD_COUNT];

	*retired = (struct retired){ .instructions_known = true };
	for (const int *w = parts; *w >= 0; w++) {
		for (unsigned int i = 0; i < flops->count; i++) {
			reading_lowest_cells(reading, flops->addends[i].event, cells);
			if (cells[*w] == CELL_MISSING)
				return false;
			retired->flops += ratio_real(flops->addends[i].weight) *
					  cell_real(cells[*w]);
		}
		reading_lowest_cells(reading, INSTRUCTIONS_EVENT, cells);
		if (cells[*w] > LOOP_INSTRUCTIONS)
			retired->instructions += cell_real(cells[*w] - LOOP_INSTRUCTIONS);
		else
			retired->instructions_known = false;
	}
	return retired->flops;
}

static bool count(const struct machine *machine, struct retired *fused, struct retired *unfused)
{
	struct reading *reading = machine->readings->pdata[0];
	g_autoptr(GArray) wishes = wishes_new();
	struct sum flops;

	if (!(machine->isa & ISA_FMA) || !find_flops(reading->pmu, &flops))
		return false;
	for (unsigned int i = 0; i < flops.count; i++)
		wishes_add(wishes, reading->pmu, flops.addends[i].event);
	wishes_add(wishes, reading->pmu, INSTRUCTIONS_EVENT);
	reading->rows.has[fused_workloads[0]] = true;
	for (const int *w = unfused_workloads; *w >= 0; w++)
		reading->rows.has[*w] = true;
	measure_events(machine, machine->readings, wishes);
	return add_up(reading, &flops, fused_workloads, fused) &&
	       add_up(reading, &flops, unfused_workloads, unfused);
}

bool retired_contraction(int cpu, struct retired *fused, struct retired *unfused)
{
	struct cpuset only = { 0 };
	struct machine machine;
	bool counted;

	cpuset_add(&only, cpu);
	machine_probe(&machine, &only);
	counted = count(&machine, fused, unfused);
	machine_clear(&machine);
	return counted;
}
