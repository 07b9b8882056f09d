/* SPDX-License-Identifier: GPL-2.0 */
/* The time after which measuring stops, and what is left is not measured. */
#ifndef FPMSR_UTIL_DEADLINE_H
#define FPMSR_UTIL_DEADLINE_H

#include "util/base.h"

/* How long a tool may take to start and answer. A busy machine must not make it seem to hang. */
#define TOOL_PATIENCE_MS 30000

void deadline_set(double seconds);
/* Has the deadline pass for the calling thread as soon as *@flag is set. */
void deadline_watch(const gint *flag);
bool deadline_passed(void);

/* What is left, for poll(): -1 if there is no deadline. */
int deadline_left_ms(void);

#endif
