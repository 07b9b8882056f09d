/* SPDX-License-Identifier: GPL-2.0 */
/* CPUs that no table knows: a real core's events, under other codes and umask bits. */
#ifndef MACHINE_INVENTED_H
#define MACHINE_INVENTED_H

#include <stdint.h>

#include "events.h"

#define UMASK_BITS 8

struct invention {
	unsigned int arithmetic_code;
	/* Counts every SSE and AVX instruction: it responds to FP work but measures none. */
	unsigned int decoy_code;
	unsigned int decoy_umask;
	/* Where each umask bit of Zen 1's event 0x03 or Skylake's 0xc7 has gone. */
	unsigned int position[UMASK_BITS];
};

/* Make the CPU that the weight functions describe from now on. */
const struct invention *invent(uint64_t seed);

weight_fn invented_amd_weight, invented_intel_weight;

#endif
