// SPDX-License-Identifier: GPL-2.0
/* Finds the best definition that a file can spell, and applies a mender's edits. */
#include "formats/fix.h"
#include "judge/solver.h"

struct edit {
	struct span span;
	const char *text;
};

struct need mapping_need(const struct mapping *mapping, const struct metric *metric,
			 const struct pmu *pmu)
{
	struct need need = {
		.pmu = pmu,
		.dialect = mapping->format->dialect,
		.counters = mapping->format->counter_budget(pmu),
		.part_count = metric->part_count,
		/* A wrong metric is worth improving; a missing one is added only if it is exact. */
		.exact_only = metric->state == METRIC_UNDEFINED,
	};

	for (unsigned int i = 0; i < metric->part_count; i++)
		need.meanings[i] = metric->parts[i].meaning;
	return need;
}

static const struct event *unusable_event(struct mapping *mapping, const struct need *need,
					  const struct solution *solution)
{
	if (!solution->kind || !mapping->format->event_usable || need->meanings[0].like.code)
		return NULL;
	for (const struct sum *sum = solution->sums; sum < solution->sums + need->part_count; sum++)
		for (unsigned int i = 0; i < sum->count; i++)
			if (!mapping->format->event_usable(mapping, need->pmu,
							   sum->addends[i].event))
				return &sum->addends[i].event;
	return NULL;
}

/* Asking whether an event is usable can be slow, so only those of a solution are asked about. */
void mapping_solve(struct mapping *mapping, const struct metric *metric, struct solution *best)
{
	g_autoptr(GPtrArray) allowed = NULL;
	const struct candidate *candidate;
	const struct event *unusable;
	struct need need;

	*best = (struct solution){};
	if (metric->keep || !metric->pmu || !metric->part_count || !pmu_has_events(metric->pmu))
		return;
	need = mapping_need(mapping, metric, metric->pmu);
	solve_for(&need, NULL, best);
	while ((unusable = unusable_event(mapping, &need, best))) {
		allowed = allowed ?: need_candidates(&need);
		for_each_item(candidate, allowed)
			if (event_equal(candidate->event, *unusable))
				g_ptr_array_remove_index(allowed, candidate_at);
		solve_for(&need, allowed, best);
	}
}

void fix_clear(struct fix *fix)
{
	g_clear_pointer(&fix->more_lines, g_ptr_array_unref);
	g_free(fix->solution);
}

void fix_add_line(struct fix *fix, const char *line)
{
	GPtrArray *lines = fix->more_lines ?: g_ptr_array_new();

	if (!lines->len || lines->pdata[lines->len - 1] != line)
		g_ptr_array_add(lines, (char *)line);
	fix->more_lines = lines;
}

void mending_edit(struct mending *mending, struct span span, const char *text)
{
	const struct edit edit = { span, g_string_chunk_insert(mending->mapping->strings, text) };

	g_array_append_val(mending->edits, edit);
}

/* An insertion goes before a replacement at the same place. */
static int compare_edits(const void *left, const void *right)
{
	const struct span *a = left, *b = right;

	if (a->offset != b->offset)
		return a->offset < b->offset ? -1 : 1;
	return !!a->length - !!b->length;
}

static GString *apply_edits(const GString *text, GArray *edits)
{
	GString *mended = g_string_sized_new(text->len);
	size_t copied = 0;

	g_array_sort(edits, compare_edits);
	for (guint i = 0; i < edits->len; i++) {
		const struct edit *edit = &g_array_index(edits, struct edit, i);

		if (edit->span.offset > copied)
			g_string_append_len(mended, text->str + copied,
					    (gssize)(MIN(edit->span.offset, text->len) - copied));
		/* A line added after a last line that has no newline. */
		if (edit->span.offset > text->len && mended->len &&
		    mended->str[mended->len - 1] != '\n')
			g_string_append_c(mended, '\n');
		g_string_append(mended, edit->text);
		copied = MIN(edit->span.offset + edit->span.length, text->len);
	}
	return g_string_append(mended, text->str + copied);
}

GString *mapping_mend(struct mapping *mapping, const GPtrArray *fixes)
{
	g_autoptr(GArray) edits = g_array_new(false, false, sizeof(struct edit));
	struct fix *fix;

	for_each_item(fix, fixes) {
		fix->text = NULL;
		fix->why_not = NULL;
		fix->named_text = NULL;
		fix->note = NULL;
		g_clear_pointer(&fix->more_lines, g_ptr_array_unref);
	}
	if (fixes->len && mapping->format->mend)
		mapping->format->mend(&(struct mending){ mapping, fixes, edits });
	return apply_edits(mapping->text, edits);
}
