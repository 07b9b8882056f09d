// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "avx512.h"
#include "control.h"
#include "faults.h"
#include "leaves.h"
#include "msr.h"
#include "registers.h"
#include "request.h"
#include "tally.h"
#include "traps.h"

/* All four are two bytes long; these are the two as a little-endian word. */
#define OPCODE_SIZE 2
#define OPCODE_WRMSR 0x300f
#define OPCODE_RDMSR 0x320f
#define OPCODE_RDPMC 0x330f
#define OPCODE_CPUID 0xa20f

/* A reserved x2APIC register: one of the few MSRs on which TCG raises #GP. */
#define FAULTING_MSR 0x800

/* What a CPU has to finish at a later callback. */
struct unfinished {
	bool cpuid;
	uint32_t leaf, subleaf;
	bool refused_access;
	uint64_t rcx;
};

static struct pmu *pmus;
static struct unfinished *unfinished;
static unsigned int cpu_count;

/* Guards all PMUs: a request on one CPU reads and changes those of the others. */
static GMutex lock;

static struct pmu *lock_pmu(unsigned int cpu)
{
	g_mutex_lock(&lock);
	pmus[cpu].tallies = tally_of(cpu);
	return &pmus[cpu];
}

/* Does not return. */
static void finish_read(uint64_t value, void *page_offset)
{
	register_write(RAX, (uint32_t)value);
	register_write(RDX, value >> 32);
	registers_skip(GPOINTER_TO_UINT(page_offset), OPCODE_SIZE);
}

/* A plugin cannot raise an exception, so aim the instruction at an MSR that does. */
static bool refuse_access(unsigned int cpu, struct pmu *pmu)
{
	if (!tally_is_in_module(cpu) || !faults_refuse_msr_access(&pmu->faults))
		return false;
	unfinished[cpu].refused_access = true;
	unfinished[cpu].rcx = register_read(RCX);
	register_write(RCX, FAULTING_MSR);
	return true;
}

static void on_exception(unsigned int cpu, enum qemu_plugin_discon_type type G_GNUC_UNUSED,
			 uint64_t from G_GNUC_UNUSED, uint64_t to G_GNUC_UNUSED,
			 void *data G_GNUC_UNUSED)
{
	if (!unfinished[cpu].refused_access)
		return;
	unfinished[cpu].refused_access = false;
	register_write(RCX, unfinished[cpu].rcx);
}

static void on_rdmsr(unsigned int cpu, void *page_offset)
{
	uint32_t address = register_read(RCX);
	struct pmu *pmu;
	uint64_t value;
	bool refused;

	if (!msr_belongs_to_pmu(&pmus[cpu], address))
		return;
	pmu = lock_pmu(cpu);
	refused = refuse_access(cpu, pmu);
	value = msr_read(pmu, address);
	g_mutex_unlock(&lock);
	if (!refused)
		finish_read(value, page_offset);
}

/* TCG then drops the write itself. */
static void on_wrmsr(unsigned int cpu, void *data G_GNUC_UNUSED)
{
	uint32_t address = register_read(RCX);
	struct pmu *pmu;

	if (!msr_belongs_to_pmu(&pmus[cpu], address))
		return;
	pmu = lock_pmu(cpu);
	if (!refuse_access(cpu, pmu))
		msr_write(pmu, address, register_read(RDX) << 32 | (uint32_t)register_read(RAX));
	g_mutex_unlock(&lock);
}

static void on_rdpmc(unsigned int cpu, void *page_offset)
{
	uint32_t address;
	uint64_t value;

	if (!msr_of_rdpmc_index(&pmus[cpu], register_read(RCX), &address))
		return;
	value = msr_read(lock_pmu(cpu), address);
	g_mutex_unlock(&lock);
	finish_read(value, page_offset);
}

static void on_cpuid(unsigned int cpu, void *data G_GNUC_UNUSED)
{
	unfinished[cpu].cpuid = true;
	unfinished[cpu].leaf = register_read(RAX);
	unfinished[cpu].subleaf = register_read(RCX);
	if (unfinished[cpu].leaf != REQUEST_LEAF)
		return;
	g_mutex_lock(&lock);
	control_serve(pmus, cpu_count, register_read(RDI));
	g_mutex_unlock(&lock);
}

static void after_cpuid(unsigned int cpu, void *data G_GNUC_UNUSED)
{
	struct leaf leaf;

	if (!unfinished[cpu].cpuid)
		return;
	unfinished[cpu].cpuid = false;
	leaf = (struct leaf){ register_read(RAX), register_read(RBX), register_read(RCX),
			      register_read(RDX) };
	leaf_advertise_pmu(pmus[cpu].core, unfinished[cpu].leaf, unfinished[cpu].subleaf, &leaf);
	avx512_advertise(&pmus[cpu], unfinished[cpu].leaf, unfinished[cpu].subleaf, &leaf);
	if (pmus[cpu].faults.hypervisor && register_read(RIP) < KERNEL_START)
		leaf_advertise_kvm(unfinished[cpu].leaf, &leaf);
	register_write(RAX, leaf.eax);
	register_write(RBX, leaf.ebx);
	register_write(RCX, leaf.ecx);
	register_write(RDX, leaf.edx);
}

static uint16_t opcode_of(const struct qemu_plugin_insn *insn)
{
	uint16_t opcode = 0;

	qemu_plugin_insn_data(insn, &opcode, sizeof(opcode));
	return opcode;
}

/* Newer kernels pad wrmsr with a DS prefix, to patch wrmsrns over it. */
static bool is_padded_wrmsr(const struct qemu_plugin_insn *insn)
{
	static const uint8_t padded[] = { 0x3e, 0x0f, 0x30 };
	uint8_t bytes[sizeof(padded)];

	return qemu_plugin_insn_data(insn, bytes, sizeof(bytes)) == sizeof(bytes) &&
	       !memcmp(bytes, padded, sizeof(bytes));
}

/* A cpuid may have ended the block before. A false match only costs an idle callback. */
static uint16_t word_before(const struct qemu_plugin_tb *block)
{
	GByteArray *bytes = g_byte_array_new();
	uint16_t word = 0;

	if (qemu_plugin_read_memory_vaddr(qemu_plugin_tb_vaddr(block) - OPCODE_SIZE, bytes,
					  OPCODE_SIZE))
		memcpy(&word, bytes->data, OPCODE_SIZE);
	g_byte_array_unref(bytes);
	return word;
}

static void trap(struct qemu_plugin_insn *insn, qemu_plugin_vcpu_udata_cb_t callback)
{
	unsigned int page_offset = qemu_plugin_insn_vaddr(insn) & PAGE_OFFSET_MASK;

	qemu_plugin_register_vcpu_insn_exec_cb(insn, callback, QEMU_PLUGIN_CB_RW_REGS_PC,
					       GUINT_TO_POINTER(page_offset));
}

void traps_instrument(struct qemu_plugin_tb *block)
{
	uint16_t previous = word_before(block);

	for (size_t i = 0; i < qemu_plugin_tb_n_insns(block); i++) {
		struct qemu_plugin_insn *insn = qemu_plugin_tb_get_insn(block, i);
		uint16_t opcode = opcode_of(insn);

		if (previous == OPCODE_CPUID)
			trap(insn, after_cpuid);
		if (opcode == OPCODE_CPUID)
			trap(insn, on_cpuid);
		else if (opcode == OPCODE_RDMSR)
			trap(insn, on_rdmsr);
		else if (opcode == OPCODE_RDPMC)
			trap(insn, on_rdpmc);
		else if (opcode == OPCODE_WRMSR || is_padded_wrmsr(insn))
			trap(insn, on_wrmsr);
		previous = opcode;
	}
}

void traps_init(qemu_plugin_id_t id, struct pmu *all_pmus, unsigned int cpus)
{
	pmus = all_pmus;
	cpu_count = cpus;
	unfinished = g_new0(struct unfinished, cpus);
	qemu_plugin_register_vcpu_discon_cb(id, QEMU_PLUGIN_DISCON_EXCEPTION, on_exception, NULL);
}
