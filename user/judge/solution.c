// SPDX-License-Identifier: GPL-2.0
/* Puts a meaning and a CPU's documented events to the solver. */
#include "cpu/names.h"
#include "judge/proof.h"
#include "judge/solution.h"
#include "judge/solver.h"

#define MAX_PMU_EVENTS 8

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

/* Many PMUs and all their metrics share one table, so its candidates are cached. */
static const GPtrArray *candidates_of(const struct event_table *table, enum dialect dialect)
{
	static GHashTable *known[DIALECT_COUNT];
	struct catalogue catalogue = { .table = table };

	if (!known[dialect])
		known[dialect] = g_hash_table_new(NULL, NULL);
	catalogue.candidates = g_hash_table_lookup(known[dialect], table);
	if (!catalogue.candidates) {
		catalogue.candidates = g_ptr_array_new();
		names_enumerate(table, dialect, add_candidate, &catalogue);
		g_hash_table_insert(known[dialect], (void *)table, catalogue.candidates);
	}
	return catalogue.candidates;
}

static bool is_speculative(const struct pmu *pmu, const struct sum *sum)
{
	for (unsigned int i = 0; i < sum->count; i++)
		if (pmu_event(pmu, sum->addends[i].event.code)->speculative)
			return true;
	return false;
}

GPtrArray *need_candidates(const struct need *need)
{
	GPtrArray *candidates = g_ptr_array_new();

	for (const struct event_table *const *table = need->pmu->events; *table; table++)
		g_ptr_array_extend(candidates, (GPtrArray *)candidates_of(*table, need->dialect),
				   NULL, NULL);
	return candidates;
}

/* All that a goal's answer depends on, when every event is allowed. It is compared as bytes. */
struct question {
	const struct event_table *tables[MAX_PMU_EVENTS];
	uint8_t dialect, counters;
	int8_t wanted[WORKLOAD_COUNT]; /* no instruction counts as more than 64 */
};

struct answer {
	bool solved;
	struct sum sum;
	const char *why_not;
};

static struct answer find_answer(const struct goal *goal)
{
	g_autofree char *why_not = NULL;
	struct answer answer = {};

	answer.solved = solve(goal, &answer.sum, &why_not);
	answer.why_not = g_intern_string(why_not);
	return answer;
}

/* Many CPUs, files and metrics ask the same, so each answer is worked out once. */
static struct answer recall_answer(const struct need *need, struct goal goal)
{
	static GHashTable *answers;
	struct question question;
	g_autoptr(GPtrArray) candidates = NULL;
	g_autoptr(GBytes) key = NULL;
	struct answer *answer;

	memset(&question, 0, sizeof(question));
	question.dialect = need->dialect;
	question.counters = need->counters;
	for (size_t i = 0; need->pmu->events[i]; i++) {
		g_assert(i < MAX_PMU_EVENTS);
		question.tables[i] = need->pmu->events[i];
	}
	for_each_workload(w)
		question.wanted[w] = (int8_t)MAX(goal.wanted[w], -1);
	key = g_bytes_new(&question, sizeof(question));
	answers = answers ?: g_hash_table_new(g_bytes_hash, g_bytes_equal);
	answer = g_hash_table_lookup(answers, key);
	if (!answer) {
		candidates = need_candidates(need);
		goal.candidates = candidates;
		answer = g_new(struct answer, 1);
		*answer = find_answer(&goal);
		g_hash_table_insert(answers, g_steal_pointer(&key), answer);
	}
	return *answer;
}

static struct answer solve_part(const struct need *need, const GPtrArray *allowed,
				const struct meaning *meaning, unsigned int limits)
{
	struct goal goal = { need->pmu, need->counters, allowed };

	goal_set(&goal, meaning, limits, need->pmu->isa);
	return allowed ? find_answer(&goal) : recall_answer(need, goal);
}

/* "RETIRED_MMX_FP_INSTRUCTIONS:SSE_INSTR", or all the events of a longer sum. */
static char *name_events(const struct need *need, const struct sum *sum)
{
	GString *names = g_string_new(NULL);

	for (unsigned int i = 0; i < sum->count; i++) {
		g_autofree char *name = names_spell(need->pmu, need->dialect,
						    sum->addends[i].event);

		append_part(names, " with ", "%s", name);
	}
	return g_string_free(names, false);
}

/* @proof holds for the events that the dialect names, and takes no moves. Others may do better. */
static const char *qualify_proof(const struct need *need, const struct meaning *meaning,
				 const char *proof)
{
	struct goal goal = { need->pmu, need->counters };
	g_autofree char *names = NULL, *text = NULL;
	struct need any_event = *need;
	struct answer answer;

	if (!g_str_has_prefix(proof, NONE_EXISTS))
		return proof;
	goal_set(&goal, meaning, 0, need->pmu->isa);
	any_event.dialect = DIALECT_RAW;
	if (recall_answer(&any_event, goal).solved)
		return "an exact definition needs events that this tool has no name for";
	if (!meaning->simd_controls_open)
		return proof;
	for_each_workload(w)
		if (workload_is_simd_control(w))
			goal.wanted[w] = MEANING_OPEN;
	answer = recall_answer(need, goal);
	if (!answer.solved)
		return proof;
	names = name_events(need, &answer.sum);
	text = g_strdup_printf(
		"the nearest event, %s, counts moves and integer SIMD too, so --fix does not write it",
		names);
	return g_intern_string(text);
}

void solve_for(const struct need *need, const GPtrArray *allowed, struct solution *best)
{
	*best = (struct solution){ .kind = SOLUTION_EXACT };
	/* The right encoding of a named event needs no search. */
	if (need->meanings[0].like.code) {
		best->sums[0] = (struct sum){ 1, { { need->meanings[0].like, whole(1) } } };
		return;
	}
	for (unsigned int i = 0; i < need->part_count && best->kind; i++) {
		const unsigned int limits = meaning_limits(&need->meanings[i], need->pmu);
		struct answer answer = solve_part(need, allowed, &need->meanings[i], 0);

		if (!answer.solved) {
			best->why_not_exact = best->why_not_exact ?:
						      qualify_proof(need, &need->meanings[i],
								    answer.why_not);
			if (limits && !need->exact_only)
				answer = solve_part(need, allowed, &need->meanings[i], limits);
			best->kind = answer.solved ? SOLUTION_LIMITED : SOLUTION_NONE;
		}
		best->sums[i] = answer.sum;
	}
	if (best->kind && need->exact_only && is_speculative(need->pmu, &best->sums[0])) {
		best->kind = SOLUTION_NONE;
		best->why_not_exact = NONE_EXISTS "this CPU's FP events are speculative";
	}
}

static struct metric *define_raw(const struct pmu *pmu, unsigned int counters,
				 const GPtrArray *allowed, const struct preset *preset)
{
	const struct need need = { pmu, DIALECT_RAW, counters };
	const struct answer answer = solve_part(&need, allowed, &preset->meaning, 0);
	struct metric *metric;

	if (!answer.solved)
		return NULL;
	metric = g_new(struct metric, 1);
	*metric = (struct metric){ preset_short_name(preset), pmu->name, pmu };
	metric->parts[0].meaning = preset->meaning;
	sum_define(&answer.sum, metric);
	return metric;
}

struct metric *solve_raw(const struct pmu *pmu, unsigned int counters, const struct preset *preset)
{
	return define_raw(pmu, counters, NULL, preset);
}

struct metric *solve_with(const struct pmu *pmu, const struct event *events, size_t count,
			  const struct preset *preset)
{
	g_autoptr(GPtrArray) allowed = g_ptr_array_new_with_free_func(g_free);

	for (size_t i = 0; i < count; i++) {
		struct catalogue catalogue = { pmu_event(pmu, events[i].code), allowed };

		if (catalogue.table)
			add_candidate(events[i], true, &catalogue);
	}
	return define_raw(pmu, pmu_counters_needed(pmu, events, count), allowed, preset);
}

static bool sum_reaches(const struct need *need, const struct sum *sum, unsigned int limits)
{
	int32_t cells[MAX_TERMS][WORKLOAD_COUNT];
	struct goal goal = { need->pmu };

	goal_set(&goal, &need->meanings[0], limits, need->pmu->isa);
	for (unsigned int i = 0; i < sum->count; i++)
		documented_cells(need->pmu, sum->addends[i].event, CERTAINTY_READ, cells[i]);
	for_each_workload(w) {
		struct ratio value;

		if (goal.wanted[w] != MEANING_OPEN &&
		    !(sum_value(sum, cells, w, &value) &&
		      ratio_equal(value, whole((int64_t)goal.wanted[w] * CELL_SCALE))))
			return false;
	}
	return true;
}

enum solution_kind sum_quality(const struct need *need, const struct sum *sum)
{
	if (sum_counters(need->pmu, sum) > need->counters)
		return SOLUTION_NONE;
	if (sum_reaches(need, sum, 0))
		return SOLUTION_EXACT;
	return sum_reaches(need, sum, need->pmu->limits) ? SOLUTION_LIMITED : SOLUTION_NONE;
}
