/* SPDX-License-Identifier: GPL-2.0 */
#ifndef FPMSR_PMU_H
#define FPMSR_PMU_H

#include "vendor.h"

/* A CPU's counters, and those among them that a tool has enabled behind perf's back. */
struct fpmsr_survey {
	enum fpmsr_vendor vendor;
	struct fpmsr_pmu pmu;
	u32 foreign;
	u64 selectors[FPMSR_MAX_COUNTERS];
};

/* An event as the hardware takes it. */
struct fpmsr_encoding {
	u64 selector;
	u32 allowed_counters;
	bool merged;
};

int fpmsr_pmu_survey(unsigned int cpu, struct fpmsr_survey *survey, struct netlink_ext_ack *extack);
int fpmsr_pmu_encode(const struct fpmsr_event *event, struct fpmsr_encoding *encoding,
		     struct netlink_ext_ack *extack);

/* perf sets INT even on events that only count. Tools that poll the MSRs do not. */
static inline bool fpmsr_selector_is_polled(u64 selector)
{
	return (selector & ARCH_PERFMON_EVENTSEL_ENABLE) && !(selector & ARCH_PERFMON_EVENTSEL_INT);
}

static inline int fpmsr_refuse_foreign(struct netlink_ext_ack *extack)
{
	NL_SET_ERR_MSG(extack, "another tool has programmed this CPU's counters directly");
	return -EBUSY;
}

static inline int fpmsr_report_msr_fault(struct netlink_ext_ack *extack)
{
	NL_SET_ERR_MSG(extack, "an access to a counter's MSR faulted");
	return -EIO;
}

#endif /* FPMSR_PMU_H */
