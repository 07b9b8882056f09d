/* SPDX-License-Identifier: GPL-2.0 */
/* The PMU of each kind of core. */
#ifndef MACHINE_CORES_H
#define MACHINE_CORES_H

#include "events.h"

enum vendor {
	VENDOR_AMD,
	VENDOR_INTEL
};

struct core {
	const char *name;
	enum vendor vendor;
	/* Intel's architectural version; on AMD, 2 stands for PerfMonV2. */
	unsigned int version;
	unsigned int counters;
	unsigned int fixed_counters;
	/* EAX of CPUID leaf 0x1a, on a hybrid part. */
	unsigned int hybrid_id;
	weight_fn *weight;
	/* TSX uses counter 3, unless the TSX_FORCE_ABORT MSR takes it back. */
	bool tsx_erratum;
	/* FP events count uops as they are issued, so a replay counts again. */
	bool speculative;
};

const struct core *core_named(const char *name);

static inline bool core_has_global_control(const struct core *core)
{
	return core->version >= 2;
}

#endif
