/* SPDX-License-Identifier: GPL-2.0 */
/* Makes translated code tally what it retires, without a callback on the hot path. */
#ifndef MACHINE_TALLY_H
#define MACHINE_TALLY_H

#include <qemu-plugin.h>

#include "pmu.h"

#define KERNEL_START 0xffff800000000000

void tally_init(void);
void tally_instrument(struct qemu_plugin_tb *block);

/* For an instruction that the plugin runs in QEMU's place. */
void tally_add(unsigned int cpu, unsigned int work_index);
const struct tallies *tally_of(unsigned int cpu);

/* Whether the CPU runs a loadable module's code, or a short helper that such code called. */
bool tally_is_in_module(unsigned int cpu);

#endif
