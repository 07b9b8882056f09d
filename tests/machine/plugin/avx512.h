/* SPDX-License-Identifier: GPL-2.0 */
/* AVX-512, FP16 and BF16, which TCG cannot run: their instructions are counted and skipped. */
#ifndef MACHINE_AVX512_H
#define MACHINE_AVX512_H

#include <qemu-plugin.h>

#include "leaves.h"
#include "pmu.h"

void avx512_init(const struct pmu *pmus);
void avx512_instrument(struct qemu_plugin_tb *block);
/* Adds the feature bits to a leaf, if the code that runs now is to see them. */
void avx512_advertise(const struct pmu *pmu, uint32_t number, uint32_t subleaf, struct leaf *leaf);

#endif
