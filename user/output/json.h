/* SPDX-License-Identifier: GPL-2.0 */
/* The parts of a saved run. Each reader returns false if its object is damaged. */
#ifndef FPMSR_OUTPUT_JSON_H
#define FPMSR_OUTPUT_JSON_H

#include "model/result.h"
#include "model/tool.h"

#define MAX_SAVED_EVENTS 1024

json_t *finding_to_json(const struct finding *finding);
/* Adds a finding to @findings even then. */
bool finding_from_json(const json_t *object, GPtrArray *findings);

json_t *matrix_to_json(const struct matrix *matrix);
/* Fills in a new @matrix, which has its PMU. */
bool matrix_from_json(const json_t *object, struct matrix *matrix);

json_t *backends_to_json(unsigned int backends);

/* tool_json.c */
json_t *tools_to_json(const GPtrArray *tools, bool judged);
json_t *recipes_to_json(const GArray *recipes);

#endif
