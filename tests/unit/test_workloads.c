// SPDX-License-Identifier: GPL-2.0
/* Steps through each workload, and holds what really runs against what it declares. */
#include <Zydis/Zydis.h>
#include <signal.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/user.h>
#include <sys/wait.h>
#include <unistd.h>

#include "matmul/product.h"
#include "support.h"

#define INSTRUCTIONS 23
#define MXCSR_FTZ_DAZ 0x8040

/*
 * One instruction as its mnemonic and operands describe it; no operation if it is of no interest.
 */
struct seen {
	struct work kind;
	int flops;
	bool masked, memory, legacy;
	ZydisRegister destination;
};

static unsigned int operation_of(const char *mnemonic)
{
	static const struct {
		const char *stem;
		enum operation op;
	} stems[] = {
		{ "fmadd", OP_FMA },	  { "add", OP_ADD },	  { "sub", OP_SUB },
		{ "mul", OP_MUL },	  { "div", OP_DIV },	  { "sqrt", OP_SQRT },
		{ "min", OP_MIN },	  { "max", OP_MAX },	  { "cmp", OP_COMPARE },
		{ "cvt", OP_CONVERT },	  { "hadd", OP_HADD },	  { "dp", OP_DOT },
		{ "rcp", OP_RECIPROCAL }, { "padd", OP_INTEGER }, { "movaps", OP_MOVE },
	};

	for (size_t i = 0; i < ARRAY_SIZE(stems); i++)
		if (g_str_has_prefix(mnemonic, stems[i].stem))
			return stems[i].op;
	return 0;
}

static void classify_simd(const char *mnemonic, int register_bits, struct seen *seen)
{
	/* A conversion is named for its source, which comes first. */
	const char *suffix = seen->kind.ops == OP_CONVERT ? mnemonic + strlen("cvt") :
							    mnemonic + strlen(mnemonic) - 2;
	const bool bf16 = strstr(mnemonic, "bf16"), control = seen->kind.ops & OPS_CONTROL;
	const bool scalar = !control && suffix[0] == 's';
	const int bits = bf16 || suffix[1] == 'h' ? 16 : suffix[1] == 'd' ? 64 : 32;

	seen->kind.precisions = control	   ? PRECISION_NONE :
				bf16	   ? PRECISION_BF16 :
				bits == 16 ? PRECISION_HP :
				bits == 32 ? PRECISION_SP :
					     PRECISION_DP;
	seen->kind.widths = scalar ? WIDTH_SCALAR : register_bits / 64;
	seen->flops = (scalar ? 1 : register_bits / bits) *
		      (seen->kind.ops & (OP_FMA | OP_DOT) ? 2 : 1);
}

static size_t decode(const void *code, struct seen *seen, ZydisMnemonic *which)
{
	ZydisDisassembledInstruction decoded;
	const ZydisDecodedOperand *first = decoded.operands;
	const char *mnemonic;

	assert_true(ZYAN_SUCCESS(ZydisDisassembleIntel(ZYDIS_MACHINE_MODE_LONG_64, 0, code,
						       ZYDIS_MAX_INSTRUCTION_LENGTH, &decoded)));
	*which = decoded.info.mnemonic;
	mnemonic = ZydisMnemonicGetString(*which);
	*seen = (struct seen){
		.masked = decoded.info.avx.mask.reg > ZYDIS_REGISTER_K0,
		.memory = strchr(decoded.text, '['),
		.legacy = *mnemonic != 'v',
		.destination = first->reg.value,
	};
	if (decoded.info.meta.isa_ext == ZYDIS_ISA_EXT_X87) {
		seen->kind = (struct work){ PRECISION_X87, operation_of(mnemonic + 1),
					    WIDTH_SCALAR };
		seen->flops = 1;
	} else if (strstr(decoded.text, "mm")) {
		seen->kind.ops = operation_of(mnemonic + !seen->legacy);
		if (seen->kind.ops)
			classify_simd(mnemonic + !seen->legacy,
				      ZydisRegisterGetWidth(ZYDIS_MACHINE_MODE_LONG_64,
							    first->reg.value),
				      seen);
	} else if (*which == ZYDIS_MNEMONIC_ADD) {
		seen->kind = (struct work){ PRECISION_NONE, OP_INTEGER, WIDTH_SCALAR };
	}
	return decoded.info.length;
}

struct trace {
	GArray *seen;
	unsigned int mxcsr; /* at the first instruction of interest in @code */
};

/* Runs @call in a child, one instruction at a time. With @code, only that function is recorded. */
static struct trace step_through(void (*call)(const void *data), const void *data, const void *code)
{
	struct trace trace = { g_array_new(false, false, sizeof(struct seen)) };
	const pid_t child = fork();
	bool inside = !code;
	int status;

	if (!child) {
		ptrace(PTRACE_TRACEME, 0, NULL, NULL);
		raise(SIGSTOP);
		call(data);
		_exit(0);
	}
	while (waitpid(child, &status, 0) == child && WIFSTOPPED(status)) {
		struct user_fpregs_struct fp;
		struct user_regs_struct registers;
		ZydisMnemonic mnemonic;
		struct seen seen;

		assert_true(WSTOPSIG(status) == SIGTRAP || WSTOPSIG(status) == SIGSTOP);
		assert_int_equal(ptrace(PTRACE_GETREGS, child, NULL, &registers), 0);
		inside |= (const void *)registers.rip == code;
		decode((const void *)registers.rip, &seen, &mnemonic);
		if (inside && seen.kind.ops) {
			if (!trace.seen->len && !ptrace(PTRACE_GETFPREGS, child, NULL, &fp))
				trace.mxcsr = fp.mxcsr;
			g_array_append_val(trace.seen, seen);
		}
		ptrace(inside && code && mnemonic == ZYDIS_MNEMONIC_RET ? PTRACE_CONT :
									  PTRACE_SINGLESTEP,
		       child, NULL, NULL);
	}
	assert_true(WIFEXITED(status));
	return trace;
}

static void check_declaration(int w, const GArray *all, unsigned int instructions)
{
	const struct workload *workload = &workloads[w];
	const guint singles = instructions % INSTRUCTIONS_PER_ITERATION;
	const bool simd = workload->kind.precisions != PRECISION_X87 &&
			  w != WORKLOAD_NONE_INTEGER_SCALAR_PLAIN;

	if (all->len != instructions)
		fail_msg("%s retires %u instructions", workload->name, all->len);
	for (guint i = 0; i < all->len; i++) {
		const struct seen *seen = &g_array_index(all, struct seen, i);

		if (!work_includes(seen->kind, w) ||
		    seen->masked != (workload->form == FORM_MASKED) ||
		    seen->memory != (workload->form == FORM_MEMORY))
			fail_msg("%s retires another kind of instruction", workload->name);
		if (workload_is_judged(w) && !(workload->kind.ops & OPS_CONTROL))
			assert_int_equal(seen->flops, workload_weight(w, UNIT_FLOPS));
		/* The singles come first, and share one register. */
		for (guint j = i - (i - singles) % INSTRUCTIONS_PER_ITERATION;
		     simd && i >= singles && j < i; j++)
			assert_int_not_equal(seen->destination,
					     g_array_index(all, struct seen, j).destination);
	}
}

struct call {
	int w;
	unsigned int isa;
};

static void call_workload(const void *data)
{
	const struct call *call = data;

	workload_retire(call->w, call->isa, INSTRUCTIONS);
}

static void step_workloads(unsigned int isa)
{
	for_each_workload(w) {
		const struct workload *workload = &workloads[w];
		struct trace trace;

		if (!workload_runs_on(w, isa))
			continue;
		trace = step_through(call_workload, &(struct call){ w, isa },
				     isa & ISA_AVX ? workload->vex : workload->sse);
		check_declaration(w, trace.seen, INSTRUCTIONS);
		assert_int_equal(trace.mxcsr & MXCSR_FTZ_DAZ,
				 workload->form == FORM_DENORMAL ? 0 : MXCSR_FTZ_DAZ);
		for (guint i = 0; !(isa & ISA_AVX) && i < trace.seen->len; i++)
			assert_true(g_array_index(trace.seen, struct seen, i).legacy);
		g_array_unref(trace.seen);
	}
}

TEST(workloads_retire_what_they_declare)
{
	step_workloads(identity_isa());
}

TEST(legacy_forms_retire_the_same_without_avx)
{
	step_workloads(identity_isa() & ISA_SSE4);
}

/* This covers what the host cannot run, too, but only by reading it. */
TEST(every_loop_decodes_as_declared)
{
	unsigned int not_stepped = 0;

	for_each_workload(w) {
		g_autoptr(GArray) all = g_array_new(false, false, sizeof(struct seen));
		const char *code = (const char *)workloads[w].vex;
		ZydisMnemonic mnemonic;

		do {
			struct seen seen;

			code += decode(code, &seen, &mnemonic);
			if (seen.kind.ops)
				g_array_append_val(all, seen);
		} while (mnemonic != ZYDIS_MNEMONIC_RET);
		/* The test machine cannot skip an AVX-512 instruction that lies across two pages. */
		assert_int_equal((uintptr_t)workloads[w].vex / 4096, (uintptr_t)(code - 1) / 4096);
		check_declaration(w, all, 1 + INSTRUCTIONS_PER_ITERATION);
		not_stepped += !workload_runs_on(w, identity_isa());
	}
	print_message("# %u of %d workloads cannot run here: decoded, not stepped\n", not_stepped,
		      WORKLOAD_COUNT);
}

static void call_product(const void *product)
{
	product_run(product, 0, product_steps(product));
}

static void check_product(enum precision precision, unsigned int isa)
{
	const int order = 11; /* whole vectors and a tail, in each precision */
	struct product product;
	struct trace trace;
	int flops = 0;

	assert_true(product_init(&product, precision, order, isa));
	trace = step_through(call_product, &product, NULL);
	for (guint i = 0; i < trace.seen->len; i++) {
		const struct seen *seen = &g_array_index(trace.seen, struct seen, i);

		if (seen->kind.ops & OPS_ARITHMETIC) {
			assert_int_equal(seen->kind.precisions, precision);
			flops += seen->flops;
		}
	}
	assert_int_equal(flops, precision == PRECISION_NONE ? 0 : 2 * order * order * order);
	g_array_unref(trace.seen);
	product_clear(&product);
}

TEST(a_product_is_two_n_cubed_flops)
{
	for (enum precision precision = PRECISION_NONE; precision <= PRECISION_DP;
	     precision <<= 1) {
		check_product(precision, identity_isa());
		check_product(precision, ISA_SSE2);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(workloads_retire_what_they_declare),
		cmocka_unit_test(legacy_forms_retire_the_same_without_avx),
		cmocka_unit_test(every_loop_decodes_as_declared),
		cmocka_unit_test(a_product_is_two_n_cubed_flops),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
