// SPDX-License-Identifier: GPL-2.0
#include <inttypes.h>

#include "matmul/print.h"
#include "util/table.h"
#include "util/terminal.h"

json_t *matmul_to_json(const GArray *rows)
{
	json_t *array = json_array();

	for (guint i = 0; i < rows->len; i++) {
		const struct matmul_row *row = &g_array_index(rows, struct matmul_row, i);

		json_array_append_new(array,
				      json_pack("{ss ss ss sI sI sI so}", "metric", row->metric,
						"read_through", backend_name(row->backend),
						"workload", row->workload, "expected",
						(json_int_t)row->expected, "high",
						(json_int_t)row->high, "low", (json_int_t)row->low,
						"average", json_count(row->average)));
	}
	return array;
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
