// SPDX-License-Identifier: GPL-2.0
/* Prints tables through libsmartcols. */
#include <libsmartcols.h>

#include "util/table.h"

struct libscols_table *table_new(const char *const *headings, size_t count, size_t left_count)
{
	struct libscols_table *table = scols_new_table();

	/* The same text on a terminal as in a pipe. */
	scols_table_set_termforce(table, SCOLS_TERMFORCE_NEVER);
	scols_table_set_column_separator(table, "  ");
	for (size_t i = 0; i < count; i++)
		scols_table_new_column(table, headings[i], 0, i < left_count ? 0 : SCOLS_FL_RIGHT);
	return table;
}

void table_add_row(struct libscols_table *table, const GPtrArray *cells)
{
	struct libscols_line *line = scols_table_new_line(table, NULL);
	const char *cell;

	for_each_item(cell, cells)
		scols_line_set_data(line, cell_at, cell);
}

void table_finish(struct libscols_table *table)
{
	scols_print_table(table);
	scols_unref_table(table);
}
