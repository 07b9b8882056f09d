/* SPDX-License-Identifier: GPL-2.0 */
/* The CPUID leaves that describe a PMU, which TCG leaves empty. */
#ifndef MACHINE_LEAVES_H
#define MACHINE_LEAVES_H

#include <stdint.h>

#include "cores.h"

struct leaf {
	uint32_t eax, ebx, ecx, edx;
};

void leaf_advertise_pmu(const struct core *core, uint32_t number, uint32_t subleaf,
			struct leaf *leaf);

void leaf_advertise_kvm(uint32_t number, struct leaf *leaf);

#endif
