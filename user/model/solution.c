// SPDX-License-Identifier: GPL-2.0
/* What a weighted sum of events costs and reads. */
#include "model/solution.h"

unsigned int sum_counters(const struct pmu *pmu, const struct sum *sum)
{
	struct event events[MAX_TERMS];

	for (unsigned int i = 0; i < sum->count; i++)
		events[i] = sum->addends[i].event;
	return pmu_counters_needed(pmu, events, sum->count);
}

void sum_define(const struct sum *sum, struct metric *metric)
{
	metric->part_count = 1;
	metric->term_count = sum->count;
	for (unsigned int i = 0; i < sum->count; i++) {
		metric->terms[i] = (struct term){ sum->addends[i].event, .name = "an event" };
		metric->parts[0].weights[i] = sum->addends[i].weight;
	}
}

bool sum_value(const struct sum *sum, const int32_t cells[][WORKLOAD_COUNT], int w,
	       struct ratio *value)
{
	struct metric metric;

	sum_define(sum, &metric);
	return part_value(&metric, metric.parts, cells, w, value);
}
