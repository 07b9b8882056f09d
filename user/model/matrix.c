// SPDX-License-Identifier: GPL-2.0
/* Creating, merging and reading response matrices. */
#include <stdckdint.h>
#include <string.h>

#include "model/matrix.h"

const char *backend_name(enum backend backend)
{
	static const char *const names[BACKEND_COUNT] = { "msr", "perf", "papi" };

	return names[backend];
}

static void clear_cells(int32_t cells[WORKLOAD_COUNT])
{
	for_each_workload(w)
		cells[w] = CELL_MISSING;
}

struct matrix *matrix_new(const struct pmu *pmu)
{
	struct matrix *matrix = g_new0(struct matrix, 1);

	matrix->pmu = pmu;
	matrix->joint_faults = g_array_new(false, true, sizeof(struct joint_fault));
	for (enum backend backend = 0; backend < BACKEND_COUNT; backend++)
		matrix->columns[backend] = g_array_new(false, true, sizeof(struct column));
	return matrix;
}

void matrix_free(struct matrix *matrix)
{
	for (enum backend backend = 0; backend < BACKEND_COUNT; backend++)
		g_array_unref(matrix->columns[backend]);
	g_array_unref(matrix->joint_faults);
	g_free(matrix);
}

void matrix_forget_metrics(struct matrix *matrix)
{
	g_array_set_size(matrix->columns[BACKEND_PAPI], 0);
	g_array_set_size(matrix->joint_faults, 0);
	matrix->gaps[BACKEND_PAPI] = (struct obstacle){};
}

GPtrArray *matrices_new(void)
{
	return g_ptr_array_new_with_free_func((GDestroyNotify)matrix_free);
}

struct matrix *matrix_copy(const struct matrix *matrix)
{
	struct matrix *copy = g_memdup2(matrix, sizeof(*matrix));

	for (enum backend backend = 0; backend < BACKEND_COUNT; backend++)
		copy->columns[backend] = g_array_copy(matrix->columns[backend]);
	copy->joint_faults = g_array_copy(matrix->joint_faults);
	return copy;
}

bool arrays_equal(const GArray *a, const GArray *b)
{
	const size_t size = g_array_get_element_size((GArray *)a);

	return a->len == b->len && (!a->len || !memcmp(a->data, b->data, a->len * size));
}

static gboolean matrices_agree(const void *left, const void *right)
{
	const struct matrix *a = left, *b = right;

	if (a->pmu != b->pmu || a->noise.odd != b->noise.odd ||
	    !arrays_equal(a->joint_faults, b->joint_faults) ||
	    !obstacle_equal(&a->obstacle, &b->obstacle))
		return false;
	for (enum backend backend = 0; backend < BACKEND_COUNT; backend++)
		if (!arrays_equal(a->columns[backend], b->columns[backend]) ||
		    !obstacle_equal(&a->gaps[backend], &b->gaps[backend]))
			return false;
	return true;
}

static void merge(struct matrix *into, const struct matrix *matrix)
{
	cpuset_join(&into->cpus, &matrix->cpus);
	into->noise.readings += matrix->noise.readings;
	into->noise.high += matrix->noise.high;
	into->lacks_room |= matrix->lacks_room;
}

GPtrArray *matrices_fold(const GPtrArray *matrices)
{
	GPtrArray *folded = matrices_new();
	const struct matrix *matrix;

	for_each_item(matrix, matrices) {
		guint at;

		if (!matrix)
			continue;
		if (g_ptr_array_find_with_equal_func(folded, matrix, matrices_agree, &at))
			merge(folded->pdata[at], matrix);
		else
			g_ptr_array_add(folded, matrix_copy(matrix));
	}
	return folded;
}

static bool has_cells(const GArray *columns)
{
	for (guint i = 0; i < columns->len; i++)
		for_each_workload(w)
			if (g_array_index(columns, struct column, i).cells[w] != CELL_MISSING)
				return true;
	return false;
}

bool matrix_has_gap(const struct matrix *matrix, const int32_t cells[WORKLOAD_COUNT])
{
	for_each_workload(w)
		if (matrix->rows.has[w] && workload_is_judged(w) && cells[w] == CELL_MISSING)
			return true;
	return false;
}

unsigned int matrix_backends(const struct matrix *matrix)
{
	unsigned int backends = 0;

	for (enum backend backend = 0; backend < BACKEND_COUNT; backend++)
		if (has_cells(matrix->columns[backend]))
			backends |= BIT(backend);
	return backends;
}

unsigned int matrices_backends(const GPtrArray *matrices)
{
	const struct matrix *matrix;
	unsigned int backends = 0;

	for_each_item(matrix, matrices)
		backends |= matrix_backends(matrix);
	return backends;
}

struct column *matrix_column(const struct matrix *matrix, enum backend backend, uint64_t id)
{
	const GArray *columns = matrix->columns[backend];

	for (guint i = 0; i < columns->len; i++)
		if (g_array_index(columns, struct column, i).id == id)
			return &g_array_index(columns, struct column, i);
	return NULL;
}

struct column *matrix_add_column(struct matrix *matrix, enum backend backend, uint64_t id)
{
	GArray *columns = matrix->columns[backend];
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

static bool sum_parts(const struct matrix *matrix, enum backend backend, struct event event,
		      int32_t cells[WORKLOAD_COUNT])
{
	const struct event_table *table = pmu_event(matrix->pmu, event.code);
	const GArray *columns = matrix->columns[backend];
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
			    ckd_add(&cells[w], cells[w], column->cells[w]))
				cells[w] = CELL_MISSING;
	}
	for_each_workload(w)
		if (left[w] && matrix->rows.has[w] && workload_is_judged(w))
			return false;
	return any;
}

bool matrix_cells(const struct matrix *matrix, enum backend backend, struct event event,
		  int32_t cells[WORKLOAD_COUNT])
{
	const struct column *column = matrix_column(matrix, backend, event_config(event));

	if (column) {
		memcpy(cells, column->cells, sizeof(column->cells));
		return true;
	}
	if (sum_parts(matrix, backend, event, cells))
		return true;
	clear_cells(cells);
	return false;
}

bool matrix_lowest_cells(const struct matrix *matrix, struct event event,
			 int32_t cells[WORKLOAD_COUNT])
{
	int32_t through_perf[WORKLOAD_COUNT];
	bool found = matrix_cells(matrix, BACKEND_MSR, event, cells);

	found |= matrix_cells(matrix, BACKEND_PERF, event, through_perf);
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

static bool column_counts(const struct column *column, uint16_t code)
{
	struct event event;

	if (!event_from_config(&event, column->id) || event.code != code)
		return false;
	for_each_workload(w)
		if (column->cells[w] > 0)
			return true;
	return false;
}

bool matrix_counts_code(const struct matrix *matrix, uint16_t code)
{
	for (enum backend backend = BACKEND_MSR; backend <= BACKEND_PERF; backend++)
		for (guint i = 0; i < matrix->columns[backend]->len; i++)
			if (column_counts(&g_array_index(matrix->columns[backend], struct column,
							 i),
					  code))
				return true;
	return false;
}
