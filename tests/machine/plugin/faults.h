/* SPDX-License-Identifier: GPL-2.0 */
/* Switching faults on and off. */
#ifndef MACHINE_FAULTS_H
#define MACHINE_FAULTS_H

#include "pmu.h"

#define FOREIGN_SELECTOR (SELECTOR_EN | SELECTOR_USR | 0xc0)

/* Replace all faults with those in @names. Returns the first bad name, and then changes nothing. */
const char *faults_replace(struct pmu *pmus, unsigned int cpus, char *const *names);

/* Whether the module's next access to one of the PMU's MSRs raises #GP. */
bool faults_refuse_msr_access(struct faults *faults);

#endif
