// SPDX-License-Identifier: GPL-2.0
/* The tables of the text report: response matrices and matrix products. */
#include <inttypes.h>
#include <string.h>

#include "cpu/names.h"
#include "output/text.h"
#include "util/table.h"
#include "util/terminal.h"

#define EVENTS_PER_TABLE 12

static void print_table(const struct matrix *matrix, const struct column *columns, size_t count)
{
	g_autoptr(GPtrArray) headings = g_ptr_array_new_with_free_func(g_free);
	struct libscols_table *table;

	g_ptr_array_add(headings, g_strdup("workload"));
	for (size_t i = 0; i < count; i++) {
		g_autofree char *name = NULL;
		struct event event;

		event_from_config(&event, columns[i].id);
		name = names_describe(matrix->pmu, event);
		g_ptr_array_add(headings, event_format(event));
		if (strcmp(name, headings->pdata[i + 1]))
			print_line("  %s  %s", (char *)headings->pdata[i + 1], name);
	}
	table = table_new((const char *const *)headings->pdata, headings->len, 1);
	for_each_workload(w) {
		g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);

		if (!matrix->rows.has[w])
			continue;
		g_ptr_array_add(cells, g_strconcat(workloads[w].name,
						   workload_is_judged(w) ? "" : " *", NULL));
		for (size_t i = 0; i < count; i++)
			g_ptr_array_add(cells,
					columns[i].cells[w] == CELL_MISSING ?
						g_strdup("?") :
						g_strdup_printf("%g",
								cell_real(columns[i].cells[w])));
		table_add_row(table, cells);
	}
	table_finish(table);
}

static void print_backend(const struct matrix *matrix, enum backend backend, const char *through)
{
	const GArray *columns = matrix->columns[backend];
	g_autofree char *cpus = cpuset_format(&matrix->cpus);

	for (guint first = 0; first < columns->len; first += EVENTS_PER_TABLE) {
		print_newline();
		print_line("What one instruction adds on CPU %s (%s), through %s; * is never judged",
			   cpus, matrix->pmu->name, through);
		print_table(matrix, &g_array_index(columns, struct column, first),
			    MIN(columns->len - first, EVENTS_PER_TABLE));
	}
}

static void print_noise(const struct matrix *matrix)
{
	g_autofree char *cpus = cpuset_format(&matrix->cpus);

	if (!matrix->noise.high)
		return;
	print_newline();
	print_line("On CPU %s, %u of %u readings of the same work were too high.", cpus,
		   matrix->noise.high, matrix->noise.readings);
}

void matrices_print(const GPtrArray *matrices)
{
	const struct matrix *matrix;

	for_each_item(matrix, matrices) {
		print_noise(matrix);
		if (arrays_equal(matrix->columns[BACKEND_MSR], matrix->columns[BACKEND_PERF])) {
			print_backend(matrix, BACKEND_MSR, "msr and perf alike");
			continue;
		}
		for (enum backend backend = BACKEND_MSR; backend <= BACKEND_PERF; backend++)
			if (matrix_backends(matrix) & BIT(backend))
				print_backend(matrix, backend, backend_name(backend));
	}
}

void matmul_print(const GArray *rows, unsigned int order, int cpu)
{
	static const char *const headings[] = { "Metric", "Through", "Workload", "Expected",
						"High",	  "Low",     "Average",	 "Result" };
	struct libscols_table *table;

	if (!rows->len)
		return;
	print_newline();
	print_line("%u x %u matrix products on CPU %d", order, order, cpu);
	table = table_new(headings, ARRAY_SIZE(headings), 3);
	for (guint i = 0; i < rows->len; i++) {
		const struct matmul_row *row = &g_array_index(rows, struct matmul_row, i);
		g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
		const int64_t numbers[] = { row->expected, row->high, row->low };

		g_ptr_array_add(cells, g_strdup(row->metric));
		g_ptr_array_add(cells, g_strdup(backend_name(row->backend)));
		g_ptr_array_add(cells, g_strdup(row->workload));
		for (size_t j = 0; j < ARRAY_SIZE(numbers); j++)
			g_ptr_array_add(cells, g_strdup_printf("%" PRId64, numbers[j]));
		g_ptr_array_add(cells, g_strdup_printf("%.15g", row->average));
		g_ptr_array_add(cells,
				g_strdup(row->high == row->expected && row->low == row->expected ?
						 "exact" :
						 "differs"));
		table_add_row(table, cells);
	}
	table_finish(table);
}

void readings_print(const json_t *readings)
{
	static const char *const headings[] = { "One instruction of", "should add", "adds" };
	struct libscols_table *table;
	const json_t *reading;
	size_t i;

	if (!json_array_size(readings))
		return;
	print_newline();
	table = table_new(headings, ARRAY_SIZE(headings), 1);
	json_array_foreach(readings, i, reading) {
		g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);

		g_ptr_array_add(cells, g_strdup(json_get_text(reading, "workload")));
		g_ptr_array_add(cells, g_strdup_printf("%g", json_number_value(
								     json_object_get(reading,
										     "expected"))));
		g_ptr_array_add(cells, g_strdup_printf("%g", json_number_value(
								     json_object_get(reading,
										     "observed"))));
		table_add_row(table, cells);
	}
	table_finish(table);
}
