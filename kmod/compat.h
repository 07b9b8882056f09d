/* SPDX-License-Identifier: GPL-2.0 */
/* The module is written for the newest kernel; this file supplies what older ones lack. */
#ifndef FPMSR_COMPAT_H
#define FPMSR_COMPAT_H

#include <linux/capability.h>
#include <linux/types.h>
#include <asm/msr.h>
#include <asm/processor.h>

#include "probed.h"

#ifdef HAVE_CPUID_API_H
#include <asm/cpuid/api.h>
#endif

#ifndef HAVE_MSRQ_SAFE
#define rdmsrq_safe rdmsrl_safe
#define wrmsrq_safe wrmsrl_safe
#endif

#ifndef HAVE_CAP_PERFMON
#undef CAP_PERFMON
#define CAP_PERFMON CAP_SYS_ADMIN
#endif

/* Such a kernel has no PMU driver for Hygon either, so the value must match no CPU. */
#ifndef HAVE_X86_VENDOR_HYGON
#undef X86_VENDOR_HYGON
#define X86_VENDOR_HYGON (X86_VENDOR_UNKNOWN - 1)
#endif

/* Without a policy for each command, netlink.c has one for the family and checks the rest. */
#ifdef HAVE_GENL_OP_POLICY
#define FPMSR_OP_POLICY(table) .policy = (table), .maxattr = ARRAY_SIZE(table) - 1
#else
#define FPMSR_OP_POLICY(...) .validate = 0
#endif

#endif /* FPMSR_COMPAT_H */
