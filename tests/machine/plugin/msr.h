/* SPDX-License-Identifier: GPL-2.0 */
/* The PMU's registers, by their addresses. */
#ifndef MACHINE_MSR_H
#define MACHINE_MSR_H

#include "pmu.h"

bool msr_belongs_to_pmu(const struct pmu *pmu, uint32_t address);
uint64_t msr_read(struct pmu *pmu, uint32_t address);
void msr_write(struct pmu *pmu, uint32_t address, uint64_t value);

/* False if rdpmc has no such counter. */
bool msr_of_rdpmc_index(const struct pmu *pmu, uint32_t index, uint32_t *address);

#endif
