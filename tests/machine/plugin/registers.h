/* SPDX-License-Identifier: GPL-2.0 */
/* The registers of the CPU whose callback is running. */
#ifndef MACHINE_REGISTERS_H
#define MACHINE_REGISTERS_H

#include <stdint.h>

#define PAGE_OFFSET_MASK 0xfffULL

enum reg {
	RAX,
	RBX,
	RCX,
	RDX,
	RDI,
	RIP,
	REG_COUNT
};

/* Call from a CPU's init callback. */
void registers_find(void);

uint64_t register_read(enum reg reg);
void register_write(enum reg reg, uint64_t value);

/* Goes on after the instruction of @length at @page_offset, in place of running it. No return. */
void registers_skip(unsigned int page_offset, unsigned int length);

#endif
