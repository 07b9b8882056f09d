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
static bool solve_usable(const struct problem *problem, const struct metric *metric,
			 event_filter usable, void *data, struct sum *sum, char **why_not)
{
	while (solve(problem, sum, why_not)) {
		unsigned int i = 0;

		while (i < sum->count && (!usable || usable(metric, sum->addends[i].event, data)))
			i++;
		if (i == sum->count)
			return true;
		drop_candidate(problem->candidates, sum->addends[i].event);
	}
	return false;
}

void remedy_find(const struct metric *metric, event_filter usable, void *data,
		 struct remedy *remedy)
{
	const struct pmu *pmu = metric->pmu;
	g_autoptr(GPtrArray) candidates = g_ptr_array_new();
	struct problem problem = {
		.pmu = pmu,
		/* perf multiplexes a metric's events, and LIKWID runs without the watchdog. */
		.counters = metric->dialect == DIALECT_PERF   ? MAX_TERMS :
			    metric->dialect == DIALECT_LIKWID ? pmu->counters :
								pmu_counters_free(pmu),
		.candidates = candidates,
	};

	for (const struct event_table *const *table = pmu->events; *table; table++)
		g_ptr_array_extend(candidates, (GPtrArray *)candidates_of(*table, metric->dialect),
				   NULL, NULL);
	*remedy = (struct remedy){ .kind = REMEDY_EXACT };
	for (unsigned int i = 0; i < metric->part_count && remedy->kind; i++) {
		const struct meaning *meaning = &metric->parts[i].meaning;
		const unsigned int limits = meaning_limits(meaning, pmu);

		problem_aim(&problem, meaning, 0, pmu->isa);
		if (solve_usable(&problem, metric, usable, data, &remedy->sums[i],
				 remedy->why_not_exact ? NULL : &remedy->why_not_exact))
			continue;
		problem_aim(&problem, meaning, limits, pmu->isa);
		/* A missing metric is added only if it is exact. */
		remedy->kind = limits && !metric->undefined &&
					       solve_usable(&problem, metric, usable, data,
							    &remedy->sums[i], NULL) ?
				       REMEDY_LIMITED :
				       REMEDY_NONE;
	}
}

static bool is_speculative(const struct pmu *pmu, const struct sum *sum)
{
	for (unsigned int i = 0; i < sum->count; i++)
		if (pmu_event(pmu, sum->addends[i].event.code)->speculative)
			return true;
	return false;
}

const struct remedy *remedy_for(struct metric *metric)
{
	struct remedy *remedy = metric->remedy;

	if (remedy)
		return remedy;
	remedy = g_new0(struct remedy, 1);
	metric->remedy = remedy;
	if (metric->no_fix || !metric->pmu || !metric->part_count || !pmu_has_events(metric->pmu))
		return remedy;
	if (metric->parts[0].meaning.like.code) {
		remedy->kind = REMEDY_EXACT;
		remedy->sums[0] = (struct sum){ 1,
						{ { metric->parts[0].meaning.like, whole(1) } } };
		return remedy;
	}
	remedy_find(metric, metric->usable, metric->source, remedy);
	if (remedy->kind && metric->undefined && is_speculative(metric->pmu, &remedy->sums[0])) {
		remedy->kind = REMEDY_NONE;
		remedy->why_not_exact = g_strdup(
			"no exact definition exists: this CPU's FP events are speculative");
	}
	return remedy;
}
