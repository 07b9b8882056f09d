// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "cpu/names.h"
#include "formats/likwid/plan.h"
#include "judge/solution.h"

/* Whether @line's formula, under @plan, already is @solution. */
static bool formula_stands(struct likwid_plan *plan, const struct likwid_line *line,
			   const struct solution *solution)
{
	const struct likwid_set set = likwid_plan_set(plan);
	struct metric trial = { .pmu = plan->pmu, .dialect = DIALECT_LIKWID };

	if (!likwid_evaluate(plan->mapping, &set, line, &trial))
		return false;
	for (unsigned int part = 0; part < trial.part_count; part++) {
		const struct sum *sum = &solution->sums[part];
		unsigned int matched = 0;

		for (unsigned int i = 0; i < trial.term_count; i++) {
			struct ratio weight = whole(0);

			for (unsigned int j = 0; j < sum->count; j++)
				if (event_equal(sum->addends[j].event, trial.terms[i].event))
					weight = sum->addends[j].weight;
			if (!ratio_equal(weight, trial.parts[part].weights[i]))
				return false;
			matched += !ratio_is_zero(weight);
		}
		if (matched != sum->count)
			return false;
	}
	return true;
}

/* The last divisor in @formula, outside parentheses, that is no bare number. */
static char *last_divisor(const char *formula)
{
	const char *start = NULL, *end = NULL;
	int depth = 0;

	for (const char *at = formula; *at; at++) {
		if (!depth && start && !end && strchr("+-*/", *at))
			end = at;
		if (!depth && *at == '/' && !g_ascii_isdigit(at[1])) {
			start = at + 1;
			end = NULL;
		}
		depth += (*at == '(') - (*at == ')');
	}
	return start ? g_strndup(start, end ? (size_t)(end - start) : strlen(start)) : NULL;
}

/* What follows the FLOPs in an operational intensity, "/(...)", if it is sound as it stands. */
static const char *bytes_of(struct likwid_plan *plan, const struct likwid_line *line)
{
	struct metric trial = { .pmu = plan->pmu, .dialect = DIALECT_LIKWID };
	const struct likwid_set set = likwid_plan_set(plan);
	g_autofree char *divisor = last_divisor(line->formula);
	struct value value;
	struct ratio rest;

	if (!divisor ||
	    !likwid_value(&(struct formula){ plan->mapping, &trial }, &set, divisor, &value) ||
	    !value.opaque)
		return NULL;
	rest = value_unspelled_bytes(&value);
	if (ratio_den(rest) != 1)
		return NULL;
	return mapping_printf(plan->mapping, rest.num == 1 ? "/%s" : "/%s/%jd.0", divisor,
			      (intmax_t)rest.num);
}

static char *spell_sum(const struct likwid_plan *plan, const struct sum *sum,
		       const int counters[MAX_TERMS])
{
	g_auto(GStrv) names = g_new0(char *, sum->count + 1);

	for (unsigned int i = 0; i < sum->count; i++)
		names[i] = g_strdup(plan->slots[counters[i]].counter);
	return sum_format(sum, names, SUM_COMPACT);
}

static const char *spell_formula(struct likwid_plan *plan, const struct likwid_line *line,
				 const struct solution *solution,
				 int counters[MAX_PARTS][MAX_TERMS])
{
	g_autofree char *sum = spell_sum(plan, &solution->sums[0], counters[0]);
	g_autofree char *all = NULL;
	const char *bytes;

	if (line->claim.shape == SHAPE_RATE)
		return mapping_printf(plan->mapping, "%.1E*(%s)/time",
				      ratio_real(line->claim.scale), sum);
	if (line->claim.shape == SHAPE_SHARE) {
		all = spell_sum(plan, &solution->sums[1], counters[1]);
		return mapping_printf(plan->mapping, "100*(%s)/(%s)", sum, all);
	}
	bytes = bytes_of(plan, line);
	return bytes ? mapping_printf(plan->mapping, "(%s)%s", sum, bytes) : NULL;
}

/* The counters of a placed sum, with the MERGE above each pair. */
static unsigned int counters_of(const struct pmu *pmu, const struct sum *sum,
				const int counters[MAX_TERMS])
{
	unsigned int used = 0;

	for (unsigned int i = 0; i < sum->count; i++)
		used |= (pmu_event(pmu, sum->addends[i].event.code)->paired ? 3U : 1U)
			<< counters[i];
	return used;
}

static bool apply_solution(struct likwid_plan *plan, const struct likwid_line *line,
			   const struct solution *solution)
{
	struct likwid_plan attempt = *plan;
	g_autoptr(GString) fix = g_string_new(NULL);
	int counters[MAX_PARTS][MAX_TERMS];
	unsigned int used = 0;

	for (unsigned int part = 0; part < line->claim.part_count; part++) {
		if (!likwid_plan_place(&attempt, line, &solution->sums[part], counters[part]))
			return false;
		used |= counters_of(plan->pmu, &solution->sums[part], counters[part]);
	}
	for (int i = 0; i < LIKWID_COUNTERS; i++)
		if (used & attempt.changed & BIT(i))
			append_part(fix, "\n", "%s  %s", attempt.slots[i].counter,
				    attempt.slots[i].event);
	if (!formula_stands(&attempt, line, solution)) {
		const char *formula = spell_formula(&attempt, line, solution, counters);

		if (!formula)
			return false;
		mapping_edit(plan->mapping, line->formula_span, formula);
		append_part(fix, "\n", "%s  %s", line->name, formula);
	}
	*plan = attempt;
	line->metric->fix = mapping_printf(plan->mapping, "%s", fix->str);
	return true;
}

/* Other lines can share such an event, where a union would take a counter of its own. */
static bool is_programmed_or_basic(const struct metric *metric, struct event event, void *plan)
{
	return likwid_plan_has(metric, event, plan) ||
	       (!pmu_event(metric->pmu, event.code)->paired &&
		__builtin_popcount(event.umask) == 1);
}

static void mend_line(struct likwid_plan *plan, const struct likwid_line *line)
{
	static const event_filter filters[] = { likwid_plan_has, is_programmed_or_basic, NULL };

	for (size_t i = 0; i < ARRAY_SIZE(filters); i++) {
		struct solution solution;

		remedy_find(line->metric, filters[i], plan, &solution);
		g_free(solution.why_not_exact);
		if (solution.kind == line->metric->solution->kind &&
		    apply_solution(plan, line, &solution))
			return;
	}
	line->metric->why_unmended = line->claim.shape == SHAPE_PER_BYTE && !bytes_of(plan, line) ?
					     "its bytes must be mended by hand" :
					     "other lines need the counters that a fix would take";
}

/* One line's new event may be what an earlier line lacked. */
static void mend_lines(struct likwid_plan *plan, const struct likwid_group *group)
{
	const struct likwid_line *line;
	unsigned int before;

	do {
		before = plan->changed;
		for_each_item(line, group->lines)
			if (line->metric && line->metric->wants_fix && !line->metric->fix)
				mend_line(plan, line);
	} while (plan->changed != before);
}

/* A line that LIKWID ignores makes way for a new entry, or just goes if it is an FP event's. */
static void mend_duplicate(struct likwid_plan *plan, const struct likwid_entry *entry,
			   struct metric *metric)
{
	if (!metric || !names_look_like_fp(DIALECT_LIKWID, entry->event))
		return;
	for (int i = 0; i < LIKWID_COUNTERS; i++) {
		struct likwid_entry *slot = &plan->slots[i];

		if (plan->changed & BIT(i) && !slot->line.number) {
			slot->line = entry->line;
			metric->fix = mapping_printf(plan->mapping, "%s  %s", slot->counter,
						     slot->event);
			return;
		}
	}
	metric->fix = mapping_printf(plan->mapping, "#%s  %s", entry->counter, entry->event);
	mapping_edit(plan->mapping, entry->line.span, metric->fix);
}

/* After the last core counter's line, or where the event set ends. */
static struct span place_for_entries(const struct likwid_group *group)
{
	const struct likwid_entry *entry, *last = group->entries->pdata[group->entries->len - 1];

	for_each_item(entry, group->entries)
		if (likwid_core_counter(entry->counter) >= 0)
			last = entry;
	return (struct span){ last->line.span.offset + last->line.span.length + 1, 0 };
}

void likwid_mend(struct mapping *mapping)
{
	const struct likwid_group *group = mapping->parsed;
	const struct metric *any = mapping->metrics->len ? mapping->metrics->pdata[0] : NULL;
	const struct likwid_entry *entry;
	struct likwid_plan plan;

	if (!any || !any->pmu || !group->entries->len)
		return;
	likwid_plan_init(&plan, mapping, any->pmu);
	mend_lines(&plan, group);
	for_each_item(entry, group->entries)
		mend_duplicate(&plan, entry, g_hash_table_lookup(group->duplicates, entry));
	for (int i = 0; i < LIKWID_COUNTERS; i++) {
		entry = &plan.slots[i];
		if (plan.changed & BIT(i))
			mapping_edit(mapping,
				     entry->line.number ? entry->line.span :
							  place_for_entries(group),
				     mapping_printf(mapping, "%s  %s%s", entry->counter,
						    entry->event, entry->line.number ? "" : "\n"));
	}
}
