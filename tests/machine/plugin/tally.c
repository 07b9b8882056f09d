// SPDX-License-Identifier: GPL-2.0
#include "decode.h"
#include "tally.h"

/* The machine boots with nokaslr, so the kernel itself lies below. */
#define MODULES_START 0xffffffffa0000000

/* Enough for paravirt's rdmsr wrapper, and far too few to get into perf's driver. */
#define MSR_HELPER_INSTRUCTIONS 48

struct score {
	struct tallies tallies;
	uint64_t instructions_since_module;
	uint64_t awaits_memory;
};

static struct qemu_plugin_scoreboard *scoreboard;

#define SCORE(member) qemu_plugin_scoreboard_u64_in_struct(scoreboard, struct score, member)

static struct score *score_of(unsigned int cpu)
{
	return qemu_plugin_scoreboard_find(scoreboard, cpu);
}

void tally_init(void)
{
	scoreboard = qemu_plugin_scoreboard_new(sizeof(struct score));
}

const struct tallies *tally_of(unsigned int cpu)
{
	return &score_of(cpu)->tallies;
}

void tally_add(unsigned int cpu, unsigned int work_index)
{
	score_of(cpu)->tallies.work[work_index]++;
}

bool tally_is_in_module(unsigned int cpu)
{
	return score_of(cpu)->instructions_since_module <= MSR_HELPER_INSTRUCTIONS;
}

static void tally_before(struct qemu_plugin_insn *insn, struct work work)
{
	qemu_plugin_u64 entry = SCORE(tallies.work);

	entry.offset += work_index(work) * sizeof(uint64_t);
	qemu_plugin_register_vcpu_insn_exec_inline_per_vcpu(insn, QEMU_PLUGIN_INLINE_ADD_U64, entry,
							    1);
}

static void on_memory_access(unsigned int cpu, qemu_plugin_meminfo_t info G_GNUC_UNUSED,
			     uint64_t address G_GNUC_UNUSED, void *index)
{
	struct score *score = score_of(cpu);

	score->tallies.work[GPOINTER_TO_UINT(index)] += score->awaits_memory;
	score->awaits_memory = 0;
}

static void tally_after_first_access(struct qemu_plugin_insn *insn, struct work work)
{
	qemu_plugin_register_vcpu_insn_exec_inline_per_vcpu(insn, QEMU_PLUGIN_INLINE_STORE_U64,
							    SCORE(awaits_memory), 1);
	qemu_plugin_register_vcpu_mem_cb(insn, on_memory_access, QEMU_PLUGIN_CB_NO_REGS,
					 QEMU_PLUGIN_MEM_RW, GUINT_TO_POINTER(work_index(work)));
}

/* An instruction that takes a page fault starts twice and retires once, so tally it afterwards. */
static void instrument_work(struct qemu_plugin_tb *block, size_t i)
{
	struct qemu_plugin_insn *insn = qemu_plugin_tb_get_insn(block, i);
	uint8_t bytes[MAX_INSTRUCTION_SIZE];
	size_t size = qemu_plugin_insn_data(insn, bytes, sizeof(bytes));
	bool touches_memory;
	struct work work;

	if (!decode_work(bytes, size, &work, &touches_memory))
		return;
	if (!touches_memory)
		tally_before(insn, work);
	else if (i + 1 < qemu_plugin_tb_n_insns(block))
		tally_before(qemu_plugin_tb_get_insn(block, i + 1), work);
	else
		tally_after_first_access(insn, work);
}

static void add_length(struct qemu_plugin_tb *block, qemu_plugin_u64 entry)
{
	qemu_plugin_register_vcpu_tb_exec_inline_per_vcpu(block, QEMU_PLUGIN_INLINE_ADD_U64, entry,
							  qemu_plugin_tb_n_insns(block));
}

void tally_instrument(struct qemu_plugin_tb *block)
{
	uint64_t address = qemu_plugin_tb_vaddr(block);

	if (address < KERNEL_START) {
		add_length(block, SCORE(tallies.user_instructions));
		for (size_t i = 0; i < qemu_plugin_tb_n_insns(block); i++)
			instrument_work(block, i);
		return;
	}

	add_length(block, SCORE(tallies.kernel_instructions));
	if (address < MODULES_START)
		add_length(block, SCORE(instructions_since_module));
	else
		qemu_plugin_register_vcpu_tb_exec_inline_per_vcpu(block,
								  QEMU_PLUGIN_INLINE_STORE_U64,
								  SCORE(instructions_since_module),
								  0);
}
