// SPDX-License-Identifier: GPL-2.0
#include "cpu/names.h"
#include "judge/solution.h"
#include "judge/solver.h"

struct catalogue {
	const struct event_table *table;
	GPtrArray *candidates;
};

static void add_candidate(struct event event, bool simple, void *data)
{
	const struct catalogue *catalogue = data;
	struct candidate *candidate = g_new(struct candidate, 1);
	uint8_t certainty[WORKLOAD_COUNT];
	bool doubted = false;

	candidate->event = event;
	candidate->simple = simple;
	for (const struct doubt *doubt = catalogue->table->doubts; doubt && doubt->work.ops;
	     doubt++)
		doubted |= doubt->certainty == CERTAINTY_NONE;
	event_counts(catalogue->table, event.umask, candidate->counts, doubted ? certainty : NULL);
	if (doubted)
		for_each_workload(w)
			if (certainty[w] == CERTAINTY_NONE)
				candidate->counts[w] = CELL_MISSING;
	g_ptr_array_add(catalogue->candidates, candidate);
}

/* Many PMUs and all their metrics share one table, so its candidates are kept for good. */
static const GPtrArray *candidates_of(const struct event_table *table, enum dialect dialect)
{
	static GHashTable *known[DIALECT_COUNT];
	struct catalogue catalogue = { .table = table };

	if (!known[dialect])
		known[dialect] = g_hash_table_new(NULL, NULL);
	catalogue.candidates = g_hash_table_lookup(known[dialect], table);
	if (!catalogue.candidates) {
		catalogue.candidates = g_ptr_array_new();
		if (table->names[dialect])
			names_enumerate(table, dialect, add_candidate, &catalogue);
		g_hash_table_insert(known[dialect], (void *)table, catalogue.candidates);
	}
	return catalogue.candidates;
}

static void drop_candidate(GPtrArray *candidates, struct event event)
{
	const struct candidate *candidate;

	for_each_item(candidate, candidates)
		if (event_equal(candidate->event, event))
			g_ptr_array_remove_index(candidates, candidate_at);
}

/* Asking libpfm4 is slow, so only the events of a solution are put to @usable. */
static bool solve_usable(const struct goal *goal, const struct metric *metric, event_filter usable,
			 void *data, struct sum *sum, char **why_not)
{
	while (solve(goal, sum, why_not)) {
		unsigned int i = 0;

		while (i < sum->count && (!usable || usable(metric, sum->addends[i].event, data)))
			i++;
		if (i == sum->count)
			return true;
		drop_candidate(goal->candidates, sum->addends[i].event);
	}
	return false;
}

void remedy_find(const struct metric *metric, event_filter usable, void *data,
		 struct solution *solution)
{
	const struct pmu *pmu = metric->pmu;
	g_autoptr(GPtrArray) candidates = g_ptr_array_new();
	struct goal goal = {
		.pmu = pmu,
		.counters = (metric->counter_budget ?: pmu_counters_free)(pmu),
		.candidates = candidates,
	};

	for (const struct event_table *const *table = pmu->events; *table; table++)
		g_ptr_array_extend(candidates, (GPtrArray *)candidates_of(*table, metric->dialect),
				   NULL, NULL);
	*solution = (struct solution){ .kind = SOLUTION_EXACT };
	for (unsigned int i = 0; i < metric->part_count && solution->kind; i++) {
		const struct meaning *meaning = &metric->parts[i].meaning;
		const unsigned int limits = meaning_limits(meaning, pmu);

		goal_set(&goal, meaning, 0, pmu->isa);
		if (solve_usable(&goal, metric, usable, data, &solution->sums[i],
				 solution->why_not_exact ? NULL : &solution->why_not_exact))
			continue;
		goal_set(&goal, meaning, limits, pmu->isa);
		/* A missing metric is added only if it is exact. */
		solution->kind = limits && metric->state != METRIC_UNDEFINED &&
						 solve_usable(&goal, metric, usable, data,
							      &solution->sums[i], NULL) ?
					 SOLUTION_LIMITED :
					 SOLUTION_NONE;
	}
}

static bool is_speculative(const struct pmu *pmu, const struct sum *sum)
{
	for (unsigned int i = 0; i < sum->count; i++)
		if (pmu_event(pmu, sum->addends[i].event.code)->speculative)
			return true;
	return false;
}

const struct solution *remedy_for(struct metric *metric)
{
	struct solution *solution = metric->solution;

	if (solution)
		return solution;
	solution = g_new0(struct solution, 1);
	metric->solution = solution;
	if (metric->no_fix || !metric->pmu || !metric->part_count || !pmu_has_events(metric->pmu))
		return solution;
	if (metric->parts[0].meaning.like.code) {
		solution->kind = SOLUTION_EXACT;
		solution->sums[0] = (struct sum){ 1,
						  { { metric->parts[0].meaning.like, whole(1) } } };
		return solution;
	}
	remedy_find(metric, metric->usable, metric->source, solution);
	if (solution->kind && metric->state == METRIC_UNDEFINED &&
	    is_speculative(metric->pmu, &solution->sums[0])) {
		solution->kind = SOLUTION_NONE;
		solution->why_not_exact = g_strdup(
			"no exact definition exists: this CPU's FP events are speculative");
	}
	return solution;
}
