// SPDX-License-Identifier: GPL-2.0
/* Searches for the shortest weighted sum of events that gives the wanted counts. */
#include "judge/algebra.h"
#include "judge/overlap.h"
#include "judge/proof.h"

/* Enough for any real PMU many times over; it bounds the search on a strange one. */
#define SEARCH_STEPS 200000

static_assert(WORKLOAD_JUDGED_END <= 128, "a tile has one bit for each workload");

/* A candidate that reads a fixed multiple of what is wanted wherever it reads anything. */
struct tile {
	__uint128_t rows;
	struct addend addend;
};

struct search {
	const struct goal *goal;
	GArray *tiles;
	__uint128_t wanted_rows;
	struct sum sum;
	unsigned int steps;
	unsigned int fewest_counters; /* of the sums that did not fit */
	struct sum shortest; /* the sum that takes those */
};

void goal_set(struct goal *goal, const struct meaning *meaning, unsigned int limits,
	      unsigned int isa)
{
	struct meaning strict = *meaning;

	/* An existing definition may count moves, but a fix never does. */
	strict.simd_controls_open = false;
	meaning_counts(&strict, goal->pmu, limits, goal->wanted);
	for_each_workload(w)
		if (!workload_runs_on(w, isa) || !workload_is_basic(w))
			goal->wanted[w] = MEANING_OPEN;
}

static bool make_tile(const struct equations *equations, const struct candidate *candidate,
		      struct tile *tile)
{
	int64_t wanted = 0, count = 0;

	tile->rows = 0;
	for (size_t row = 0; row < equations->rows; row++) {
		const int32_t here = candidate->counts[equations->workloads[row]];

		if (!here)
			continue;
		if (here == CELL_MISSING || !equations->wanted[row] ||
		    equations->wanted[row] * count != wanted * here)
			return false;
		wanted = equations->wanted[row];
		count = here;
		tile->rows |= (__uint128_t)1 << row;
	}
	tile->addend = (struct addend){ candidate->event, ratio_of(wanted, count) };
	return tile->rows;
}

static bool lay_out_tiles(struct search *search, const struct equations *equations)
{
	const struct candidate *candidate;
	__uint128_t reach = 0;

	for (size_t row = 0; row < equations->rows; row++)
		search->wanted_rows |= (__uint128_t)(equations->wanted[row] != 0) << row;
	for_each_item(candidate, search->goal->candidates) {
		struct tile tile;
		guint twin = 0;

		if (!make_tile(equations, candidate, &tile))
			continue;
		while (twin < search->tiles->len &&
		       g_array_index(search->tiles, struct tile, twin).rows != tile.rows)
			twin++;
		if (twin == search->tiles->len)
			g_array_append_val(search->tiles, tile);
		reach |= tile.rows;
	}
	return reach == search->wanted_rows;
}

static bool sum_fits(struct search *search)
{
	const unsigned int needed = sum_counters(search->goal->pmu, &search->sum);

	if (!search->fewest_counters || needed < search->fewest_counters) {
		search->fewest_counters = needed;
		search->shortest = search->sum;
	}
	return needed <= search->goal->counters;
}

/* Exact cover of the rows still @open with at most @room more tiles. */
static bool cover(struct search *search, __uint128_t open, unsigned int room)
{
	const __uint128_t first = open & -open;

	if (!open)
		return sum_fits(search);
	if (!room || ++search->steps > SEARCH_STEPS)
		return false;
	for (guint i = 0; i < search->tiles->len; i++) {
		const struct tile *tile = &g_array_index(search->tiles, struct tile, i);

		if (!(tile->rows & first) || tile->rows & ~open)
			continue;
		search->sum.addends[search->sum.count++] = tile->addend;
		if (cover(search, open & ~tile->rows, room - 1))
			return true;
		search->sum.count--;
	}
	return false;
}

static bool find_plain_sum(struct search *search, const struct equations *equations)
{
	if (!lay_out_tiles(search, equations))
		return false;
	/* A sum exists but does not fit, and one with more events than counters cannot. */
	for (unsigned int room = 1; room <= MAX_TERMS; room++) {
		if (cover(search, search->wanted_rows, room))
			return true;
		if (search->fewest_counters && room >= search->goal->counters)
			break;
	}
	return false;
}

static const int32_t *counts_of(const struct goal *goal, struct event event)
{
	const struct candidate *candidate = NULL;

	for_each_item(candidate, goal->candidates)
		if (event_equal(candidate->event, event))
			break;
	return candidate->counts;
}

/* Makes @a the one event that counts what @a and @b do together, if there is one. */
static bool join_addends(const struct goal *goal, const struct equations *equations,
			 struct addend *a, const struct addend *b)
{
	const int32_t *first = counts_of(goal, a->event), *second = counts_of(goal, b->event);
	const struct candidate *candidate;

	for_each_item(candidate, goal->candidates) {
		const int *w = equations->workloads, *end = w + equations->rows;

		while (w < end && candidate->counts[*w] == first[*w] + second[*w])
			w++;
		if (w == end) {
			a->event = candidate->event;
			return true;
		}
	}
	return false;
}

static bool add_addend(struct search *search, const struct equations *equations,
		       struct addend addend)
{
	struct sum *sum = &search->sum;

	for (unsigned int i = 0; i < sum->count; i++)
		if (ratio_equal(sum->addends[i].weight, addend.weight) &&
		    join_addends(search->goal, equations, &sum->addends[i], &addend))
			return true;
	if (sum->count == MAX_TERMS)
		return false;
	sum->addends[sum->count++] = addend;
	return true;
}

static bool find_any_sum(struct search *search, const struct equations *equations)
{
	g_autofree struct ratio *weights = g_new(struct ratio, equations->columns);

	if (!combine(equations->counts, equations->columns, equations->wanted, equations->rows,
		     weights))
		return false;
	search->sum.count = 0;
	for (size_t i = 0; i < equations->columns; i++) {
		if (!ratio_is_zero(weights[i]) &&
		    !add_addend(search, equations,
				(struct addend){ equations->events[i], weights[i] })) {
			search->fewest_counters = MAX_TERMS;
			return false;
		}
	}
	return sum_fits(search);
}

/* Positive weights come first, so that every format can write the sum; then by weight. */
static int compare_addends(const void *left, const void *right)
{
	const struct addend *a = left, *b = right;
	const double difference = ratio_real(a->weight) - ratio_real(b->weight);

	if ((a->weight.num < 0) != (b->weight.num < 0))
		return a->weight.num < 0 ? 1 : -1;
	if (difference)
		return difference < 0 ? -1 : 1;
	return (a->event.code - b->event.code) ?: a->event.umask - b->event.umask;
}

static bool run_search(struct search *search, struct equations *equations, char **why_not)
{
	if (find_plain_sum(search, equations))
		return true;
	if (search->fewest_counters) {
		search->sum = search->shortest;
		qsort(search->sum.addends, search->sum.count, sizeof(struct addend),
		      compare_addends);
		if (overlap_to_fit(search->goal, &search->sum))
			return true;
	} else {
		equations_fill(equations, search->goal);
		*why_not = prove_by_twins(equations);
		if (*why_not)
			return false;
		if (find_any_sum(search, equations))
			return true;
	}
	if (!search->fewest_counters)
		*why_not = prove_by_mixture(equations);
	else
		*why_not = g_strdup_printf(
			"the events of its exact sum do not fit the %u free counters together",
			search->goal->counters);
	return false;
}

bool solve(const struct goal *goal, struct sum *sum, char **why_not)
{
	g_autoptr(GArray) tiles = g_array_new(false, false, sizeof(struct tile));
	struct search search = { .goal = goal, .tiles = tiles };
	g_autofree char *proof = NULL;
	struct equations equations;
	bool solved = false;

	equations_init(&equations, goal);
	if (equations.wants_any)
		solved = run_search(&search, &equations, &proof);
	else
		proof = g_strdup("this CPU has no such instruction");
	equations_clear(&equations);
	if (why_not)
		*why_not = g_steal_pointer(&proof);
	if (solved) {
		*sum = search.sum;
		qsort(sum->addends, sum->count, sizeof(*sum->addends), compare_addends);
	}
	return solved;
}
