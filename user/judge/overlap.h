/* SPDX-License-Identifier: GPL-2.0 */
/* Shortens a sum by letting its events overlap, with weights of either sign. */
#ifndef FPMSR_JUDGE_OVERLAP_H
#define FPMSR_JUDGE_OVERLAP_H

#include "judge/solver.h"

/*
 * @sum is exact, and each of its events counts other work than the rest. Rewrites it with as many
 * events as @goal has counters, each a union of the old ones. False leaves it as it is.
 */
bool overlap_to_fit(const struct goal *goal, struct sum *sum);

#endif
