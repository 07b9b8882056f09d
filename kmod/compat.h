/* SPDX-License-Identifier: GPL-2.0 */
/* The module is written for the newest kernel; this file supplies what older ones lack. */
#ifndef FPMSR_COMPAT_H
#define FPMSR_COMPAT_H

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

#endif /* FPMSR_COMPAT_H */
