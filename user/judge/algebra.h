/* SPDX-License-Identifier: GPL-2.0 */
/* Exact linear algebra over small whole vectors. */
#ifndef FPMSR_JUDGE_ALGEBRA_H
#define FPMSR_JUDGE_ALGEBRA_H

#include "model/ratio.h"

/*
 * Finds @weights such that the weighted sum of @vectors is @target, all of @given entries.
 * It uses the earliest vectors that will do, and false means that there are no such weights.
 */
bool combine(const int32_t *const *vectors, size_t count, const int32_t *target, size_t given,
	     struct ratio *weights);

#endif
