// SPDX-License-Identifier: GPL-2.0
/* A matrix as JSON, written and read back. */
#include <math.h>

#include "output/json.h"

static json_t *columns_to_json(const struct matrix *matrix, const GArray *columns)
{
	json_t *object = json_object();

	for (guint i = 0; i < columns->len; i++) {
		const struct column *column = &g_array_index(columns, struct column, i);
		g_autofree char *name = NULL;
		json_t *cells = json_array();
		struct event event;

		for_each_workload(w)
			if (matrix->rows.has[w])
				json_array_append_new(cells, column->cells[w] == CELL_MISSING ?
								     json_null() :
								     json_count(cell_real(
									     column->cells[w])));
		event_from_config(&event, column->id);
		name = event_format(event);
		json_object_set_new(object, name, cells);
	}
	return object;
}

json_t *matrix_to_json(const struct matrix *matrix)
{
	g_autofree char *obstacle = obstacle_format(&matrix->obstacle);
	json_t *names = json_array();
	json_t *object = json_pack("{so so so}", "pmu", json_text(matrix->pmu->name), "cpus",
				   json_cpus(&matrix->cpus), "workloads", names);

	for_each_workload(w)
		if (matrix->rows.has[w])
			json_array_append_new(names, json_string(workloads[w].name));
	for (enum backend backend = BACKEND_MSR; backend <= BACKEND_PERF; backend++)
		if (matrix_backends(matrix) & BIT(backend))
			json_object_set_new(object, backend_name(backend),
					    columns_to_json(matrix, matrix->columns[backend]));
	if (matrix->noise.high)
		json_object_set_new(object, "noise",
				    json_pack("{si si sb}", "readings", matrix->noise.readings,
					      "high", matrix->noise.high, "odd",
					      matrix->noise.odd));
	json_set_text(object, "obstacle", obstacle);
	return object;
}

/* Workloads that this release does not know are passed over. */
static bool read_column(struct column *column, const json_t *cells, const GArray *rows)
{
	const json_t *cell;
	size_t i;

	if (!json_is_array(cells) || json_array_size(cells) != rows->len)
		return false;
	json_array_foreach(cells, i, cell) {
		const double scaled = json_number_value(cell) * CELL_SCALE;
		const int w = g_array_index(rows, int, i);

		if (json_is_null(cell))
			continue;
		if (!json_is_number(cell) || fabs(scaled) > INT32_MAX)
			return false;
		if (w >= 0)
			column->cells[w] = (int32_t)lround(scaled);
	}
	return true;
}

static bool read_backend(struct matrix *matrix, enum backend backend, json_t *columns,
			 const GArray *rows)
{
	const char *name;
	json_t *cells;

	if (json_object_size(columns) > MAX_SAVED_EVENTS)
		return false;
	json_object_foreach(columns, name, cells) {
		uint64_t config;

		if (!event_parse_raw(name, &config) ||
		    !read_column(matrix_add_column(matrix, backend, config), cells, rows))
			return false;
	}
	return !columns || json_is_object(columns);
}

bool matrix_from_json(const json_t *object, struct matrix *matrix)
{
	g_autoptr(GArray) rows = g_array_new(false, false, sizeof(int));
	const char *obstacle = json_get_text(object, "obstacle");
	const json_t *name;
	size_t i;

	matrix->noise.odd = json_is_true(json_object_get(json_object_get(object, "noise"), "odd"));
	if (obstacle)
		obstacle_set(&matrix->obstacle, OBSTACLE_COUNTING, NULL, "%s", obstacle);
	json_array_foreach(json_object_get(object, "workloads"), i, name) {
		const int w = workload_find(json_string_value(name));

		g_array_append_val(rows, w);
		if (w >= 0)
			matrix->rows.has[w] = true;
	}
	for (enum backend backend = BACKEND_MSR; backend <= BACKEND_PERF; backend++)
		if (!read_backend(matrix, backend, json_object_get(object, backend_name(backend)),
				  rows))
			return false;
	return json_get_cpus(json_object_get(object, "cpus"), &matrix->cpus);
}
