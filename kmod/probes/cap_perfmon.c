// SPDX-License-Identifier: GPL-2.0
#include <linux/capability.h>

static inline int probe(void)
{
	return CAP_PERFMON;
}
