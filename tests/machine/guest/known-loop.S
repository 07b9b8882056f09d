/* SPDX-License-Identifier: GPL-2.0 */
/* The self-test's program. It has no C library, so this is all the FP work that it does. */

#define ROUNDS 1000
#define PAGE_SIZE 4096
#define SYS_EXIT 60

	.globl _start
_start:
	lea	untouched(%rip), %rsi
	mov	$ROUNDS, %ecx
1:	vfmadd231pd %ymm0, %ymm0, %ymm1	/* 8 DP FLOPs */
	vsqrtsd	%xmm0, %xmm0, %xmm2	/* 1 DP FLOP */
	vmulps	(%rsi), %xmm0, %xmm3	/* 4 SP FLOPs, after a page fault */
	vpminsd	%ymm0, %ymm0, %ymm4
	vmovaps	%ymm0, %ymm5
	fldz
	fadd	%st(0)
	fstp	%st(0)
	add	$PAGE_SIZE, %rsi
	dec	%ecx
	jnz	1b

	mov	$SYS_EXIT, %eax
	xor	%edi, %edi
	syscall

	.lcomm	untouched, ROUNDS * PAGE_SIZE
	.section .note.GNU-stack, "", @progbits
