// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "avx512.h"
#include "decode.h"
#include "registers.h"
#include "tally.h"

/* Where Linux puts the code of a position-independent program, and no library. */
#define PROGRAMS_START 0x550000000000
#define PROGRAMS_END 0x570000000000

#define LEAF_FEATURES 0x7
#define EBX_AVX512 (BIT(16) | BIT(17) | BIT(28) | BIT(30) | BIT(31)) /* F, DQ, CD, BW, VL */
#define EDX_FP16 BIT(23)
#define SUBLEAF_1_EAX_BF16 BIT(5)
#define XCR0_WITH_AVX512 0xe7

/* What a callback needs to know of its instruction. It travels in place of a pointer. */
union site {
	void *pointer;
	struct {
		uint16_t page_offset;
		uint8_t length;
		bool has_work;
		uint32_t work_index;
	};
};

static const struct pmu *pmus;

void avx512_init(const struct pmu *all_pmus)
{
	pmus = all_pmus;
}

/* The kernel and glibc need the results of these instructions, so they are not shown them. */
static bool is_shown(const struct pmu *pmu)
{
	const uint64_t pc = pmu->avx512 ? register_read(RIP) : 0;

	return pc >= PROGRAMS_START && pc < PROGRAMS_END;
}

void avx512_advertise(const struct pmu *pmu, uint32_t number, uint32_t subleaf, struct leaf *leaf)
{
	if (number != LEAF_FEATURES || !is_shown(pmu))
		return;
	if (subleaf == 0) {
		leaf->eax |= !leaf->eax; /* the highest subleaf */
		leaf->ebx |= EBX_AVX512;
		leaf->edx |= pmu->avx512 >= AVX512_FP16 ? EDX_FP16 : 0;
	} else if (subleaf == 1 && pmu->avx512 >= AVX512_BF16) {
		leaf->eax |= SUBLEAF_1_EAX_BF16;
	}
}

static void on_xgetbv(unsigned int cpu, void *data)
{
	const union site site = { data };

	if (!is_shown(&pmus[cpu]) || (uint32_t)register_read(RCX))
		return;
	register_write(RAX, XCR0_WITH_AVX512);
	register_write(RDX, 0);
	registers_skip(site.page_offset, site.length);
}

static void on_avx512(unsigned int cpu, void *data)
{
	const union site site = { data };

	if (!is_shown(&pmus[cpu]))
		return;
	if (site.has_work)
		tally_add(cpu, site.work_index);
	registers_skip(site.page_offset, site.length);
}

static void trap(struct qemu_plugin_insn *insn, qemu_plugin_vcpu_udata_cb_t callback,
		 union site site)
{
	site.page_offset = qemu_plugin_insn_vaddr(insn) & PAGE_OFFSET_MASK;
	qemu_plugin_register_vcpu_insn_exec_cb(insn, callback, QEMU_PLUGIN_CB_RW_REGS_PC,
					       site.pointer);
}

/* QEMU ends a block at an instruction that it does not know, and stops reading it early. */
static void instrument_last(struct qemu_plugin_insn *insn)
{
	const uint64_t address = qemu_plugin_insn_vaddr(insn);
	const size_t to_page_end = PAGE_OFFSET_MASK + 1 - (address & PAGE_OFFSET_MASK);
	g_autoptr(GByteArray) bytes = g_byte_array_new();
	union site site = {};
	bool touches_memory;
	struct work work;

	if (!qemu_plugin_read_memory_vaddr(address, bytes, MAX_INSTRUCTION_SIZE) &&
	    !qemu_plugin_read_memory_vaddr(address, bytes, MIN(to_page_end, MAX_INSTRUCTION_SIZE)))
		return;
	site.length = decode_avx512(bytes->data, bytes->len);
	if (!site.length)
		return;
	site.has_work = decode_work(bytes->data, bytes->len, &work, &touches_memory);
	site.work_index = site.has_work ? work_index(work) : 0;
	trap(insn, on_avx512, site);
}

void avx512_instrument(struct qemu_plugin_tb *block)
{
	static const uint8_t xgetbv[] = { 0x0f, 0x01, 0xd0 };
	const size_t count = qemu_plugin_tb_n_insns(block);

	if (!pmus->avx512 || qemu_plugin_tb_vaddr(block) >= KERNEL_START)
		return;
	for (size_t i = 0; i < count; i++) {
		struct qemu_plugin_insn *insn = qemu_plugin_tb_get_insn(block, i);
		uint8_t bytes[sizeof(xgetbv)];

		if (qemu_plugin_insn_data(insn, bytes, sizeof(bytes)) == sizeof(bytes) &&
		    !memcmp(bytes, xgetbv, sizeof(bytes)))
			trap(insn, on_xgetbv, (union site){ .length = sizeof(xgetbv) });
		else if (i + 1 == count)
			instrument_last(insn);
	}
}
