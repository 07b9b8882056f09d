/* SPDX-License-Identifier: GPL-2.0 */
/* An event as people write it: a raw code, perf's terms, or any tool's name. */
#ifndef FPMSR_CPU_SPELLING_H
#define FPMSR_CPU_SPELLING_H

#include "cpu/pmu.h"

enum spelling {
	SPELLING_EVENT, /* it gives a code, of an FP event or another */
	SPELLING_UNKNOWN, /* a name that is no FP event of this PMU */
	SPELLING_BAD,
};

/*
 * Reads "r01c7", "r5301c7:u", "cpu/event=0xc7,umask=1/" or a name. Unless the result is
 * SPELLING_EVENT, @error says what is wrong with it.
 */
enum spelling spelling_read(const struct pmu *pmu, const char *text, struct event *event,
			    GError **error);

#endif
