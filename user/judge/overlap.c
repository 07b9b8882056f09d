// SPDX-License-Identifier: GPL-2.0
/*
 * Searches for a few weights of which each wanted weight is the sum of some. With -5, 1, 7 and 9,
 * four counters give 1, 2, 4, 8 and 16.
 */
#include <string.h>

#include "judge/overlap.h"

/* Real sums need no more, and the search grows with the power of this. */
#define MAX_WEIGHTS 4
#define MAX_WEIGHT 16

/* A set of sums of weights: a bit for each, from the lowest that there can be. */
#define LOWEST_SUM (-(MAX_WEIGHTS - 1) * MAX_WEIGHT)
#define HIGHEST_SUM (MAX_WEIGHTS * MAX_WEIGHT)
#define SUM_BIT(sum) ((__uint128_t)1 << ((sum) - LOWEST_SUM))

static_assert(HIGHEST_SUM - LOWEST_SUM < 128, "a set has one bit for each sum");

struct overlap {
	const struct goal *goal;
	struct sum *sum;
	unsigned int count;
	int weights[MAX_WEIGHTS];
	__uint128_t wanted_sums;
};

static const struct candidate *find_candidate(const struct goal *goal, struct event event)
{
	const struct candidate *candidate;

	for_each_item(candidate, goal->candidates)
		if (event_equal(candidate->event, event))
			return candidate;
	return NULL;
}

/* A bit for each of the weights that add up to @wanted. */
static unsigned int subset_for(const struct overlap *overlap, struct ratio wanted)
{
	for (unsigned int subset = 1; subset < BIT(overlap->count); subset++) {
		int total = 0;

		for (unsigned int i = 0; i < overlap->count; i++)
			total += subset & BIT(i) ? overlap->weights[i] : 0;
		if (ratio_equal(wanted, whole(total)))
			return subset;
	}
	return 0;
}

/* A union of umasks need not count the sum of what they count, so the result is checked. */
static bool is_exact(const struct goal *goal, const struct sum *sum)
{
	int32_t counts[MAX_WEIGHTS][WORKLOAD_COUNT];
	struct ratio value;

	for (unsigned int i = 0; i < sum->count; i++) {
		const struct candidate *candidate = find_candidate(goal, sum->addends[i].event);

		if (!candidate)
			return false;
		memcpy(counts[i], candidate->counts, sizeof(counts[i]));
	}
	for_each_workload(w)
		if (goal->wanted[w] != MEANING_OPEN &&
		    !(sum_value(sum, counts, w, &value) &&
		      ratio_equal(value, whole(goal->wanted[w]))))
			return false;
	return sum_counters(goal->pmu, sum) <= goal->counters;
}

static bool try_weights(const struct overlap *overlap)
{
	const struct sum *plain = overlap->sum;
	uint8_t umasks[MAX_WEIGHTS] = {};
	struct sum sum;

	for (unsigned int i = 0; i < plain->count; i++) {
		const unsigned int subset = subset_for(overlap, plain->addends[i].weight);

		for (unsigned int j = 0; j < overlap->count; j++)
			umasks[j] |= subset & BIT(j) ? plain->addends[i].event.umask : 0;
	}
	sum.count = overlap->count;
	for (unsigned int j = 0; j < sum.count; j++)
		sum.addends[j] = (struct addend){ { plain->addends[0].event.code, umasks[j] },
						  whole(overlap->weights[j]) };
	if (!is_exact(overlap->goal, &sum))
		return false;
	*overlap->sum = sum;
	return true;
}

static __uint128_t with_weight(__uint128_t sums, int weight)
{
	return sums | (weight < 0 ? sums >> -weight : sums << weight);
}

/* Chooses the weights from @next on in falling order, none below -@bound. Those before give @sums. */
static bool choose_weights(struct overlap *overlap, unsigned int next, int bound, __uint128_t sums)
{
	if (next == overlap->count)
		return !(overlap->wanted_sums & ~sums) && try_weights(overlap);
	for (int weight = overlap->weights[next - 1] - 1; weight >= -bound; weight--) {
		overlap->weights[next] = weight;
		if (weight && choose_weights(overlap, next + 1, bound, with_weight(sums, weight)))
			return true;
	}
	return false;
}

bool overlap_to_fit(const struct goal *goal, struct sum *sum)
{
	struct overlap overlap = { goal, sum, MIN(goal->counters, MAX_WEIGHTS) };

	for (const struct addend *addend = sum->addends; addend < sum->addends + sum->count;
	     addend++) {
		/* Only the umasks of one event can be joined. */
		if (addend->event.code != sum->addends[0].event.code ||
		    ratio_den(addend->weight) != 1 || addend->weight.num < LOWEST_SUM ||
		    addend->weight.num > HIGHEST_SUM)
			return false;
		overlap.wanted_sums |= SUM_BIT(addend->weight.num);
	}
	for (int bound = 1; bound <= MAX_WEIGHT && overlap.count; bound++) {
		overlap.weights[0] = bound;
		if (choose_weights(&overlap, 1, bound, with_weight(SUM_BIT(0), bound)))
			return true;
	}
	return false;
}
