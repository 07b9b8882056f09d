/* SPDX-License-Identifier: GPL-2.0 */
/* Counts a program's FLOPs: chooses formulas that fit the counters, proves them, and runs it. */
#ifndef FPMSR_COUNT_COUNT_H
#define FPMSR_COUNT_COUNT_H

#include "counter/perf/program.h"
#include "machine/machine.h"

#define MAX_CORE_TYPES 4

/* What is counted on one type of core. */
struct core_plan {
	const struct target *target;
	size_t event_count;
	struct event events[MAX_SELECTED];
	struct metric *metrics[PRESET_COUNT]; /* for each preset, its formula or NULL */
	struct program_counter counter;
};

struct count {
	const char *source;
	char *const *command;
	size_t plan_count;
	struct core_plan plans[MAX_CORE_TYPES];
	struct mapping *formulas; /* it owns the strings of the user's formulas; or NULL */

	GPtrArray *need_own_run; /* the names of FLOP counts that fit only without the others */
	GPtrArray *left_out; /* kinds of work, in words */
	GPtrArray *doubts; /* why the values are not exact */
	int64_t values[PRESET_COUNT];
	double seconds;
	int status; /* the program's, as a shell gives it */
};

static inline bool count_has(const struct count *count, size_t preset)
{
	return count->plans[0].metrics[preset];
}

void count_init(struct count *count, char *const *command);
void count_clear(struct count *count);

/* plan.c: for the presets of those @names, or the user's @formulas; with neither, all FLOP counts that fit. */
bool count_plan(struct count *count, const struct machine *machine, const GPtrArray *names,
		const GPtrArray *formulas, GError **error);
/* proof.c: fails unless every formula counts right on every CPU of @machine. */
bool count_prove(struct count *count, struct machine *machine, GError **error);
/* run.c: false if the program did not run. Then the status says why, and so has a message. */
bool count_run(struct count *count, const struct machine *machine);

#endif
