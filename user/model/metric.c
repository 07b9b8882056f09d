// SPDX-License-Identifier: GPL-2.0
/* Building a metric, comparing two, and applying a metric's weights to counts. */
#include "model/metric.h"

void metric_set_problem(struct metric *metric, enum metric_state state, const char *problem)
{
	metric->state = state;
	metric->problem = problem;
	metric->layer = LAYER_MAPPING;
}

void metric_add_use(struct metric *metric, const char *name)
{
	metric->uses = metric->uses ?: g_ptr_array_new();
	g_ptr_array_add(metric->uses, (char *)name);
}

void metric_clear(struct metric *metric)
{
	g_clear_pointer(&metric->uses, g_ptr_array_unref);
}

void metric_free(struct metric *metric)
{
	metric_clear(metric);
	g_free(metric);
}

bool metric_counts_flops(const struct metric *metric)
{
	const struct meaning *meaning = &metric->parts[0].meaning;

	if (meaning->like.code)
		return pmu_event(metric->pmu, meaning->like.code)->rules->unit == UNIT_FLOPS &&
		       !pmu_event(metric->pmu, meaning->like.code)->secondary;
	return metric->listing == LISTED_ALWAYS ||
	       (metric->part_count == 1 && meaning->unit == UNIT_FLOPS);
}

bool metric_is_speculative(const struct metric *metric)
{
	for (unsigned int i = 0; i < metric->term_count; i++) {
		const struct event_table *table = pmu_event(metric->pmu,
							    metric->terms[i].event.code);

		if (table && table->speculative)
			return true;
	}
	return false;
}

bool metric_reads(const struct metric *metric, unsigned int i)
{
	for (unsigned int part = 0; part < metric->part_count; part++)
		if (!ratio_is_zero(metric->parts[part].weights[i]))
			return true;
	return false;
}

bool metric_same_definition(const struct metric *a, const struct metric *b)
{
	bool same = a->pmu == b->pmu && a->state == b->state && a->part_count == b->part_count;

	if (!same || !metric_has_formula(a))
		return same;
	same = a->term_count == b->term_count;
	for (unsigned int i = 0; same && i < a->term_count; i++)
		same = event_equal(a->terms[i].event, b->terms[i].event) &&
		       event_equal(a->terms[i].documented, b->terms[i].documented);
	for (unsigned int i = 0; same && i < a->part_count; i++)
		same = meaning_equal(&a->parts[i].meaning, &b->parts[i].meaning) &&
		       !memcmp(a->parts[i].weights, b->parts[i].weights,
			       a->term_count * sizeof(struct ratio));
	return same;
}

struct ratio weighted_sum(const struct ratio *weights, const int64_t *counts, unsigned int count)
{
	struct ratio sum = whole(0);

	for (unsigned int i = 0; i < count; i++)
		if (counts[i] && !ratio_is_zero(weights[i]))
			sum = ratio_add(sum, ratio_mul(weights[i], whole(counts[i])));
	return sum;
}

bool part_value(const struct metric *metric, const struct part *part,
		const int32_t cells[][WORKLOAD_COUNT], int w, struct ratio *value)
{
	int64_t counts[MAX_TERMS];

	for (unsigned int i = 0; i < metric->term_count; i++) {
		if (cells[i][w] == CELL_MISSING && !ratio_is_zero(part->weights[i]))
			return false;
		counts[i] = cells[i][w];
	}
	*value = weighted_sum(part->weights, counts, metric->term_count);
	return ratio_valid(*value);
}
