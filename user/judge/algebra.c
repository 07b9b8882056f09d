// SPDX-License-Identifier: GPL-2.0
/* Solves linear equations in exact fractions. */
#include "judge/algebra.h"

/* Gauss-Jordan on @rows equations of @width entries, the right-hand side last. */
static void eliminate(struct ratio *table, size_t rows, size_t width, size_t row, size_t column)
{
	const struct ratio *pivot = table + row * width;

	for (size_t other = 0; other < rows; other++) {
		struct ratio *equation = table + other * width;
		struct ratio factor;

		if (other == row || ratio_is_zero(equation[column]))
			continue;
		factor = ratio_negate(ratio_div(equation[column], pivot[column]));
		for (size_t i = column; i < width; i++)
			if (!ratio_is_zero(pivot[i]))
				equation[i] = ratio_add(equation[i], ratio_mul(factor, pivot[i]));
	}
}

static bool row_is_new(const int32_t *const *vectors, size_t count, const int32_t *target,
		       size_t row)
{
	for (size_t earlier = 0; earlier < row; earlier++) {
		size_t column = 0;

		if (target[earlier] != target[row])
			continue;
		while (column < count && vectors[column][earlier] == vectors[column][row])
			column++;
		if (column == count)
			return false;
	}
	return true;
}

bool combine(const int32_t *const *vectors, size_t count, const int32_t *target, size_t given,
	     struct ratio *weights)
{
	const size_t width = count + 1;
	g_autofree struct ratio *table = g_new(struct ratio, given * width);
	g_autofree size_t *solves_for = g_new(size_t, given);
	size_t length = 0;

	for (size_t row = 0; row < given; row++) {
		if (!row_is_new(vectors, count, target, row))
			continue;
		for (size_t column = 0; column < count; column++)
			table[length * width + column] = whole(vectors[column][row]);
		table[length * width + count] = whole(target[row]);
		solves_for[length++] = count;
	}
	for (size_t column = 0; column < count; column++) {
		size_t row = 0;

		weights[column] = whole(0);
		while (row < length &&
		       (solves_for[row] != count || ratio_is_zero(table[row * width + column])))
			row++;
		if (row == length)
			continue;
		solves_for[row] = column;
		eliminate(table, length, width, row, column);
	}
	for (size_t row = 0; row < length; row++) {
		const struct ratio *equation = table + row * width;
		const size_t column = solves_for[row];

		if (column != count)
			weights[column] = ratio_div(equation[count], equation[column]);
		if (column != count ? !ratio_valid(weights[column]) :
				      !ratio_is_zero(equation[count]))
			return false;
	}
	return true;
}
