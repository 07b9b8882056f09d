// SPDX-License-Identifier: GPL-2.0
/* The table of workloads, and running one of them. */
#include <pmmintrin.h>
#include <string.h>

#include "workload/workload.h"

#define MXCSR_FLUSH (_MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON)
#define EIGHT(x) { x, x, x, x, x, x, x, x }

#define WORKLOAD(name, precision, op, width, form, ...)                            \
	void loop_##precision##_##op##_##width##_##form##_vex(uint64_t iterations, \
							      const void *operand, \
							      uint64_t singles);   \
	void loop_##precision##_##op##_##width##_##form##_sse(uint64_t iterations, \
							      const void *operand, \
							      uint64_t singles);
#include "workload/table.def"
#undef WORKLOAD

const struct workload workloads[WORKLOAD_COUNT] = {
#define WORKLOAD(name, precision, op, width, form, isa, ...) \
	{ name,                                              \
	  { PRECISION_##precision, OP_##op, WIDTH_##width }, \
	  FORM_##form,                                       \
	  ISA_##isa,                                         \
	  loop_##precision##_##op##_##width##_##form##_vex,  \
	  loop_##precision##_##op##_##width##_##form##_sse },
#include "workload/table.def"
#undef WORKLOAD
};

static int lanes(struct work kind)
{
	const int bytes = kind.widths == WIDTH_512 ? 64 : kind.widths == WIDTH_256 ? 32 : 16;

	if (kind.widths == WIDTH_SCALAR)
		return 1;
	return bytes / (kind.precisions == PRECISION_DP ? 8 :
			kind.precisions == PRECISION_SP ? 4 :
							  2);
}

int workload_weight(int w, enum unit unit)
{
	const struct work kind = workloads[w].kind;
	const int per_lane = kind.ops & (OP_FMA | OP_DOT) ? 2 : 1;

	if (unit == UNIT_INSTRUCTIONS)
		return 1;
	return unit == UNIT_FLOPS ? per_lane * lanes(kind) : per_lane;
}

int workload_find(const char *name)
{
	for_each_workload(w)
		if (!g_strcmp0(name, workloads[w].name))
			return w;
	return -1;
}

static const uint64_t *operand_of(const struct workload *workload)
{
	/* Near 1 in every format, and small enough to be denormal in SP and DP alike. */
	static alignas(64) const uint64_t normal[] = EIGHT(0x3ff03f803f803f80);
	static alignas(64) const uint64_t denormal[] = EIGHT(0x0000010000000100);

	return workload->form == FORM_DENORMAL ? denormal : normal;
}

void workload_retire(int w, unsigned int isa, uint64_t instructions)
{
	const struct workload *workload = &workloads[w];
	const unsigned int saved = _mm_getcsr();

	/* Intel's counts are specified only with FTZ and DAZ set. */
	_mm_setcsr(workload->form == FORM_DENORMAL ? saved & ~MXCSR_FLUSH : saved | MXCSR_FLUSH);
	(isa & ISA_AVX ? workload->vex : workload->sse)(instructions / INSTRUCTIONS_PER_ITERATION,
							operand_of(workload),
							instructions % INSTRUCTIONS_PER_ITERATION);
	_mm_setcsr(saved);
}

static void describe_bits(GString *text, unsigned int bits, unsigned int whole,
			  const char *const names[], size_t count)
{
	const char *separator = " ";

	if ((bits & whole) == whole)
		return;
	for (size_t i = 0; i < count; i++) {
		if (bits & BIT(i)) {
			append_part(text, separator, "%s", names[i]);
			separator = "/";
		}
	}
}

char *work_describe(struct work class, struct work whole)
{
	static const char *const precisions[] = { "non-FP", "SP", "DP", "HP", "BF16", "x87" };
	static const char *const ops[] = { "add", "sub",     "mul",  "div", "sqrt",
					   "FMA", "integer", "move", "dot" };
	static const char *const widths[] = { "scalar", "128-bit", "256-bit", "512-bit" };
	GString *text = g_string_new(NULL);

	describe_bits(text, class.widths, whole.widths, widths, ARRAY_SIZE(widths));
	describe_bits(text, class.precisions, whole.precisions, precisions, ARRAY_SIZE(precisions));
	describe_bits(text, class.ops, whole.ops, ops, ARRAY_SIZE(ops));
	if (!text->len)
		g_string_append(text, "all FP arithmetic");
	return g_string_free(text, false);
}

char *workload_describe(int w)
{
	const struct work kind = workloads[w].kind;
	const struct work all_but_precision = { PRECISION_NONE, OPS_ALL, WIDTHS_ALL };

	if (kind.ops == OP_INTEGER)
		return g_strdup(kind.widths == WIDTH_SCALAR ? "integer add" : "integer SIMD add");
	return work_describe(kind, kind.ops == OP_MOVE ?
					   all_but_precision :
					   (struct work){ PRECISIONS_ALL, OPS_ALL, WIDTHS_ALL });
}
