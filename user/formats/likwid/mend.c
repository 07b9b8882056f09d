// SPDX-License-Identifier: GPL-2.0
/* Spells LIKWID's fixes: new formulas, and the event set that they need. */
#include <string.h>

#include "cpu/names.h"
#include "formats/likwid/plan.h"
#include "judge/solver.h"

/* Whether @line's formula, under @plan, already is @solution. */
static bool formula_equals(struct likwid_plan *plan, const struct likwid_line *line,
			   const struct solution *solution)
{
	const struct likwid_set set = likwid_plan_set(plan);
	struct metric trial = { .pmu = plan->pmu };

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

/*
 * The divisor in @formula, outside parentheses, that is no bare number; NULL unless there is one.
 */
static char *only_divisor(const char *formula)
{
	const char *start = NULL, *end = NULL;
	int depth = 0;

	for (const char *at = formula; *at; at++) {
		if (!depth && start && !end && strchr("+-*/", *at))
			end = at;
		if (!depth && *at == '/' && !g_ascii_isdigit(at[1])) {
			if (start)
				return NULL;
			start = at + 1;
		}
		depth += (*at == '(') - (*at == ')');
	}
	return start ? g_strndup(start, end ? (size_t)(end - start) : strlen(start)) : NULL;
}

/* What follows the FLOPs in an operational intensity, "/(...)", if it is sound as it stands. */
static const char *bytes_of(struct likwid_plan *plan, const struct likwid_line *line)
{
	struct metric trial = { .pmu = plan->pmu };
	const struct likwid_set set = likwid_plan_set(plan);
	g_autofree char *divisor = only_divisor(line->formula);
	struct value value;
	struct ratio rest;

	/* A ratio of two rates has the time in its divisor. */
	if (!divisor || strstr(divisor, "time") ||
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

static const char *spell_formula(struct likwid_plan *plan, const struct metric *metric,
				 const struct solution *solution,
				 int counters[MAX_PARTS][MAX_TERMS])
{
	g_autofree char *sum = spell_sum(plan, &solution->sums[0], counters[0]);
	const struct likwid_line *line = metric->origin;
	g_autofree char *all = NULL;
	const char *bytes;

	if (metric->shape == SHAPE_RATE || metric->shape == SHAPE_COUNT)
		return mapping_printf(plan->mapping, "%.1E*(%s)%s", ratio_real(metric->scale), sum,
				      metric->shape == SHAPE_RATE ? "/time" : "");
	if (metric->shape == SHAPE_SHARE) {
		all = spell_sum(plan, &solution->sums[1], counters[1]);
		return mapping_printf(plan->mapping, "%g*(%s)/(%s)",
				      PERCENT * ratio_real(metric->scale), sum, all);
	}
	bytes = metric->shape == SHAPE_PER_BYTE ? bytes_of(plan, line) : NULL;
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

static bool apply_solution(struct mending *mending, struct likwid_plan *plan, struct fix *fix,
			   const struct solution *solution)
{
	const struct likwid_line *line = fix->metric->origin;
	struct likwid_plan attempt = *plan;
	g_autoptr(GString) text = g_string_new(NULL);
	int counters[MAX_PARTS][MAX_TERMS];
	unsigned int used = 0;

	for (unsigned int part = 0; part < fix->metric->part_count; part++) {
		if (!likwid_plan_place(&attempt, line, &solution->sums[part], counters[part]))
			return false;
		used |= counters_of(plan->pmu, &solution->sums[part], counters[part]);
	}
	for (int i = 0; i < LIKWID_COUNTERS; i++)
		if (used & attempt.changed & BIT(i))
			append_part(text, "\n", "%s  %s", attempt.slots[i].counter,
				    attempt.slots[i].event);
	if (!formula_equals(&attempt, line, solution)) {
		const char *formula = spell_formula(&attempt, fix->metric, solution, counters);

		if (!formula)
			return false;
		mending_edit(mending, line->formula_span, formula);
		append_part(text, "\n", "%s  %s", line->name, formula);
	}
	*plan = attempt;
	fix->text = mapping_printf(plan->mapping, "%s", text->str);
	return true;
}

/* Which events a fix tries, in the order in which they disturb the event set. */
enum choice {
	CHOICE_PROGRAMMED,
	/* Also those of one umask bit: other lines can share them, as they cannot share a union. */
	CHOICE_SIMPLE,
	CHOICE_ANY,
};

static GPtrArray *candidates_for(const struct likwid_plan *plan, const struct need *need,
				 enum choice choice)
{
	g_autoptr(GPtrArray) all = need_candidates(need);
	GPtrArray *allowed = g_ptr_array_new();
	struct candidate *candidate;

	for_each_item(candidate, all) {
		const struct event event = candidate->event;
		const bool simple = !pmu_event(plan->pmu, event.code)->paired &&
				    __builtin_popcount(event.umask) == 1;

		if (choice == CHOICE_ANY || (choice == CHOICE_SIMPLE && simple) ||
		    likwid_plan_has(plan, event))
			g_ptr_array_add(allowed, candidate);
	}
	return allowed;
}

static void mend_line(struct mending *mending, struct likwid_plan *plan, struct fix *fix)
{
	const struct need need = mapping_need(plan->mapping, fix->metric, plan->pmu);
	const struct likwid_line *line = fix->metric->origin;

	for (enum choice choice = CHOICE_PROGRAMMED; choice <= CHOICE_ANY; choice++) {
		g_autoptr(GPtrArray) allowed = candidates_for(plan, &need, choice);
		struct solution solution;

		solve_for(&need, allowed, &solution);
		if (solution.kind == fix->solution->kind &&
		    apply_solution(mending, plan, fix, &solution))
			return;
	}
	if (fix->metric->shape == SHAPE_PER_BYTE && !bytes_of(plan, line))
		fix->why_not = "its bytes must be mended by hand";
	else if (fix->metric->shape == SHAPE_PER_CONTEXT || fix->metric->shape == SHAPE_CONTEXT_PER)
		fix->why_not = "what its FP count is set against must be mended by hand";
	else
		fix->why_not = "other lines need the counters that a fix would take";
}

/* One line's new event may be what an earlier line lacked. */
static void mend_lines(struct mending *mending, struct likwid_plan *plan)
{
	unsigned int before;
	struct fix *fix;

	do {
		before = plan->changed;
		for_each_item(fix, mending->fixes)
			if (fix->metric->pmu != plan->pmu)
				fix->why_not = "the group is being mended for another type of core";
			else if (fix->solution->kind && !fix->text)
				mend_line(mending, plan, fix);
	} while (plan->changed != before);
}

/* An entry that LIKWID ignores is replaced by a new one that a fix needs, or else commented out. */
static void mend_duplicate(struct mending *mending, struct likwid_plan *plan, struct fix *fix)
{
	const struct likwid_entry *entry = fix->metric->origin;

	for (int i = 0; i < LIKWID_COUNTERS; i++) {
		struct likwid_entry *slot = &plan->slots[i];

		if (plan->changed & BIT(i) && !slot->line.number) {
			slot->line = entry->line;
			fix->text = mapping_printf(plan->mapping, "%s  %s", slot->counter,
						   slot->event);
			return;
		}
	}
	fix->text = mapping_printf(plan->mapping, "#%s  %s", entry->counter, entry->event);
	mending_edit(mending, entry->line.span, fix->text);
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

/* A group has one event set, so it is mended for the PMU of the first fix. */
void likwid_mend(struct mending *mending)
{
	g_autoptr(GHashTable) to_mend = g_hash_table_new(NULL, NULL);
	struct mapping *mapping = mending->mapping;
	const struct likwid_group *group = mapping->parsed;
	struct fix *fix = mending->fixes->pdata[0];
	const struct pmu *pmu = fix->metric->pmu;
	struct likwid_plan plan;

	if (!pmu || !group->entries->len)
		return;
	for_each_item(fix, mending->fixes)
		if (fix->metric->pmu == pmu)
			g_hash_table_add(to_mend, (void *)fix->metric->origin);
	likwid_plan_init(&plan, mapping, pmu, to_mend);
	mend_lines(mending, &plan);
	for_each_item(fix, mending->fixes)
		if (fix->metric->removable)
			mend_duplicate(mending, &plan, fix);
	for (int i = 0; i < LIKWID_COUNTERS; i++) {
		const struct likwid_entry *entry = &plan.slots[i];

		if (plan.changed & BIT(i))
			mending_edit(mending,
				     entry->line.number ? entry->line.span :
							  place_for_entries(group),
				     mapping_printf(mapping, "%s  %s%s", entry->counter,
						    entry->event, entry->line.number ? "" : "\n"));
	}
}
