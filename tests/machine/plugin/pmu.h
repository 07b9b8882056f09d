/* SPDX-License-Identifier: GPL-2.0 */
/* One CPU's counters. They do not run: they catch up with the tallies when someone looks. */
#ifndef MACHINE_PMU_H
#define MACHINE_PMU_H

#include <stdint.h>

#include "cores.h"

#define MAX_COUNTERS 8
#define MAX_FIXED_COUNTERS 4
#define COUNTER_BITS 48
#define COUNTER_MASK (BIT(COUNTER_BITS) - 1)
#define GLOBAL_FIXED_SHIFT 32

#define SELECTOR_USR BIT(16)
#define SELECTOR_OS BIT(17)
#define SELECTOR_INT BIT(20)
#define SELECTOR_EN BIT(22)

/* Translated code adds to these. */
struct tallies {
	uint64_t user_instructions;
	uint64_t kernel_instructions;
	uint64_t work[WORK_KINDS];
};

struct counter {
	uint64_t selector;
	uint64_t value;
	/* Thousandths of a count that a fault has left over. */
	unsigned int fraction;
};

enum unpaired {
	PERF_PAIRS,
	UNPAIRED_ZERO,
	UNPAIRED_CLIP
};

/* The faults that a CPU has; docs/contributing.md describes them. */
struct faults {
	bool dead, high, swap, perf_only, zero, wrap;
	enum unpaired unpaired;
	unsigned int errata_one_in;
	unsigned int replay_percent;
	bool hypervisor;
	unsigned int host_counters; /* 0 if there are enough */
	bool foreign, foreign_overwritten;
	unsigned int foreign_counter;
	bool msr_fault;
	/* If not 0, only the access that counts this down to 0 faults. */
	unsigned int msr_fault_countdown;
};

enum avx512 {
	AVX512_NONE,
	AVX512_BASE,
	AVX512_BF16,
	AVX512_FP16
};

struct pmu {
	const struct core *core;
	enum avx512 avx512; /* each level has those before it */
	const struct tallies *tallies;
	struct tallies settled;
	struct counter counters[MAX_COUNTERS];
	uint64_t fixed[MAX_FIXED_COUNTERS];
	uint64_t fixed_control;
	uint64_t global_control;
	uint64_t tsx_force_abort;
	struct faults faults;
	uint64_t random_state;
};

/* Call this before reading a counter, and before changing anything that decides what counts. */
void pmu_settle(struct pmu *pmu);

uint64_t pmu_read_counter(const struct pmu *pmu, unsigned int n);
void pmu_write_counter(struct pmu *pmu, unsigned int n, uint64_t value);
void pmu_write_selector(struct pmu *pmu, unsigned int n, uint64_t selector);
bool pmu_holds_merge(const struct pmu *pmu, unsigned int n);

#endif
