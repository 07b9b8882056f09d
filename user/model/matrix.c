// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "model/matrix.h"

const char *path_name(enum path path)
{
	static const char *const names[PATH_COUNT] = { "msr", "perf", "papi" };

	return names[path];
}

static void clear_cells(int32_t cells[WORKLOAD_COUNT])
{
	for_each_workload(w)
		cells[w] = CELL_MISSING;
}

struct reading *reading_new(const struct pmu *pmu)
{
	struct reading *reading = g_new0(struct reading, 1);

	reading->pmu = pmu;
	for (enum path path = 0; path < PATH_COUNT; path++)
		reading->columns[path] = g_array_new(false, true, sizeof(struct column));
	return reading;
}

void reading_free(struct reading *reading)
{
	for (enum path path = 0; path < PATH_COUNT; path++) {
		g_array_unref(reading->columns[path]);
		g_free(reading->trouble[path]);
	}
	g_free(reading->obstacle);
	g_free(reading);
}

void reading_forget(struct reading *reading, enum path path)
{
	g_array_set_size(reading->columns[path], 0);
	g_clear_pointer(&reading->trouble[path], g_free);
}

GPtrArray *readings_new(void)
{
	return g_ptr_array_new_with_free_func((GDestroyNotify)reading_free);
}

struct reading *reading_copy(const struct reading *reading)
{
	struct reading *copy = g_memdup2(reading, sizeof(*reading));

	for (enum path path = 0; path < PATH_COUNT; path++) {
		copy->columns[path] = g_array_copy(reading->columns[path]);
		copy->trouble[path] = g_strdup(reading->trouble[path]);
	}
	copy->obstacle = g_strdup(reading->obstacle);
	return copy;
}

bool columns_equal(const GArray *a, const GArray *b)
{
	return a->len == b->len &&
	       (!a->len || !memcmp(a->data, b->data, a->len * sizeof(struct column)));
}

static gboolean readings_agree(const void *left, const void *right)
{
	const struct reading *a = left, *b = right;

	if (a->pmu != b->pmu || g_strcmp0(a->obstacle, b->obstacle))
		return false;
	for (enum path path = 0; path < PATH_COUNT; path++)
		if (!columns_equal(a->columns[path], b->columns[path]) ||
		    g_strcmp0(a->trouble[path], b->trouble[path]))
			return false;
	return true;
}

GPtrArray *readings_fold(const GPtrArray *readings)
{
	GPtrArray *groups = readings_new();
	const struct reading *reading;

	for_each_item(reading, readings) {
		guint at;

		if (!reading)
			continue;
		if (g_ptr_array_find_with_equal_func(groups, reading, readings_agree, &at))
			cpuset_join(&((struct reading *)groups->pdata[at])->cpus, &reading->cpus);
		else
			g_ptr_array_add(groups, reading_copy(reading));
	}
	return groups;
}

static bool has_cells(const GArray *columns)
{
	for (guint i = 0; i < columns->len; i++)
		for_each_workload(w)
			if (g_array_index(columns, struct column, i).cells[w] != CELL_MISSING)
				return true;
	return false;
}

unsigned int reading_paths(const struct reading *reading)
{
	unsigned int paths = 0;

	for (enum path path = 0; path < PATH_COUNT; path++)
		if (has_cells(reading->columns[path]))
			paths |= BIT(path);
	return paths;
}

unsigned int readings_paths(const GPtrArray *readings)
{
	const struct reading *reading;
	unsigned int paths = 0;

	for_each_item(reading, readings)
		paths |= reading_paths(reading);
	return paths;
}

struct column *reading_column(const struct reading *reading, enum path path, uint64_t id)
{
	const GArray *columns = reading->columns[path];

	for (guint i = 0; i < columns->len; i++)
		if (g_array_index(columns, struct column, i).id == id)
			return &g_array_index(columns, struct column, i);
	return NULL;
}

struct column *reading_add_column(struct reading *reading, enum path path, uint64_t id)
{
	GArray *columns = reading->columns[path];
	struct column *column;

	g_array_set_size(columns, columns->len + 1);
	column = &g_array_index(columns, struct column, columns->len - 1);
	column->id = id;
	clear_cells(column->cells);
	return column;
}

/* Takes @part's documented counts out of @left, if they fit there and are not all zero. */
static bool take_part(const struct event_table *table, uint8_t part, int32_t left[WORKLOAD_COUNT])
{
	int32_t counts[WORKLOAD_COUNT];
	bool any = false;

	event_counts(table, part, counts, NULL);
	for_each_workload(w) {
		if (counts[w] > left[w])
			return false;
		any |= counts[w];
	}
	for_each_workload(w)
		left[w] -= counts[w];
	return any;
}

static bool sum_parts(const struct reading *reading, enum path path, struct event event,
		      int32_t cells[WORKLOAD_COUNT])
{
	const struct event_table *table = pmu_event(reading->pmu, event.code);
	const GArray *columns = reading->columns[path];
	int32_t left[WORKLOAD_COUNT];
	bool any = false;

	if (!table)
		return false;
	event_counts(table, event.umask, left, NULL);
	memset(cells, 0, WORKLOAD_COUNT * sizeof(*cells));
	for (guint i = 0; i < columns->len; i++) {
		const struct column *column = &g_array_index(columns, struct column, i);
		struct event part;

		if (!event_from_config(&part, column->id) || part.code != event.code ||
		    part.umask & ~event.umask || !take_part(table, part.umask, left))
			continue;
		any = true;
		for_each_workload(w)
			if (cells[w] == CELL_MISSING || column->cells[w] == CELL_MISSING ||
			    __builtin_add_overflow(cells[w], column->cells[w], &cells[w]))
				cells[w] = CELL_MISSING;
	}
	for_each_workload(w)
		if (left[w] && reading->rows.has[w] && workload_is_judged(w))
			return false;
	return any;
}

bool reading_cells(const struct reading *reading, enum path path, struct event event,
		   int32_t cells[WORKLOAD_COUNT])
{
	const struct column *column = reading_column(reading, path, event_config(event));

	if (column) {
		memcpy(cells, column->cells, sizeof(column->cells));
		return true;
	}
	if (sum_parts(reading, path, event, cells))
		return true;
	clear_cells(cells);
	return false;
}

bool reading_lowest_cells(const struct reading *reading, struct event event,
			  int32_t cells[WORKLOAD_COUNT])
{
	int32_t through_perf[WORKLOAD_COUNT];
	bool found = reading_cells(reading, PATH_MSR, event, cells);

	found |= reading_cells(reading, PATH_PERF, event, through_perf);
	for_each_workload(w)
		if (cells[w] == CELL_MISSING)
			cells[w] = through_perf[w];
	return found;
}

void documented_cells(const struct pmu *pmu, struct event event, enum certainty least,
		      int32_t cells[WORKLOAD_COUNT])
{
	const struct event_table *table = pmu_event(pmu, event.code);
	uint8_t certainty[WORKLOAD_COUNT];

	if (!table) {
		clear_cells(cells);
		return;
	}
	event_counts(table, event.umask, cells, certainty);
	for_each_workload(w)
		cells[w] = certainty[w] >= least && workload_runs_on(w, pmu->isa) ?
				   cells[w] * CELL_SCALE :
				   CELL_MISSING;
}
