// SPDX-License-Identifier: GPL-2.0
/* The core counters of AMD and Hygon CPUs. */
#include <linux/bitfield.h>
#include <asm/cpu.h>
#include <asm/cpufeature.h>

#include "compat.h"
#include "vendor.h"

#define LEAF_PERFMON 0x80000022
#define PERFMON_EAX_V2 BIT(0)
#define PERFMON_EBX_COUNTERS GENMASK(3, 0)

#define COUNTER_WIDTH 48

#define FAMILY_BULLDOZER 0x15
#define FAMILY_ZEN 0x17

#define EVENT_RETIRED_FLOPS 0x003
#define EVENT_NORTHBRIDGE_BITS 0x0e0
#define EVENT_MERGE 0xfff

static void amd_describe(struct fpmsr_pmu *pmu)
{
	pmu->width = COUNTER_WIDTH;

	if (!boot_cpu_has(X86_FEATURE_PERFCTR_CORE)) {
		pmu->counters = AMD64_NUM_COUNTERS;
		pmu->first_selector_msr = MSR_K7_EVNTSEL0;
		pmu->selector_stride = 1;
		return;
	}

	pmu->counters = AMD64_NUM_COUNTERS_CORE;
	pmu->first_selector_msr = MSR_F15H_PERF_CTL;
	pmu->selector_stride = 2;
	if (boot_cpu_data.extended_cpuid_level >= LEAF_PERFMON &&
	    (cpuid_eax(LEAF_PERFMON) & PERFMON_EAX_V2))
		pmu->counters = FIELD_GET(PERFMON_EBX_COUNTERS, cpuid_ebx(LEAF_PERFMON));
}

static int amd_check_code(u16 code, struct netlink_ext_ack *extack)
{
	if (code >= EVENT_MERGE) {
		NL_SET_ERR_MSG(extack, "event codes end at 0xffe; the module adds Merge itself");
		return -EINVAL;
	}

	/* perf shares these out among the cores of a node, and would not know of ours. */
	if (boot_cpu_data.x86 < FAMILY_BULLDOZER &&
	    (code & EVENT_NORTHBRIDGE_BITS) == EVENT_NORTHBRIDGE_BITS) {
		NL_SET_ERR_MSG(extack, "northbridge events use counters that other cores share");
		return -EINVAL;
	}

	return 0;
}

/* Asks the CPU: perf pairs by what the kernel made of it at boot, and may be wrong. */
static bool amd_needs_merge(u16 code)
{
	return code == EVENT_RETIRED_FLOPS && x86_family(cpuid_eax(1)) >= FAMILY_ZEN;
}

/* The upper halves of perf's own pairs. */
static u32 amd_perf_without_int(const struct fpmsr_pmu *pmu, const u64 *selectors)
{
	unsigned int odd;
	u32 merged = 0;

	for (odd = 1; odd < pmu->counters; odd += 2) {
		if (selectors[odd] == FPMSR_MERGE_SELECTOR &&
		    (selectors[odd - 1] & ARCH_PERFMON_EVENTSEL_INT))
			merged |= BIT(odd);
	}

	return merged;
}

const struct fpmsr_vendor_ops fpmsr_amd_ops = {
	.id = FPMSR_VENDOR_AMD,
	.describe = amd_describe,
	.check_code = amd_check_code,
	.needs_merge = amd_needs_merge,
	.perf_without_int = amd_perf_without_int,
};
