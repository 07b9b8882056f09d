/* SPDX-License-Identifier: GPL-2.0 */
/* Aligned tables on standard output. */
#ifndef FPMSR_UTIL_TABLE_H
#define FPMSR_UTIL_TABLE_H

#include "util/base.h"

struct libscols_table;

/* The first @left_count columns are text; the others are numbers. */
struct libscols_table *table_new(const char *const *headings, size_t count, size_t left_count);
void table_add_row(struct libscols_table *table, const GPtrArray *cells);

/* Prints and frees it. */
void table_finish(struct libscols_table *table);

#endif
