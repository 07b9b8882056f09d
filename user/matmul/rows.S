/* SPDX-License-Identifier: GPL-2.0 */
/*
 * void row(void *sum, const void *factor, const void *row, uint64_t length)
 *
 * sum[j] += *factor * row[j]: the inner loop of a matrix product, exactly 2 * length FLOPs.
 */
#include "workload/function.inc"

.macro sse_factor kind
	movs\kind (%rsi), %xmm0
	.ifc \kind, s
	shufps $0, %xmm0, %xmm0
	.else
	unpcklpd %xmm0, %xmm0
	.endif
.endm

.macro sse_step move, suffix, r
	\move (%rdx), %xmm1
	\move (%rdi), %xmm2
	mul\suffix %xmm0, %xmm1
	add\suffix %xmm1, %xmm2
	\move %xmm2, (%rdi)
.endm

.macro fma_factor kind
	vbroadcasts\kind (%rsi), %ymm0
.endm

.macro fma_step move, suffix, r
	v\move (%rdi), %\r\()1
	vfmadd231\suffix (%rdx), %\r\()0, %\r\()1
	v\move %\r\()1, (%rdi)
.endm

.macro stride encoding, move, suffix, r, lanes, bytes
	jmp 2f
1:	\encoding\()_step \move, \suffix, \r
	add $\bytes, %rdi
	add $\bytes, %rdx
	sub $\lanes, %rcx
2:	cmp $\lanes, %rcx
	jae 1b
.endm

.macro row name, encoding, kind, size, r, bytes
	begin \name
	\encoding\()_factor \kind
	stride \encoding, movups, p\kind, \r, \bytes/\size, \bytes
	stride \encoding, movs\kind, s\kind, xmm, 1, \size
	.ifc \encoding, fma
	vzeroupper
	.endif
	end \name
.endm

	.text
	row row_sp_sse, sse, s, 4, xmm, 16
	row row_dp_sse, sse, d, 8, xmm, 16
	row row_sp_fma, fma, s, 4, ymm, 32
	row row_dp_fma, fma, d, 8, ymm, 32

	.section .note.GNU-stack, "", @progbits
