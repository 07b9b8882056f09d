/* SPDX-License-Identifier: GPL-2.0 */
/* Whether one core overcounts far more often than the others. */
#ifndef FPMSR_JUDGE_NOISE_H
#define FPMSR_JUDGE_NOISE_H

#include "model/matrix.h"

/* A core is noisy if one reading in this many is high, and that is this many times the usual. */
#define NOISY_ONE_IN 6
#define NOISY_FACTOR 4

/* @all has a matrix for each CPU. */
bool noise_is_odd(const struct matrix *matrix, const GPtrArray *all);

#endif
