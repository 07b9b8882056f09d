/* SPDX-License-Identifier: GPL-2.0 */
/* What the vendors document of an FP event, and what the three tools call it. */
#ifndef FPMSR_CPU_EVENT_H
#define FPMSR_CPU_EVENT_H

#include "workload/workload.h"

#define MAX_BASIS 16

struct event {
	uint16_t code;
	uint16_t umask; /* Nova Lake's have a second byte, for kinds of work that are not judged */
};

static inline bool event_equal(struct event a, struct event b)
{
	return a.code == b.code && a.umask == b.umask;
}

/* The index of @event among @events, or -1. */
int events_find(const struct event *events, size_t count, struct event event);

/* How well a documented count is known. */
enum certainty {
	CERTAINTY_NONE,
	CERTAINTY_GUESSED, /* good enough to choose a fix, but not for a verdict */
	CERTAINTY_READ, /* implied by the text: judges a formula, never the hardware */
	CERTAINTY_FIRM,
};

/* Where (umask & @mask) == @value, each instruction of @work adds @unit. */
struct count_rule {
	uint8_t mask, value;
	struct work work;
	enum unit unit;
};

/* Where (umask & @mask) == @value, the count on @work is known no better than @certainty. */
struct doubt {
	uint8_t mask, value;
	struct work work;
	enum certainty certainty;
};

enum dialect {
	DIALECT_LIBPFM4,
	DIALECT_LIKWID,
	DIALECT_PERF,
	DIALECT_RAW, /* codes in hex, which can say any umask */
	DIALECT_COUNT,
};

enum umask_flag {
	IN_LIBPFM4 = BIT(DIALECT_LIBPFM4),
	IN_LIKWID = BIT(DIALECT_LIKWID),
	IN_PERF = BIT(DIALECT_PERF),
	IN_ALL = IN_LIBPFM4 | IN_LIKWID | IN_PERF,
	/* How libpfm4 combines umasks. */
	UMASK_ALONE = BIT(4),
	UMASK_DEFAULT = BIT(5),
	UMASK_SECOND_GROUP = BIT(6),
};

struct umask_name {
	const char *name;
	uint16_t umask;
	uint8_t flags;
};

/* Each list ends with a zeroed entry. */
struct event_table {
	uint16_t code;
	enum certainty certainty;
	const struct count_rule *rules;
	const struct doubt *doubts;
	uint8_t undefined; /* umask bits that no document gives a meaning */
	uint8_t basis[MAX_BASIS]; /* umasks from which the count of any other follows */
	uint16_t counters; /* bit n: counter n takes it; 0: any does */
	bool paired; /* it needs Merge on the next counter */
	bool speculative;
	bool secondary; /* no FLOP count is built on it */
	const char *names[DIALECT_COUNT]; /* space-separated spellings, the usual one first */
	const struct umask_name *umasks;
	bool one_umask; /* libpfm4 takes only one at a time */
};

/* What one instruction of each workload adds; and how well that is known, unless NULL. */
void event_counts(const struct event_table *table, uint8_t umask, int32_t counts[WORKLOAD_COUNT],
		  uint8_t certainty[WORKLOAD_COUNT]);

/* perf's raw config, and its spelling "r0f03". The caller frees the text. */
uint64_t event_config(struct event event);
char *event_format(struct event event);

/* False if @config has bits other than an event and a umask. */
bool event_from_config(struct event *event, uint64_t config);

/* The same, but it passes over the bits that say when to count, such as the 0x53 of "r5301c7". */
bool event_from_selector(struct event *event, uint64_t selector);
/* Reads "rHEX" into @config. */
bool event_parse_raw(const char *text, uint64_t *config);

#endif
