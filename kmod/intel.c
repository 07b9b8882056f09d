// SPDX-License-Identifier: GPL-2.0
/* The general counters of Intel CPUs. */
#include <linux/bitfield.h>
#include <linux/bitops.h>

#include "compat.h"
#include "vendor.h"

#define LEAF_FEATURES 0x07
#define FEATURES_0_EDX_HYBRID BIT(15)
#define FEATURES_1_EAX_PERFMON_EXT BIT(8)

#define LEAF_PERFMON 0x0a
#define PERFMON_EAX_VERSION GENMASK(7, 0)
#define PERFMON_EAX_COUNTERS GENMASK(15, 8)
#define PERFMON_EAX_WIDTH GENMASK(23, 16)

#define LEAF_CORE_TYPE 0x1a
#define CORE_TYPE_EAX_KIND GENMASK(31, 24)
#define KIND_P_CORE 0x40
#define P_CORE_COUNTERS 8

#define LEAF_PERFMON_EXT 0x23
#define PERFMON_EXT_0_EAX_HAS_COUNTERS BIT(1)

#define V6_FIRST_SELECTOR_MSR 0x1901
#define V6_SELECTOR_STRIDE 4
#define V6_SELECTOR_TO_CFG_C 2

#define EVENT_FIRST_CORRUPTING 0xd0
#define EVENT_LAST_CORRUPTING 0xd3

/* EAX of a CPUID leaf, or 0 where the CPU lacks the leaf. */
static u32 leaf_eax(int leaf, u32 subleaf)
{
	u32 eax, ebx, ecx, edx;

	if (boot_cpu_data.cpuid_level < leaf)
		return 0;

	cpuid_count(leaf, subleaf, &eax, &ebx, &ecx, &edx);
	return eax;
}

/* On a hybrid part, leaf 0xa gives only the counters that all kinds of core have. */
static unsigned int counters_of_this_core(u32 perfmon, u32 core_type)
{
	if ((leaf_eax(LEAF_FEATURES, 1) & FEATURES_1_EAX_PERFMON_EXT) &&
	    (leaf_eax(LEAF_PERFMON_EXT, 0) & PERFMON_EXT_0_EAX_HAS_COUNTERS))
		return fls(leaf_eax(LEAF_PERFMON_EXT, 1));

	/* Alder Lake and Raptor Lake predate leaf 0x23. */
	if (FIELD_GET(CORE_TYPE_EAX_KIND, core_type) == KIND_P_CORE &&
	    (cpuid_edx(LEAF_FEATURES) & FEATURES_0_EDX_HYBRID))
		return P_CORE_COUNTERS;

	return FIELD_GET(PERFMON_EAX_COUNTERS, perfmon);
}

static void intel_describe(struct fpmsr_pmu *pmu)
{
	u32 perfmon = leaf_eax(LEAF_PERFMON, 0);
	unsigned int version = FIELD_GET(PERFMON_EAX_VERSION, perfmon);

	if (!version)
		return;

	pmu->core_type = leaf_eax(LEAF_CORE_TYPE, 0);
	pmu->counters = counters_of_this_core(perfmon, pmu->core_type);
	pmu->width = FIELD_GET(PERFMON_EAX_WIDTH, perfmon);
	pmu->first_selector_msr = version >= 6 ? V6_FIRST_SELECTOR_MSR : MSR_ARCH_PERFMON_EVENTSEL0;
	pmu->selector_stride = version >= 6 ? V6_SELECTOR_STRIDE : 1;
}

/* Errata BJ122, BV98 and HSD29. The models are numbers because their names keep changing. */
static bool memory_events_corrupt_sibling(void)
{
	if (boot_cpu_data.x86 != 6)
		return false;

	switch (boot_cpu_data.x86_model) {
	case 0x2a: /* Sandy Bridge */
	case 0x2d:
	case 0x3a: /* Ivy Bridge */
	case 0x3e:
	case 0x3c: /* Haswell */
	case 0x3f:
	case 0x45:
	case 0x46:
		return true;
	default:
		return false;
	}
}

static int intel_check_code(u16 code, struct netlink_ext_ack *extack)
{
	if (code > ARCH_PERFMON_EVENTSEL_EVENT) {
		NL_SET_ERR_MSG(extack, "event codes end at 0xff on Intel CPUs");
		return -EINVAL;
	}

	if (code >= EVENT_FIRST_CORRUPTING && code <= EVENT_LAST_CORRUPTING &&
	    memory_events_corrupt_sibling()) {
		NL_SET_ERR_MSG(extack, "events 0xd0 to 0xd3 corrupt the sibling thread's counters");
		return -EINVAL;
	}

	return 0;
}

static bool intel_needs_merge(u16 code)
{
	return false;
}

/* Which of these registers exist depends on the model. */
static u64 msr_or_0(u32 msr)
{
	u64 value;

	return rdmsrq_safe(msr, &value) ? 0 : value;
}

/*
 * PEBS events and events that reload themselves need no overflow interrupt. From version 6, both
 * kinds may be set up in the counter's CFG_C register instead of the common one.
 */
static u32 intel_perf_without_int(const struct fpmsr_pmu *pmu, const u64 *selectors)
{
	u32 counters = lower_32_bits(msr_or_0(MSR_IA32_PEBS_ENABLE));
	unsigned int i;

	if (pmu->first_selector_msr != V6_FIRST_SELECTOR_MSR)
		return counters;

	for (i = 0; i < pmu->counters; i++) {
		if (msr_or_0(fpmsr_selector_msr(pmu, i) + V6_SELECTOR_TO_CFG_C))
			counters |= BIT(i);
	}

	return counters;
}

const struct fpmsr_vendor_ops fpmsr_intel_ops = {
	.id = FPMSR_VENDOR_INTEL,
	.describe = intel_describe,
	.check_code = intel_check_code,
	.needs_merge = intel_needs_merge,
	.perf_without_int = intel_perf_without_int,
};
