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

struct overlap {
	const struct goal *goal;
	struct sum *sum;
	unsigned int count;
	int weights[MAX_WEIGHTS];
};

static const struct candidate *find_candidate(const struct goal *goal, struct event event)
{
	const struct candidate *candidate;

	for_each_item(candidate, goal->candidates)
		if (event_equal(candidate->event, event))
			return candidate;
	return NULL;
}

/* A bit for each of the weights that add up to @wanted, or 0. */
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
	uint8_t umasks[MAX_WEIGHTS] = { 0 };
	struct sum sum;

	/* The greatest weight is the hardest to reach, and comes last. */
	for (unsigned int i = plain->count; i--;) {
		const unsigned int subset = subset_for(overlap, plain->addends[i].weight);

		if (!subset)
			return false;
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

/* Chooses the weights from @next on in falling order, none below -@bound. */
static bool choose_weights(struct overlap *overlap, unsigned int next, int bound)
{
	if (next == overlap->count)
		return try_weights(overlap);
	for (int weight = overlap->weights[next - 1] - 1; weight >= -bound; weight--) {
		overlap->weights[next] = weight;
		if (weight && choose_weights(overlap, next + 1, bound))
			return true;
	}
	return false;
}

bool overlap_to_fit(const struct goal *goal, struct sum *sum)
{
	struct overlap overlap = { goal, sum, MIN(goal->counters, MAX_WEIGHTS) };

	for (int bound = 1; bound <= MAX_WEIGHT && overlap.count; bound++) {
		overlap.weights[0] = bound;
		if (choose_weights(&overlap, 1, bound))
			return true;
	}
	return false;
}
