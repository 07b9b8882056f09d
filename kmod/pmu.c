// SPDX-License-Identifier: GPL-2.0
/* What a CPU's PMU has, who is using it, and how it spells an event. Nothing here writes an MSR. */
#include <linux/smp.h>

#include "compat.h"
#include "counters.h"
#include "pmu.h"
#include "window.h"

#define EVEN_COUNTERS 0x55555555

struct survey_call {
	const struct fpmsr_vendor_ops *vendor;
	struct fpmsr_survey *survey;
	bool faulted;
};

static const struct fpmsr_vendor_ops *vendor_ops(struct netlink_ext_ack *extack)
{
	switch (boot_cpu_data.x86_vendor) {
	case X86_VENDOR_AMD:
	case X86_VENDOR_HYGON:
		return &fpmsr_amd_ops;
	case X86_VENDOR_INTEL:
		return &fpmsr_intel_ops;
	default:
		NL_SET_ERR_MSG(extack, "only AMD, Hygon and Intel CPUs are supported");
		return NULL;
	}
}

/* Runs with interrupts off, so perf is not in the middle of moving its events. */
static void survey_this_cpu(void *data)
{
	struct survey_call *call = data;
	struct fpmsr_pmu *pmu = &call->survey->pmu;
	u64 *selectors = call->survey->selectors;
	unsigned int i;
	u32 polled = 0;

	call->vendor->describe(pmu);
	pmu->counters = min_t(unsigned int, pmu->counters, FPMSR_MAX_COUNTERS);

	for (i = 0; i < pmu->counters; i++) {
		if (rdmsrq_safe(fpmsr_selector_msr(pmu, i), &selectors[i])) {
			call->faulted = true;
			return;
		}
		if (fpmsr_selector_is_polled(selectors[i]))
			polled |= BIT(i);
	}

	polled &= ~fpmsr_window_armed_here();
	if (polled)
		polled &= ~call->vendor->perf_without_int(pmu, selectors);
	call->survey->foreign = polled;
}

/* May sleep. Gives -ENODEV for a CPU that is not online. */
int fpmsr_pmu_survey(unsigned int cpu, struct fpmsr_survey *survey, struct netlink_ext_ack *extack)
{
	struct survey_call call = { .vendor = vendor_ops(extack), .survey = survey };
	int err;

	if (!call.vendor)
		return -EOPNOTSUPP;

	*survey = (struct fpmsr_survey){ .vendor = call.vendor->id };
	if (cpu >= nr_cpu_ids || smp_call_function_single(cpu, survey_this_cpu, &call, true))
		return fpmsr_refuse_offline(extack);

	/* Even a disabled event can make perf write the global control that the other tool uses. */
	if (survey->foreign)
		return 0;

	err = fpmsr_counters_check_driver(cpu, extack);
	if (err)
		return err;

	if (!survey->pmu.counters || !survey->pmu.width) {
		NL_SET_ERR_MSG(extack, "this CPU has no architectural performance counters");
		return -EOPNOTSUPP;
	}

	return call.faulted ? fpmsr_report_msr_fault(extack) : 0;
}

/* The only place where a caller's input becomes a selector: user mode, and no interrupt. */
int fpmsr_pmu_encode(const struct fpmsr_event *event, struct fpmsr_encoding *encoding,
		     struct netlink_ext_ack *extack)
{
	const struct fpmsr_vendor_ops *vendor = vendor_ops(extack);
	u64 code = event->code;
	int err;

	if (!vendor)
		return -EOPNOTSUPP;

	err = vendor->check_code(event->code, extack);
	if (err)
		return err;

	/* Only AMD's codes have bits 11:8, which go to bits 35:32. */
	encoding->selector = ARCH_PERFMON_EVENTSEL_ENABLE | ARCH_PERFMON_EVENTSEL_USR |
			     (code >> 8) << 32 | event->umask << 8 |
			     (code & ARCH_PERFMON_EVENTSEL_EVENT);
	encoding->merged = vendor->needs_merge(event->code);
	encoding->allowed_counters = event->allowed_counters;
	if (encoding->merged)
		encoding->allowed_counters &= EVEN_COUNTERS;

	return 0;
}
