// SPDX-License-Identifier: GPL-2.0
#include "model/metric.h"

bool metric_reads(const struct metric *metric, unsigned int i)
{
	for (unsigned int part = 0; part < metric->part_count; part++)
		if (!ratio_is_zero(metric->parts[part].weights[i]))
			return true;
	return false;
}

bool part_value(const struct metric *metric, const struct part *part,
		const int32_t cells[][WORKLOAD_COUNT], int w, struct ratio *value)
{
	*value = whole(0);
	for (unsigned int i = 0; i < metric->term_count; i++) {
		if (!cells[i][w] || ratio_is_zero(part->weights[i]))
			continue;
		if (cells[i][w] == CELL_MISSING)
			return false;
		*value = ratio_add(*value, ratio_mul(part->weights[i], whole(cells[i][w])));
	}
	return ratio_valid(*value);
}

void metric_free(struct metric *metric)
{
	if (metric->solution)
		g_free(metric->solution->why_not_exact);
	g_free(metric->solution);
	g_free(metric);
}
