/* SPDX-License-Identifier: GPL-2.0 */
/* What fpmsr.ko says of itself and of each CPU. */
#ifndef FPMSR_COUNTER_MSR_MODULE_H
#define FPMSR_COUNTER_MSR_MODULE_H

#include "util/cpuset.h"

struct module {
	int family; /* 0 if it cannot be used */
	bool loaded;
	char *version;
	char *trouble; /* why it cannot be used, with the remedy */
	struct cpuset foreign; /* where another tool has programmed a counter directly */
	uint8_t counters[MAX_CPUS];
};

void module_query(struct module *module);
void module_clear(struct module *module);

#endif
