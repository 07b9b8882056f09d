// SPDX-License-Identifier: GPL-2.0
/* What the module needs of every kernel. */
#include <linux/perf_event.h>

#if !defined(CONFIG_X86_64) || !defined(CONFIG_PERF_EVENTS) || !defined(CONFIG_NET)
#error "fpmsr needs an x86-64 kernel with CONFIG_PERF_EVENTS and CONFIG_NET"
#endif
