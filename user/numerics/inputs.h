/* SPDX-License-Identifier: GPL-2.0 */
/* The inputs of a sweep: the special values, then evenly spaced spans. */
#ifndef FPMSR_NUMERICS_INPUTS_H
#define FPMSR_NUMERICS_INPUTS_H

#include "numerics/float_format.h"

struct point {
	double x;
	double y; /* only for a function of two arguments */
};

/* @steps + 1 values, both ends included. With no ends, they are spread over all encodings. */
struct axis {
	unsigned int steps;
	double from;
	double to;
};

/* x runs once along its axis while y cycles along its own. A list ends with an empty span. */
struct input_range {
	struct axis x;
	struct axis y;
};

size_t inputs_count(const struct input_range *spans);
struct point inputs_at(const struct input_range *spans, const struct float_format *format,
		       size_t index);

#endif
