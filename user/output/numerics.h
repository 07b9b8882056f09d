/* SPDX-License-Identifier: GPL-2.0 */
/* The arithmetic checks, for people and as JSON. */
#ifndef FPMSR_OUTPUT_NUMERICS_H
#define FPMSR_OUTPUT_NUMERICS_H

#include "numerics/trial.h"

void trial_print_text(const struct trial *trial);
void trial_print_json(const struct trial *trial);

#endif
