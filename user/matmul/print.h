/* SPDX-License-Identifier: GPL-2.0 */
/* The matrix products' counts, as PAPI's own tests show them. */
#ifndef FPMSR_MATMUL_PRINT_H
#define FPMSR_MATMUL_PRINT_H

#include "model/matrix.h"
#include "util/json.h"

struct matmul_row {
	const char *metric;
	enum backend backend;
	const char *workload;
	int64_t expected, high, low;
	double average;
};

json_t *matmul_to_json(const GArray *rows);
void matmul_print(const GArray *rows, unsigned int order, int cpu);

#endif
