/* SPDX-License-Identifier: GPL-2.0 */
#ifndef FPMSR_VENDOR_H
#define FPMSR_VENDOR_H

#include <linux/bits.h>
#include <linux/netlink.h>
#include <asm/perf_event.h>

#include "fpmsr.h"

/* Counters beyond these are left to perf. */
#define FPMSR_MAX_COUNTERS 12

/* Event 0xfff with EN. On an odd AMD counter, it widens the even one below. */
#define FPMSR_MERGE_SELECTOR 0xf004000ffULL

/* An event as the caller names it. */
struct fpmsr_event {
	u16 code;
	u8 umask;
	u32 allowed_counters;
};

/* The general counters of one CPU. */
struct fpmsr_pmu {
	unsigned int counters;
	unsigned int width;
	u32 core_type;
	u32 first_selector_msr;
	u32 selector_stride;
};

static inline u32 fpmsr_selector_msr(const struct fpmsr_pmu *pmu, unsigned int index)
{
	return pmu->first_selector_msr + index * pmu->selector_stride;
}

/**
 * struct fpmsr_vendor_ops - what differs between AMD and Intel
 * @id: the vendor, as userspace is told
 * @describe: fills in a zeroed description of this CPU
 * @check_code: refuses an event code that is malformed or would harm another user
 * @needs_merge: whether an event takes a pair of counters
 * @perf_without_int: the counters of this CPU that perf runs with the INT bit clear
 *
 * None may sleep.
 */
struct fpmsr_vendor_ops {
	enum fpmsr_vendor id;
	void (*describe)(struct fpmsr_pmu *pmu);
	int (*check_code)(u16 code, struct netlink_ext_ack *extack);
	bool (*needs_merge)(u16 code);
	u32 (*perf_without_int)(const struct fpmsr_pmu *pmu, const u64 *selectors);
};

extern const struct fpmsr_vendor_ops fpmsr_amd_ops;
extern const struct fpmsr_vendor_ops fpmsr_intel_ops;

#endif /* FPMSR_VENDOR_H */
