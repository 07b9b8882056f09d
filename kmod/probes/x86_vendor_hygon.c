// SPDX-License-Identifier: GPL-2.0
#include <asm/processor.h>

static inline int probe(void)
{
	return X86_VENDOR_HYGON;
}
