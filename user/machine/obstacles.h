/* SPDX-License-Identifier: GPL-2.0 */
/* What stands between this machine and a full check, and what to do about it. */
#ifndef FPMSR_MACHINE_OBSTACLES_H
#define FPMSR_MACHINE_OBSTACLES_H

#include "machine/machine.h"
#include "model/tool.h"

/* An array that owns its obstacles. PAPI must have been started. This counts for a moment. */
GPtrArray *obstacles_find(struct machine *machine);
void obstacles_add_tool(GPtrArray *obstacles, const struct tool *tool);

/* Whether libpfm4 finds no PMU here, or may have been made to find another; and if so, why. */
bool libpfm_obstacle(const struct machine *machine, struct obstacle *obstacle);
/* Whether the PAPI that was started does not count; and if so, why. */
bool papi_obstacle(const struct machine *machine, struct obstacle *obstacle);
/* Whether perf_event_paranoid lets only root count. */
bool paranoid_stops_users(void);

#endif
