/* SPDX-License-Identifier: GPL-2.0 */
/* Takes over the instructions that reach a PMU: rdmsr, wrmsr, rdpmc and cpuid. */
#ifndef MACHINE_TRAPS_H
#define MACHINE_TRAPS_H

#include <qemu-plugin.h>

#include "pmu.h"

void traps_init(qemu_plugin_id_t id, struct pmu *pmus, unsigned int cpus);
void traps_instrument(struct qemu_plugin_tb *block);

#endif
