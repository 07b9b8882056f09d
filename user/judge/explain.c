// SPDX-License-Identifier: GPL-2.0
#include "judge/algebra.h"
#include "judge/explain.h"

/* Finds weights under which the metric's own events would be right. */
static bool reweigh(const struct metric *metric, const int32_t cells[][WORKLOAD_COUNT],
		    const int32_t wanted[WORKLOAD_COUNT], GString *text, const struct part *part)
{
	int32_t counts[MAX_TERMS][WORKLOAD_COUNT], target[WORKLOAD_COUNT];
	bool responds[MAX_TERMS] = { false };
	const int32_t *vectors[MAX_TERMS];
	struct ratio weights[MAX_TERMS];
	bool wants_any = false;
	size_t rows = 0;

	for_each_workload(w) {
		bool known = wanted[w] != MEANING_OPEN;

		for (unsigned int i = 0; i < metric->term_count; i++)
			known &= cells[i][w] != CELL_MISSING;
		if (!known)
			continue;
		for (unsigned int i = 0; i < metric->term_count; i++) {
			counts[i][rows] = cells[i][w];
			responds[i] |= cells[i][w];
		}
		wants_any |= wanted[w];
		target[rows++] = wanted[w] * CELL_SCALE;
	}
	for (unsigned int i = 0; i < metric->term_count; i++)
		vectors[i] = counts[i];
	if (!wants_any || !combine(vectors, metric->term_count, target, rows, weights))
		return false;
	for (unsigned int i = 0; i < metric->term_count; i++) {
		if (!responds[i] || ratio_equal(weights[i], part->weights[i]))
			continue;
		if (ratio_is_zero(weights[i]))
			append_part(text, "; ", "%s does not belong in it", metric->terms[i].name);
		else
			append_part(text, "; ", "%s has weight %g; it needs %g",
				    metric->terms[i].name, ratio_real(part->weights[i]),
				    ratio_real(weights[i]));
	}
	return text->len;
}

static bool reads_in_unit(const struct mismatch *mismatch, enum unit unit)
{
	return mismatch->expected &&
	       ratio_equal(mismatch->observed,
			   whole((int64_t)workload_weight(mismatch->workload, unit) * CELL_SCALE));
}

static void describe_witness(const struct metric *metric, const int32_t cells[][WORKLOAD_COUNT],
			     const struct mismatch *mismatch, GString *text)
{
	g_autoptr(GString) names = g_string_new(NULL);
	const int w = mismatch->workload;

	if (reads_in_unit(mismatch, UNIT_FLOPS)) {
		g_string_append(text, "it counts FLOPs, not instructions");
		return;
	}
	if (reads_in_unit(mismatch, UNIT_INSTRUCTIONS)) {
		g_string_append(text, "it counts instructions or uops, not FLOPs");
		return;
	}
	for (unsigned int i = 0; i < metric->term_count; i++)
		if (cells[i][w] && !ratio_is_zero(mismatch->part->weights[i]))
			append_part(names, " and ", "%s", metric->terms[i].name);
	if (!names->len) {
		g_string_append_printf(text, "none of its events counts %s", workloads[w].name);
		return;
	}
	g_string_append_printf(text, "it counts %s%s, through %s", workloads[w].name,
			       mismatch->expected ? " with the wrong weight" :
						    ", which it must leave out",
			       names->str);
}

char *explain_mismatch(const struct metric *metric, const int32_t cells[][WORKLOAD_COUNT],
		       const struct mismatch *mismatch)
{
	const struct part *part = mismatch->part;
	int32_t exact[WORKLOAD_COUNT], granted[WORKLOAD_COUNT];
	GString *text = g_string_new(NULL);

	meaning_counts(&part->meaning, metric->pmu, 0, exact);
	meaning_counts(&part->meaning, metric->pmu, metric->pmu->limits, granted);
	if (!reweigh(metric, cells, exact, text, part) &&
	    !reweigh(metric, cells, granted, text, part))
		describe_witness(metric, cells, mismatch, text);
	if (metric->part_count > 1)
		g_string_prepend(text, part == metric->parts ? "in the numerator, " :
							       "in the denominator, ");
	return g_string_free(text, false);
}

char *explain_encodings(const struct metric *metric)
{
	GString *text = g_string_new(NULL);

	for (unsigned int i = 0; i < metric->term_count; i++) {
		const struct term *term = &metric->terms[i];

		if (!term_misencoded(term) || !metric_reads(metric, i))
			continue;
		append_part(text, "; ", "%s %s ",
			    metric->dialect == DIALECT_LIBPFM4 ? "libpfm4 gives" :
								 "the table gives",
			    term->name);
		if (term->event.code != term->documented.code)
			g_string_append_printf(text,
					       "event code 0x%02x, and the documented one is 0x%02x",
					       term->event.code, term->documented.code);
		else
			g_string_append_printf(text,
					       "umask 0x%02x, and the documented one is 0x%02x",
					       term->event.umask, term->documented.umask);
	}
	return g_string_free(text, !text->len);
}
