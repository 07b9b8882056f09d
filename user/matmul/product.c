// SPDX-License-Identifier: GPL-2.0
/* Allocates the matrices and runs a product step by step. */
#include <string.h>

#include "matmul/product.h"

void row_sp_sse(void *sum, const void *factor, const void *row, uint64_t length);
void row_dp_sse(void *sum, const void *factor, const void *row, uint64_t length);
void row_sp_fma(void *sum, const void *factor, const void *row, uint64_t length);
void row_dp_fma(void *sum, const void *factor, const void *row, uint64_t length);

bool product_init(struct product *product, enum precision precision, size_t order, unsigned int isa)
{
	const size_t size = precision == PRECISION_SP ? sizeof(float) : sizeof(double);
	const size_t bytes = order * order * size;

	*product = (struct product){ .order = order, .element_size = size, .isa = isa };
	if (precision == PRECISION_NONE)
		return true;
	if (precision == PRECISION_SP)
		product->row = isa & ISA_FMA ? row_sp_fma : row_sp_sse;
	else
		product->row = isa & ISA_FMA ? row_dp_fma : row_dp_sse;
	product->a = g_try_malloc_n(3, bytes);
	if (!product->a)
		return false;
	product->b = product->a + bytes;
	product->c = product->b + bytes;
	/* A normal number below 1 in either precision; this also faults the pages in. */
	memset(product->a, 0x3f, 3 * bytes);
	return true;
}

void product_clear(struct product *product)
{
	g_free(product->a);
}

uint64_t product_steps(const struct product *product)
{
	return product->row ? product->order * product->order : 1;
}

void product_run(const struct product *product, uint64_t first_step, uint64_t steps)
{
	const size_t order = product->order, row_bytes = order * product->element_size;

	if (!product->row) {
		workload_run(WORKLOAD_NONE_INTEGER_SCALAR_PLAIN, product->isa, order);
		return;
	}
	for (uint64_t step = first_step; step < first_step + steps; step++)
		product->row(product->c + step / order * row_bytes,
			     product->a + step * product->element_size,
			     product->b + step % order * row_bytes, order);
}
