/* SPDX-License-Identifier: GPL-2.0 */
/* What may set one host's run apart from another's. */
#ifndef FPMSR_MACHINE_HOST_H
#define FPMSR_MACHINE_HOST_H

#include "machine/machine.h"
#include "util/json.h"

json_t *host_describe(const struct machine *machine);

#endif
