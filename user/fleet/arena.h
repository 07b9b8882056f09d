/* SPDX-License-Identifier: GPL-2.0 */
/* Memory for Jansson that is freed all at once. Freeing a run's values one by one costs as much as parsing them. */
#ifndef FPMSR_FLEET_ARENA_H
#define FPMSR_FLEET_ARENA_H

#include "util/base.h"

/* Call it before any thread uses Jansson. */
void arena_install(void);

/* Between these two, the JSON values that this thread makes live until its next arena_begin(). */
void arena_begin(void);
/* Returns whether they all fit, so that they need no json_decref(). */
bool arena_end(void);

#endif
