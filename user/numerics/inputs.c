// SPDX-License-Identifier: GPL-2.0
/* Generates the inputs of a sweep. */
#include <math.h>

#include "numerics/inputs.h"

#define SPECIAL_MAGNITUDES 10
#define SPECIALS ((size_t)2 * SPECIAL_MAGNITUDES)

/* 2^64 over the golden ratio: its multiples spread evenly, and have no run of zero bits. */
#define GOLDEN_STRIDE 0x9e3779b97f4a7c15

static double special_at(const struct float_format *format, size_t index)
{
	const double magnitudes[SPECIAL_MAGNITUDES] = {
		0, format->min_denormal, format->min_normal, 0.5, 1, 2,
		3, format->max,		 INFINITY,	     NAN,
	};

	return index % 2 ? -magnitudes[index / 2] : magnitudes[index / 2];
}

static double axis_at(const struct axis *axis, const struct float_format *format, size_t index)
{
	const double step = (double)(index % (axis->steps + 1));

	if (axis->from == axis->to)
		return format_decode(format, (uint64_t)step * GOLDEN_STRIDE);
	/* Dividing last lands exactly on the integers, where tgamma has its poles. */
	return format_round(format,
			    (axis->from * (axis->steps - step) + axis->to * step) / axis->steps);
}

/* Two arguments take every pair of special values. */
static size_t special_count(const struct input_range *spans)
{
	return spans->y.steps ? SPECIALS * SPECIALS : SPECIALS;
}

size_t inputs_count(const struct input_range *spans)
{
	size_t count = special_count(spans);

	for (; spans->x.steps; spans++)
		count += spans->x.steps + 1;
	return count;
}

struct point inputs_at(const struct input_range *spans, const struct float_format *format,
		       size_t index)
{
	if (index < special_count(spans))
		return (struct point){ special_at(format, index % SPECIALS),
				       special_at(format, index / SPECIALS) };
	for (index -= special_count(spans); index > spans->x.steps; spans++)
		index -= spans->x.steps + 1;
	return (struct point){ axis_at(&spans->x, format, index),
			       axis_at(&spans->y, format, index) };
}
