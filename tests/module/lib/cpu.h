/* SPDX-License-Identifier: GPL-2.0 */
/* The CPUs and their counters as the tests see them, without the module's help. */
#ifndef CPU_H
#define CPU_H

#include <stdint.h>

#define MAX_COUNTERS 8
#define COUNTER_WIDTH 48

#define SELECTOR_USR (1ULL << 16)
#define SELECTOR_INT (1ULL << 20)
#define SELECTOR_EN (1ULL << 22)
#define SELECTOR_MERGE 0xf004000ffULL

bool cpu_is_amd(void);
int cpu_count(void);
unsigned int counter_count(void);
void pin_to(int cpu);

/* These need /dev/cpu/N/msr, and do not sleep when the caller is on that CPU. */
uint64_t read_selector(int cpu, unsigned int counter);
void write_selector(int cpu, unsigned int counter, uint64_t value);
void write_counter(int cpu, unsigned int counter, uint64_t value);

/* The enabled counters whose selector is not one that perf would write. */
unsigned int counters_not_perfs(int cpu);

#endif
