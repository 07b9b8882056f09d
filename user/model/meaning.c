// SPDX-License-Identifier: GPL-2.0
/* What PAPI's FP presets mean, and the counts that a meaning asks for. */
#include "model/meaning.h"
#include "util/nearest.h"

/* clang-format off */
/* Only the two recent presets say anything of half precision. */
#define ANY_FP(ops, widths, what) \
	.counted = { PRECISIONS_SP_DP, ops, widths }, .unit = (what), .open_precisions = PRECISION_HP
#define ONE_OP(op) ANY_FP(op, WIDTHS_ALL, UNIT_INSTRUCTIONS)
#define FLOPS(precision) { { precision, OPS_ARITHMETIC, WIDTHS_ALL }, UNIT_FLOPS }
#define VECTORS(precision) { { precision, OPS_ARITHMETIC, WIDTHS_PACKED }, UNIT_INSTRUCTIONS }

const struct preset presets[PRESET_COUNT] = {
	{ "PAPI_FP_OPS", { ANY_FP(OPS_ARITHMETIC, WIDTHS_ALL, UNIT_FLOPS) } },
	{ "PAPI_SP_OPS", FLOPS(PRECISION_SP) },
	{ "PAPI_DP_OPS", FLOPS(PRECISION_DP) },
	{ "PAPI_HP_OPS", FLOPS(PRECISION_HP), .recent = true },
	{ "PAPI_FP_INS", { ONE_OP(OPS_ARITHMETIC), .simd_controls_open = true } },
	{ "PAPI_VEC_INS", { ANY_FP(OPS_ARITHMETIC, WIDTHS_PACKED, UNIT_INSTRUCTIONS),
			    .simd_controls_open = true } },
	{ "PAPI_VEC_SP", VECTORS(PRECISION_SP) },
	{ "PAPI_VEC_DP", VECTORS(PRECISION_DP) },
	{ "PAPI_VEC_HP", VECTORS(PRECISION_HP), .recent = true },
	{ "PAPI_FAD_INS", { ONE_OP(OP_ADD), .open_ops = OP_SUB | OP_FMA } },
	{ "PAPI_FML_INS", { ONE_OP(OP_MUL), .open_ops = OP_FMA } },
	{ "PAPI_FDV_INS", { ONE_OP(OP_DIV) } },
	{ "PAPI_FSQ_INS", { ONE_OP(OP_SQRT) } },
	{ "PAPI_FMA_INS", { ONE_OP(OP_FMA) } },
};

/* clang-format on */

#define PREFIX "PAPI_"

const char *preset_short_name(const struct preset *preset)
{
	return preset->name + strlen(PREFIX);
}

static const struct preset *find_short(const char *name)
{
	for (size_t i = 0; i < PRESET_COUNT; i++)
		if (same_name(name, preset_short_name(&presets[i])))
			return &presets[i];
	return NULL;
}

const char *without_papi_prefix(const char *name)
{
	return after_prefix(name, PREFIX) ?: name;
}

const struct preset *preset_find(const char *name)
{
	const char *rest = without_papi_prefix(name);

	return rest == name ? NULL : find_short(rest);
}

const struct preset *preset_named(const char *name)
{
	return find_short(without_papi_prefix(name));
}

bool preset_refuse(const char *typed, GError **error)
{
	g_autoptr(GPtrArray) names = g_ptr_array_new();
	g_autofree char *hint = NULL;

	for (size_t i = 0; i < PRESET_COUNT; i++)
		g_ptr_array_add(names, (char *)preset_short_name(&presets[i]));
	hint = nearest_names(typed, names);
	return fail(error, "--metric takes a preset's name, such as DP_OPS, and not '%s'%s", typed,
		    hint);
}

bool meaning_equal(const struct meaning *a, const struct meaning *b)
{
	return a->counted.precisions == b->counted.precisions && a->counted.ops == b->counted.ops &&
	       a->counted.widths == b->counted.widths && a->unit == b->unit &&
	       a->open_ops == b->open_ops && a->open_precisions == b->open_precisions &&
	       a->simd_controls_open == b->simd_controls_open && event_equal(a->like, b->like);
}

static struct meaning grant(struct meaning meaning, unsigned int limits)
{
	if (limits & LIMIT_FMA_TWICE && meaning.unit == UNIT_INSTRUCTIONS &&
	    meaning.counted.ops & ~meaning.open_ops & OP_FMA)
		meaning.unit = UNIT_FMA_TWICE;
	if (limits & LIMIT_DIV_WITH_SQRT && meaning.counted.ops & OPS_DIV_SQRT)
		meaning.counted.ops |= OPS_DIV_SQRT;
	if (limits & LIMIT_SP_WITH_DP && meaning.counted.precisions & PRECISIONS_SP_DP)
		meaning.counted.precisions |= PRECISIONS_SP_DP;
	return meaning;
}

static bool leaves_open(const struct meaning *meaning, int w)
{
	const struct work kind = workloads[w].kind;

	if (!workload_is_judged(w))
		return true;
	if (kind.ops & OPS_CONTROL)
		return meaning->simd_controls_open && workload_is_simd_control(w);
	/* A dot product is the only BF16 arithmetic there is. */
	if (kind.ops == OP_DOT)
		return !work_includes(meaning->counted, w);
	return kind.ops & meaning->open_ops || kind.precisions & meaning->open_precisions;
}

void meaning_counts(const struct meaning *meaning, const struct pmu *pmu, unsigned int limits,
		    int32_t counts[WORKLOAD_COUNT])
{
	const struct meaning granted = grant(*meaning, limits);

	if (meaning->like.code) {
		uint8_t certainty[WORKLOAD_COUNT];

		event_counts(pmu_event(pmu, meaning->like.code), meaning->like.umask, counts,
			     certainty);
		for_each_workload(w)
			if (certainty[w] < CERTAINTY_READ)
				counts[w] = MEANING_OPEN;
		return;
	}
	for_each_workload(w) {
		if (leaves_open(&granted, w))
			counts[w] = MEANING_OPEN;
		else
			counts[w] = work_includes(granted.counted, w) ?
					    workload_weight(w, granted.unit) :
					    0;
	}
}

unsigned int meaning_limits(const struct meaning *meaning, const struct pmu *pmu)
{
	unsigned int limits = 0;

	for (unsigned int limit = 1; limit <= pmu->limits; limit <<= 1) {
		const struct meaning granted = grant(*meaning, limit & pmu->limits);

		if (granted.unit != meaning->unit || granted.counted.ops != meaning->counted.ops ||
		    granted.counted.precisions != meaning->counted.precisions)
			limits |= limit;
	}
	return limits;
}

char *limits_describe(unsigned int limits)
{
	static const char *const texts[] = {
		"counts an FMA as two instructions",
		"does not separate divide from square root",
		"does not separate SP from DP",
	};
	GString *text = g_string_new(NULL);

	for (size_t i = 0; i < ARRAY_SIZE(texts); i++)
		if (limits & BIT(i))
			append_part(text, " and ", "%s", texts[i]);
	return g_string_free(g_string_prepend(text, "the hardware "), false);
}
