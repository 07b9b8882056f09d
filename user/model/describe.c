// SPDX-License-Identifier: GPL-2.0
/* Finds the class of work, and the unit, that some counts stand for. */
#include "model/describe.h"

#define IRREGULAR "an irregular part"

static bool counts_in_unit(const int32_t counts[WORKLOAD_COUNT], const struct workload_set *rows,
			   struct work class, enum unit unit)
{
	for_each_workload(w)
		if (rows->has[w] && !(workloads[w].kind.ops & OPS_CONTROL) &&
		    counts[w] != work_includes(class, w) * workload_weight(w, unit))
			return false;
	return true;
}

char *counts_describe(const int32_t counts[WORKLOAD_COUNT], const struct workload_set *rows)
{
	static const struct {
		enum unit unit;
		const char *text;
	} units[] = {
		{ UNIT_INSTRUCTIONS, "instructions" },
		{ UNIT_FLOPS, "FLOPs" },
		{ UNIT_FMA_TWICE, "instructions, an FMA as two," },
	};
	struct work class = {}, whole_class = {};
	const char *unit = IRREGULAR;
	g_autofree char *work = NULL;
	bool controls = false;

	for_each_workload(w) {
		if (workloads[w].kind.ops & OPS_CONTROL) {
			controls |= counts[w];
		} else if (rows->has[w]) {
			work_widen(&whole_class, w);
			if (counts[w])
				work_widen(&class, w);
		}
	}
	if (!class.ops)
		return NULL;
	/* "DP" needs no list of operations just because BF16 has one that DP lacks. */
	whole_class.ops = 0;
	for_each_workload(w)
		if (rows->has[w] && workloads[w].kind.precisions & class.precisions)
			whole_class.ops |= workloads[w].kind.ops;
	for (size_t i = ARRAY_SIZE(units); i--;)
		if (counts_in_unit(counts, rows, class, units[i].unit))
			unit = units[i].text;
	work = work_describe(class, whole_class);
	return g_strdup_printf("%s of %s%s", unit, work,
			       controls ? ", and moves or integer SIMD too" : "");
}

/* Appends the words for @values on @precisions, if they are one multiple of a unit throughout. */
static bool append_regular(GString *text, const struct ratio *values,
			   const struct workload_set *rows, unsigned int precisions)
{
	int first = -1;

	for_each_workload(w)
		if (first < 0 && rows->has[w] && workloads[w].kind.precisions & precisions &&
		    !ratio_is_zero(values[w]))
			first = w;
	for (enum unit unit = UNIT_FLOPS; unit <= UNIT_INSTRUCTIONS && first >= 0; unit++) {
		const struct ratio factor = ratio_div(values[first],
						      whole(workload_weight(first, unit)));
		int32_t counts[WORKLOAD_COUNT] = {};
		g_autofree char *words = NULL;

		for_each_workload(w) {
			const struct ratio count = ratio_div(values[w], factor);

			if (rows->has[w] && workloads[w].kind.precisions & precisions)
				counts[w] = ratio_den(count) == 1 ?
						    (int32_t)CLAMP(count.num, -1, INT16_MAX) :
						    -1;
		}
		words = counts_describe(counts, rows);
		if (!words || g_str_has_prefix(words, IRREGULAR))
			continue;
		if (ratio_equal(factor, whole(1)))
			append_part(text, " + ", "%s", words);
		else
			append_part(text, " + ", "%g x %s", ratio_real(factor), words);
		return true;
	}
	return first < 0;
}

char *part_describe(const struct metric *metric, const struct part *part)
{
	g_autoptr(GString) text = g_string_new(NULL);
	int32_t cells[MAX_TERMS][WORKLOAD_COUNT];
	struct ratio values[WORKLOAD_COUNT] = {};
	struct workload_set rows = {};

	for (unsigned int i = 0; i < metric->term_count; i++)
		documented_cells(metric->pmu, metric->terms[i].event, CERTAINTY_READ, cells[i]);
	for_each_workload(w) {
		rows.has[w] = workload_is_basic(w) &&
			      part_value(metric, part, cells, w, &values[w]);
		values[w] = rows.has[w] ? ratio_div(values[w], whole(CELL_SCALE)) : whole(0);
	}
	if (!append_regular(text, values, &rows, PRECISIONS_FP))
		for (unsigned int precision = PRECISION_BF16; precision >= PRECISION_SP;
		     precision >>= 1)
			if (!append_regular(text, values, &rows, precision))
				return NULL;
	return text->len ? g_strdup(text->str) : NULL;
}
