/* SPDX-License-Identifier: GPL-2.0 */
/* A matrix product of exactly 2 N^3 FLOPs, in steps that fit a counting window. */
#ifndef FPMSR_MATMUL_PRODUCT_H
#define FPMSR_MATMUL_PRODUCT_H

#include "workload/workload.h"

struct product {
	size_t order;
	size_t element_size;
	unsigned int isa;
	char *a, *b, *c;
	void (*row)(void *sum, const void *factor, const void *row, uint64_t length);
};

/* With PRECISION_NONE the same steps do integer work only. False if memory is short. */
bool product_init(struct product *product, enum precision precision, size_t order,
		  unsigned int isa);
void product_clear(struct product *product);

uint64_t product_steps(const struct product *product);
void product_run(const struct product *product, uint64_t first_step, uint64_t steps);

#endif
