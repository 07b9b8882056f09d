/* SPDX-License-Identifier: GPL-2.0 */
/* What may set one host's run apart from another's. */
#ifndef FPMSR_MACHINE_HOST_H
#define FPMSR_MACHINE_HOST_H

#include "counter/papi/libpapi.h"
#include "machine/machine.h"
#include "util/json.h"

/* @papi may be NULL. */
json_t *host_describe(const struct machine *machine, const struct papi_facts *papi);

#endif
