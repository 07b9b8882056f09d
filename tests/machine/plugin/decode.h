/* SPDX-License-Identifier: GPL-2.0 */
/* From an instruction's bytes to its work. */
#ifndef MACHINE_DECODE_H
#define MACHINE_DECODE_H

#include <stddef.h>

#include "work.h"

#define MAX_INSTRUCTION_SIZE 15

/* False for an instruction that uses no FP or vector register. */
bool decode_work(const void *bytes, size_t size, struct work *work, bool *touches_memory);

/* The length of the instruction if it is one of AVX-512, else 0. */
unsigned int decode_avx512(const void *bytes, size_t size);

#endif
