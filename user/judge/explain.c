// SPDX-License-Identifier: GPL-2.0
/* Words the reasons why a formula is wrong. */
#include "judge/algebra.h"
#include "judge/explain.h"
#include "model/describe.h"

/* The start of a reason about one part of a share. */
static const char *part_label(const struct metric *metric, const struct part *part)
{
	if (metric->part_count == 1)
		return "";
	return part == metric->parts ? "in the numerator, " : "in the denominator, ";
}

/* Finds weights under which the metric's own events would be right. */
static bool reweigh(const struct metric *metric, const int32_t cells[][WORKLOAD_COUNT],
		    const int32_t wanted[WORKLOAD_COUNT], const struct part *part,
		    struct finding *finding)
{
	const guint reasons_before = finding->reasons->len;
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
		const char *label = finding->reasons->len == reasons_before ?
					    part_label(metric, part) :
					    "";

		if (!responds[i] || ratio_equal(weights[i], part->weights[i]))
			continue;
		if (ratio_is_zero(weights[i]))
			finding_add_reason(finding, "%s%s does not belong in it", label,
					   metric->terms[i].name);
		else
			finding_add_reason(finding, "%s%s has weight %g; it needs %g", label,
					   metric->terms[i].name, ratio_real(part->weights[i]),
					   ratio_real(weights[i]));
	}
	return finding->reasons->len > reasons_before;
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

void explain_mismatch(const struct metric *metric, const int32_t cells[][WORKLOAD_COUNT],
		      const struct mismatch *mismatch, struct finding *finding)
{
	const struct part *part = mismatch->part;
	g_autoptr(GString) text = g_string_new(part_label(metric, part));
	g_autofree char *counts = NULL;
	int32_t exact[WORKLOAD_COUNT], granted[WORKLOAD_COUNT];

	meaning_counts(&part->meaning, metric->pmu, 0, exact);
	meaning_counts(&part->meaning, metric->pmu, metric->pmu->limits, granted);
	if (reweigh(metric, cells, exact, part, finding) ||
	    reweigh(metric, cells, granted, part, finding))
		return;
	describe_witness(metric, cells, mismatch, text);
	if (ratio_is_zero(mismatch->observed))
		counts = part_describe(metric, part);
	if (counts)
		g_string_append_printf(text, ": it counts %s", counts);
	finding_add_reason(finding, "%s", text->str);
}

void explain_encodings(const struct metric *metric, struct finding *finding)
{
	for (unsigned int i = 0; i < metric->term_count; i++) {
		const struct term *term = &metric->terms[i];
		const bool in_code = term->event.code != term->documented.code;

		if (term_misencoded(term) && metric_reads(metric, i))
			finding_add_reason(finding,
					   "%s gives %s %s 0x%02x, and the documented one is 0x%02x",
					   term->by_libpfm4 ? "libpfm4" : "the table", term->name,
					   in_code ? "event code" : "umask",
					   in_code ? term->event.code : term->event.umask,
					   in_code ? term->documented.code :
						     term->documented.umask);
	}
}
