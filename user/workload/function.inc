/* SPDX-License-Identifier: GPL-2.0 */
/* How a function in assembly begins and ends. */
#include <cet.h>

.macro begin name
	.globl \name
	.hidden \name
	.type \name, @function
	.p2align 4
	/* Within one page, so that no page fault comes in mid-loop. None is longer than this. */
	.p2align 12, , 255
\name:
	_CET_ENDBR
.endm

.macro end name
	ret
	.size \name, . - \name
.endm
