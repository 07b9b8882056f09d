/* SPDX-License-Identifier: GPL-2.0 */
/* A survey, for people and as JSON. */
#ifndef FPMSR_NUMERICS_PRINT_H
#define FPMSR_NUMERICS_PRINT_H

#include "numerics/survey.h"

void survey_print_text(const struct survey *survey);
void survey_print_json(const struct survey *survey);

#endif
