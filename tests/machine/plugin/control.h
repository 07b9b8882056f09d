/* SPDX-License-Identifier: GPL-2.0 */
/* The guest's commands: fault and pmu-state. */
#ifndef MACHINE_CONTROL_H
#define MACHINE_CONTROL_H

#include "pmu.h"

/* @address is that of a struct request, in the address space of the calling CPU. */
void control_serve(struct pmu *pmus, unsigned int cpus, uint64_t address);

#endif
