/* SPDX-License-Identifier: GPL-2.0 */
/*
 * void loop(uint64_t iterations, const void *operand, uint64_t singles)
 *
 * Each iteration retires ten instructions of one kind, on ten independent registers.
 * The singles are further such instructions, for a total that is no multiple of ten.
 * Nothing else in a loop does arithmetic on floating-point values.
 */
#include "workload/evex.inc"
#include "workload/function.inc"

#define REGISTER_SCALAR xmm
#define REGISTER_128 xmm
#define REGISTER_256 ymm
#define REGISTER_512 zmm

.macro vex_two mnemonic, r, source, n, mask
	v\mnemonic \source, %\r\()14, %\r\n\mask
.endm
.macro vex_one mnemonic, r, source, n, mask
	v\mnemonic \source, %\r\n
.endm
.macro vex_selected mnemonic, r, source, n, mask
	v\mnemonic $0xff, \source, %\r\()14, %\r\n
.endm

.macro sse_two mnemonic, r, source, n, mask
	\mnemonic \source, %xmm\n
.endm
.macro sse_one mnemonic, r, source, n, mask
	\mnemonic \source, %xmm\n
.endm
.macro sse_selected mnemonic, r, source, n, mask
	\mnemonic $0xff, \source, %xmm\n
.endm

/* @one makes an instruction from its arguments and one of the ten @places. */
.macro loops one, arguments, first, places:vararg
	test %rdx, %rdx
	jz 3f
2:	\one \arguments, \first
	dec %rdx
	jnz 2b
3:	test %rdi, %rdi
	jz 4f
1:	.irp place, \first, \places
	\one \arguments, \place
	.endr
	dec %rdi
	jnz 1b
4:
.endm

.macro simd_instruction encoding, r, form, operands, mnemonic, n
	.ifc \form, MEMORY
	\encoding\()_\operands \mnemonic, \r, (%rsi), \n
	.else
	.ifc \form, MASKED
	\encoding\()_\operands \mnemonic, \r, %\r\()15, \n, {%k1}
	.else
	\encoding\()_\operands \mnemonic, \r, %\r\()15, \n
	.endif
	.endif
.endm

.macro simd_loop encoding, r, form, operands, mnemonic
	.irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 14, 15
	\encoding\()_one movups, \r, (%rsi), \n
	.endr
	.ifc \form, MASKED
	mov $0x5555, %eax
	kmovw %eax, %k1
	.endif
	loops simd_instruction, "\encoding, \r, \form, \operands, \mnemonic", 0, 1, 2, 3, 4, 5, 6, 7, 8, 9
	.ifc \encoding, vex
	vzeroupper
	.endif
.endm

.macro integer_instruction mnemonic, r
	\mnemonic $1, %\r
.endm

.macro integer_loop mnemonic
	loops integer_instruction, \mnemonic, rax, rcx, rdx, r8, r9, rax, rcx, rdx, r8, r9
.endm

.macro x87_instruction operands, mnemonic, n
	.ifc \operands, stack
	\mnemonic %st, %st(\n)
	.else
	\mnemonic
	.endif
.endm

.macro x87_loop operands, mnemonic
	.rept 8
	fld1
	.endr
	loops x87_instruction, "\operands, \mnemonic", 1, 2, 3, 4, 5, 1, 2, 3, 4, 5
	.rept 8
	fstp %st
	.endr
.endm

/* A row that needs AVX has no SSE form, and both of its symbols name the same loop. */
.macro workload name, precision, r, form, isa, operands, mnemonic
	.ifc \precision, X87
	begin \name\()_vex
	begin \name\()_sse
	x87_loop \operands, \mnemonic
	end \name\()_sse
	.exitm
	.endif
	.ifc \operands, integer
	begin \name\()_vex
	begin \name\()_sse
	integer_loop \mnemonic
	end \name\()_sse
	.exitm
	.endif
	begin \name\()_sse
	.irp old, SSE2, SSE4
	.ifc \isa, \old
	simd_loop sse, \r, \form, \operands, \mnemonic
	end \name\()_sse
	.endif
	.endr
	begin \name\()_vex
	simd_loop vex, \r, \form, \operands, \mnemonic
	end \name\()_vex
.endm

	.text
#define WORKLOAD(name, precision, op, width, form, isa, operands, mnemonic)               \
	workload loop_##precision##_##op##_##width##_##form, precision, REGISTER_##width, \
		form, isa, operands, mnemonic;
#include "workload/table.def"

	.section .note.GNU-stack, "", @progbits
