/* SPDX-License-Identifier: GPL-2.0 */
/* FP16 and BF16 instructions as bytes, since the assemblers of RHEL 8 and 9 do not know them. */
#define PREFIX_NONE 0
#define PREFIX_66 1
#define PREFIX_F3 2

	.set .Llength_xmm, 0
	.set .Llength_ymm, 1
	.set .Llength_zmm, 2

/* @first is the register of the first source, or 0 where there is only one source. */
.macro encoding mnemonic, map, prefix, opcode, first=14
	.set .Lmap_\mnemonic, \map
	.set .Lprefix_\mnemonic, \prefix
	.set .Lopcode_\mnemonic, \opcode
	.set .Lfirst_\mnemonic, \first
.endm

	encoding addph, 5, PREFIX_NONE, 0x58
	encoding addsh, 5, PREFIX_F3, 0x58
	encoding subph, 5, PREFIX_NONE, 0x5c
	encoding subsh, 5, PREFIX_F3, 0x5c
	encoding mulph, 5, PREFIX_NONE, 0x59
	encoding mulsh, 5, PREFIX_F3, 0x59
	encoding divph, 5, PREFIX_NONE, 0x5e
	encoding divsh, 5, PREFIX_F3, 0x5e
	encoding sqrtph, 5, PREFIX_NONE, 0x51, 0
	encoding sqrtsh, 5, PREFIX_F3, 0x51
	encoding fmadd231ph, 6, PREFIX_66, 0xb8
	encoding fmadd231sh, 6, PREFIX_66, 0xb9
	encoding dpbf16ps, 2, PREFIX_F3, 0x52

/* From register 15 to register @n, with no mask. EVEX stores the high register bits inverted. */
.macro vex_bytes mnemonic, r, source, n, mask
	.byte 0x62
	.byte ((~\n & 8) << 4) | 0x50 | .Lmap_\mnemonic
	.byte ((~.Lfirst_\mnemonic & 15) << 3) | 4 | .Lprefix_\mnemonic
	.byte (.Llength_\r << 5) | 8
	.byte .Lopcode_\mnemonic
	.byte 0xc7 | ((\n & 7) << 3)
.endm
