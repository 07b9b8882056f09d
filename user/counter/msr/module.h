/* SPDX-License-Identifier: GPL-2.0 */
/* What fpmsr.ko says of itself and of each CPU. */
#ifndef FPMSR_COUNTER_MSR_MODULE_H
#define FPMSR_COUNTER_MSR_MODULE_H

#include "counter/msr/foreign.h"
#include "model/obstacle.h"
#include "util/cpuset.h"

#define MODULE_MATCH_ADVICE "install the same release of both, then rmmod fpmsr"

struct module {
	int family; /* 0 if it cannot be used */
	bool loaded;
	char *version;
	struct obstacle obstacle; /* why it cannot be used */
	GHashTable *foreign; /* CPU -> struct foreign, where there is such a counter; may be NULL */
	uint8_t counters[MAX_CPUS];
};

void module_query(struct module *module);
void module_clear(struct module *module);

#endif
