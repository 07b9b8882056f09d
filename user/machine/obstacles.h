/* SPDX-License-Identifier: GPL-2.0 */
/* What stands between this machine and a full check, and what to do about it. */
#ifndef FPMSR_MACHINE_OBSTACLES_H
#define FPMSR_MACHINE_OBSTACLES_H

#include "machine/machine.h"

/* An array that owns its obstacles. PAPI must have been started. This counts for a moment. */
GPtrArray *obstacles_find(struct machine *machine);

/* Whether libpfm4 finds no PMU here, or may have been made to find another; and if so, why. */
bool libpfm_obstacle(struct obstacle *obstacle);
/* How to get a PAPI that does not count to do so, or NULL. The caller frees it. */
char *papi_advice(const struct papi_facts *papi);

#endif
