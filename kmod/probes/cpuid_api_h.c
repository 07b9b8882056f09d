// SPDX-License-Identifier: GPL-2.0
#include <asm/processor.h>
#include <asm/cpuid/api.h>
