// SPDX-License-Identifier: GPL-2.0
#include "leaves.h"
#include "pmu.h"

#define LEAF_HYPERVISOR 0x40000000

#define AMD_LEAF_FEATURES 0x80000001
#define AMD_ECX_CORE_COUNTERS BIT(23)
#define AMD_LEAF_PERFMON 0x80000022
#define AMD_EAX_PERFMON_V2 BIT(0)

#define INTEL_LEAF_FEATURES 0x1
#define INTEL_ECX_CAPABILITIES_MSR BIT(15)
#define INTEL_LEAF_MORE_FEATURES 0x7
#define INTEL_EDX_TSX_FORCE_ABORT BIT(13)
#define INTEL_EDX_HYBRID BIT(15)
#define INTEL_EAX_PERFMON_EXTENDED BIT(8)
#define INTEL_LEAF_PERFMON 0xa
#define INTEL_EDX_NO_ANY_THREAD BIT(15)
#define INTEL_LEAF_CORE_TYPE 0x1a
#define INTEL_LEAF_PERFMON_EXTENDED 0x23

static void advertise_amd(const struct core *core, uint32_t number, struct leaf *leaf)
{
	if (number == AMD_LEAF_FEATURES)
		leaf->ecx |= AMD_ECX_CORE_COUNTERS;
	if (number == AMD_LEAF_PERFMON && core_has_global_control(core))
		*leaf = (struct leaf){ .eax = AMD_EAX_PERFMON_V2, .ebx = core->counters };
}

static struct leaf intel_perfmon(const struct core *core)
{
	/* A hybrid part shows what all its cores have. */
	unsigned int fixed = core->hybrid_id ? 3 : core->fixed_counters;
	unsigned int events = fixed > 3 ? 8 : 7;
	struct leaf leaf = {
		.eax = core->version | core->counters << 8 | COUNTER_BITS << 16 | events << 24,
		.edx = fixed | COUNTER_BITS << 5,
	};

	if (core->version >= 5) {
		leaf.ecx = BIT(fixed) - 1;
		leaf.edx |= INTEL_EDX_NO_ANY_THREAD;
	}
	return leaf;
}

static void advertise_hybrid(const struct core *core, uint32_t number, uint32_t subleaf,
			     struct leaf *leaf)
{
	if (number == INTEL_LEAF_MORE_FEATURES && subleaf == 0) {
		leaf->eax |= !leaf->eax; /* the highest subleaf */
		leaf->edx |= INTEL_EDX_HYBRID;
	} else if (number == INTEL_LEAF_MORE_FEATURES && subleaf == 1) {
		leaf->eax |= INTEL_EAX_PERFMON_EXTENDED;
	} else if (number == INTEL_LEAF_CORE_TYPE) {
		*leaf = (struct leaf){ .eax = core->hybrid_id };
	} else if (number == INTEL_LEAF_PERFMON_EXTENDED && subleaf == 0) {
		*leaf = (struct leaf){ .eax = BIT(0) | BIT(1) }; /* the valid subleaves */
	} else if (number == INTEL_LEAF_PERFMON_EXTENDED && subleaf == 1) {
		*leaf = (struct leaf){ .eax = BIT(core->counters) - 1,
				       .ebx = BIT(core->fixed_counters) - 1 };
	}
}

void leaf_advertise_pmu(const struct core *core, uint32_t number, uint32_t subleaf,
			struct leaf *leaf)
{
	if (!core->counters)
		return;
	if (core->vendor == VENDOR_AMD)
		advertise_amd(core, number, leaf);
	else if (number == INTEL_LEAF_FEATURES)
		leaf->ecx |= INTEL_ECX_CAPABILITIES_MSR;
	else if (number == INTEL_LEAF_PERFMON)
		*leaf = intel_perfmon(core);
	else if (core->tsx_erratum && number == INTEL_LEAF_MORE_FEATURES && subleaf == 0)
		leaf->edx |= INTEL_EDX_TSX_FORCE_ABORT;
	else if (core->hybrid_id)
		advertise_hybrid(core, number, subleaf, leaf);
}

void leaf_advertise_kvm(uint32_t number, struct leaf *leaf)
{
	/* "KVMKVMKVM" */
	if (number == LEAF_HYPERVISOR)
		*leaf = (struct leaf){ leaf->eax, 0x4b4d564b, 0x564b4d56, 0x4d };
}
