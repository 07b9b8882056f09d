// SPDX-License-Identifier: GPL-2.0
/* Assigns a fix's events to counters, changing the event set as little as it can. */
#include <stdlib.h>
#include <string.h>

#include "cpu/names.h"
#include "formats/likwid/plan.h"

void likwid_plan_init(struct likwid_plan *plan, struct mapping *mapping, const struct pmu *pmu,
		      GHashTable *to_mend)
{
	const struct likwid_group *group = mapping->parsed;
	const struct likwid_line *line;

	*plan = (struct likwid_plan){ mapping, pmu };
	for (int i = 0; i < LIKWID_COUNTERS; i++)
		if (group->set.core[i])
			plan->slots[i] = *group->set.core[i];
	for_each_item(line, group->lines)
		if (!g_hash_table_contains(to_mend, line))
			plan->reserved |= likwid_counters_read(line->formula);
}

struct likwid_set likwid_plan_set(struct likwid_plan *plan)
{
	struct likwid_set set = ((const struct likwid_group *)plan->mapping->parsed)->set;

	for (int i = 0; i < LIKWID_COUNTERS; i++)
		set.core[i] = plan->slots[i].event ? &plan->slots[i] : NULL;
	return set;
}

static bool holds(const struct likwid_plan *plan, int counter, struct event event)
{
	const struct likwid_entry *slot = &plan->slots[counter];
	struct event held;

	return slot->event && likwid_counts_plainly(slot) &&
	       names_lookup(plan->pmu, DIALECT_LIKWID, slot->event, &held) == LOOKUP_FOUND &&
	       event_equal(held, event);
}

bool likwid_plan_has(const struct likwid_plan *plan, struct event event)
{
	for (int i = 0; i < LIKWID_COUNTERS; i++)
		if (holds(plan, i, event))
			return true;
	return false;
}

static bool is_merge(const struct likwid_plan *plan, int counter)
{
	return same_name(plan->slots[counter].event, "MERGE");
}

/* Free, or holding an FP event that nothing needs. */
static bool may_take(const struct likwid_plan *plan, int counter)
{
	const char *event = plan->slots[counter].event;

	return (unsigned int)counter < plan->pmu->counters && !(plan->reserved & BIT(counter)) &&
	       (!event || names_look_like_fp(DIALECT_LIKWID, event));
}

/* Whether the counter itself, and the one above it, suit @event. */
static bool suits(const struct likwid_plan *plan, int counter, struct event event)
{
	const struct event_table *table = pmu_event(plan->pmu, event.code);

	return likwid_counter_takes(plan->pmu, counter, event) &&
	       (!table->paired || is_merge(plan, counter + 1) || may_take(plan, counter + 1));
}

static void program(struct likwid_plan *plan, int counter, const char *event)
{
	plan->slots[counter].counter = mapping_printf(plan->mapping, "PMC%d", counter);
	plan->slots[counter].event = mapping_printf(plan->mapping, "%s", event);
	plan->changed |= BIT(counter);
}

static void reserve(struct likwid_plan *plan, int counter, struct event event)
{
	g_autofree char *name = names_spell(plan->pmu, DIALECT_LIKWID, event);

	if (!holds(plan, counter, event))
		program(plan, counter, name);
	plan->reserved |= BIT(counter);
	if (!pmu_event(plan->pmu, event.code)->paired)
		return;
	if (!is_merge(plan, counter + 1))
		program(plan, counter + 1, "MERGE");
	plan->reserved |= BIT(counter + 1);
}

/* Whether the formula has "PMCn*w", or a bare PMCn for a weight of 1. */
static bool weighs(const char *formula, int counter, struct ratio weight)
{
	g_autofree char *name = g_strdup_printf("PMC%d", counter);
	const char *at = strstr(formula, name);

	if (!at)
		return false;
	at += strlen(name);
	if (*at++ != '*')
		return ratio_equal(weight, whole(1));
	return ratio_equal(weight, ratio_parse(&at));
}

/* The counter that leaves most of the file as it is, among those that have or may get the event. */
static int best_counter(const struct likwid_plan *plan, const struct likwid_line *line,
			const struct addend *addend, bool as_is)
{
	int best = -1, best_score = -1;

	for (int i = 0; i < LIKWID_COUNTERS - 1; i++) {
		const int score = 8 * (int)(plan->reserved >> i & 1) +
				  4 * weighs(line->formula, i, addend->weight) +
				  2 * (int)(likwid_counters_read(line->formula) >> i & 1) +
				  !plan->slots[i].event;

		if ((as_is ? holds(plan, i, addend->event) : may_take(plan, i)) &&
		    suits(plan, i, addend->event) && score > best_score) {
			best = i;
			best_score = score;
		}
	}
	return best;
}

bool likwid_plan_place(struct likwid_plan *plan, const struct likwid_line *line,
		       const struct sum *sum, int counters[MAX_TERMS])
{
	/* Events that are already programmed go first, so that no new one takes their counter. */
	for (int pass = 0; pass < 2; pass++) {
		for (unsigned int i = 0; i < sum->count; i++) {
			if (pass && counters[i] >= 0)
				continue;
			counters[i] = best_counter(plan, line, &sum->addends[i], !pass);
			if (counters[i] >= 0)
				reserve(plan, counters[i], sum->addends[i].event);
			else if (pass)
				return false;
		}
	}
	return true;
}
