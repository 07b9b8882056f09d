// SPDX-License-Identifier: GPL-2.0
#include <asm/msr.h>

static inline int probe(u64 *value)
{
	return rdmsrq_safe(0, value) + wrmsrq_safe(0, *value);
}
