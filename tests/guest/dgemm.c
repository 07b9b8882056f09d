// SPDX-License-Identifier: GPL-2.0
/* usage: dgemm N. Multiplies two N x N matrices with the system's BLAS, and does no FP work itself. */
#include <stdlib.h>

void dgemm_(const char *transpose_a, const char *transpose_b, const int *m, const int *n,
	    const int *k, const double *alpha, const double *a, const int *lda, const double *b,
	    const int *ldb, const double *beta, double *c, const int *ldc);

int main(int argc, char **argv)
{
	const int n = argc == 2 ? (int)strtol(argv[1], NULL, 10) : 0;
	const size_t size = (size_t)n * n;
	double *const a = n > 0 ? calloc(2 * size, sizeof(*a)) : NULL;
	const double one = 1;

	if (!a)
		return EXIT_FAILURE;
	for (size_t i = 0; i < size; i++)
		a[i] = 1;
	dgemm_("N", "N", &n, &n, &n, &one, a, &n, a, &n, &one, a + size, &n);
	free(a);
	return EXIT_SUCCESS;
}
