// SPDX-License-Identifier: GPL-2.0
/* Fitting events to the counters held. perf cannot do it, since it sees only placeholders. */
#include <linux/bitmap.h>

#include "placement.h"

struct search {
	const struct fpmsr_event_set *set;
	u8 *index_of_event;
	/*
	 * Events are placed in order, so the counters still free tell which events remain. Trying
	 * each such mask once bounds the time spent with interrupts off.
	 */
	DECLARE_BITMAP(tried, BIT(FPMSR_MAX_COUNTERS));
};

/* Recurses at most FPMSR_MAX_EVENTS deep. */
static bool place_from(struct search *search, unsigned int event, unsigned long free)
{
	const struct fpmsr_encoding *encoding;
	unsigned long candidates;
	unsigned int index;

	if (event == search->set->count)
		return true;
	if (__test_and_set_bit(free, search->tried))
		return false;

	encoding = &search->set->events[event];
	candidates = free & encoding->allowed_counters;
	for_each_set_bit(index, &candidates, FPMSR_MAX_COUNTERS) {
		unsigned long needed = BIT(index) | (encoding->merged ? BIT(index + 1) : 0);

		if ((free & needed) == needed && place_from(search, event + 1, free & ~needed)) {
			search->index_of_event[event] = index;
			return true;
		}
	}

	return false;
}

/* Call with interrupts off. */
bool fpmsr_place(const struct fpmsr_event_set *set, const struct fpmsr_counters *counters,
		 struct fpmsr_placement *placement)
{
	struct search search = { .set = set, .index_of_event = placement->index_of_event };

	return place_from(&search, 0, fpmsr_counters_locate(counters, placement->placeholder_at));
}
