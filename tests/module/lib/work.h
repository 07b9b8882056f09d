/* SPDX-License-Identifier: GPL-2.0 */
/* A loop of known FP work, and measuring it through the module. */
#ifndef WORK_H
#define WORK_H

#include "client.h"

/* The loop's two kinds of instruction, each with an event of its own. */
enum work_kind {
	PACKED_ADDS,
	SCALAR_MULTIPLIES,
	WORK_KINDS,
};

/* A disturbed window is repeated, but not for ever. */
#define MAX_ATTEMPTS 1000

void work_run(unsigned long rounds);
struct event work_event(enum work_kind kind);
uint64_t work_expected(enum work_kind kind, unsigned long rounds);

/* Leases the first @kinds events. */
int work_lease(struct client *client, unsigned int kinds);

/* Returns whether the window stood, in which case its counts must be exact. */
bool work_check_result(const struct result *result, unsigned long rounds);

/* Runs one window. Returns a negative errno, 0 if it was disturbed, or 1 if it was exact. */
int work_try_window(struct client *client, unsigned long rounds);

/* Repeats windows until one is exact. */
void work_check_counts(struct client *client, unsigned long rounds);

#endif
