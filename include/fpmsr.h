/* SPDX-License-Identifier: GPL-2.0 WITH Linux-syscall-note */
/* The generic netlink interface of fpmsr.ko; fpmsr.yaml is its specification. */
#ifndef _UAPI_LINUX_FPMSR_H
#define _UAPI_LINUX_FPMSR_H

#define FPMSR_FAMILY_NAME "fpmsr"
#define FPMSR_FAMILY_VERSION 1

#define FPMSR_MAX_EVENTS 8

enum fpmsr_vendor {
	FPMSR_VENDOR_AMD,
	FPMSR_VENDOR_INTEL,
};

/* Why a window's counts were withheld. */
enum fpmsr_disturbance {
	FPMSR_DISTURBANCE_SWITCHED = 1,
	FPMSR_DISTURBANCE_EVICTED,
	FPMSR_DISTURBANCE_REWRITTEN,
	FPMSR_DISTURBANCE_RELOADED,
};

enum {
	FPMSR_A_EVENT_CODE = 1, /* u16 */
	FPMSR_A_EVENT_UMASK, /* u8 */
	FPMSR_A_EVENT_COUNTERS, /* u32: bit n allows counter n; absent: any */

	__FPMSR_A_EVENT_MAX,
	FPMSR_A_EVENT_MAX = (__FPMSR_A_EVENT_MAX - 1)
};

enum {
	FPMSR_A_PAD = 1,
	FPMSR_A_VERSION, /* string: the module's release */
	FPMSR_A_CPU, /* u32 */
	FPMSR_A_VENDOR, /* u32: enum fpmsr_vendor */
	FPMSR_A_COUNTERS, /* u32: how many general counters */
	FPMSR_A_WIDTH, /* u32: their width in bits */
	FPMSR_A_CORE_TYPE, /* u32: EAX of CPUID leaf 0x1a, or 0 */
	FPMSR_A_FOREIGN, /* u32: bit n: another tool has enabled counter n */
	FPMSR_A_EVENT, /* nest, once per event */
	FPMSR_A_END, /* flag */
	FPMSR_A_BEGIN, /* flag */
	FPMSR_A_COUNT, /* u64, once per event, in the lease's order */
	FPMSR_A_DISTURBANCE, /* u32: enum fpmsr_disturbance */
	FPMSR_A_FOREIGN_MSR, /* u32, once per foreign counter: the address of its selector */
	FPMSR_A_FOREIGN_SELECTOR, /* u64, after each of those: its value */

	__FPMSR_A_MAX,
	FPMSR_A_MAX = (__FPMSR_A_MAX - 1)
};

enum {
	FPMSR_CMD_GET = 1,
	FPMSR_CMD_LEASE,
	FPMSR_CMD_WINDOW,
	FPMSR_CMD_RELEASE,

	__FPMSR_CMD_MAX,
	FPMSR_CMD_MAX = (__FPMSR_CMD_MAX - 1)
};

#endif /* _UAPI_LINUX_FPMSR_H */
