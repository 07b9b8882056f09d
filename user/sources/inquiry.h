/* SPDX-License-Identifier: GPL-2.0 */
/* Asks an installed tool for its definitions, in a process of its own, while the check goes on. */
#ifndef FPMSR_SOURCES_INQUIRY_H
#define FPMSR_SOURCES_INQUIRY_H

#include <sys/types.h>

#include "util/json.h"

struct inquiry {
	pid_t pid; /* 0 unless it is under way; a negative errno if it could not be started */
	FILE *answer;
	int64_t started_us;
};

/* Runs in that process. It returns an object, or NULL and an error. */
typedef json_t *inquiry_question(const char *program, GError **error);

/* No other thread may be running. */
void inquiry_start(struct inquiry *inquiry, inquiry_question *ask, const char *program);
/* Waits for the answer, within a limit. Whatever the inquiry started is gone afterwards. */
json_t *inquiry_finish(struct inquiry *inquiry, GError **error);
void inquiry_cancel(struct inquiry *inquiry);

#endif
