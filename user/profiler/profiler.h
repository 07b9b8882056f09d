/* SPDX-License-Identifier: GPL-2.0 */
/* Judges a tool from outside, by the numbers that it prints for known work. */
#ifndef FPMSR_PROFILER_PROFILER_H
#define FPMSR_PROFILER_PROFILER_H

#include "model/meaning.h"
#include "model/result.h"

/* How to run the tool and read its answer. */
struct profiled {
	char *const *command; /* with "{}" for the work */
	GRegex *number, *seconds; /* @seconds is NULL unless the number is a rate */
	double scale;
	int64_t busy_us; /* the time spent in the tool so far */
};

/* A count, give or take what its digits leave open. */
struct reading {
	double value, tolerance;
};

/* tool.c: @number and @seconds may be NULL. Clear it whatever this returns. */
bool profiled_init(struct profiled *tool, char *const *command, const char *number,
		   const char *seconds, double scale, GError **error);
void profiled_clear(struct profiled *tool);
/* Runs it on so many @instructions of workload @w. */
bool profiled_read(struct profiled *tool, int w, uint64_t instructions, struct reading *reading,
		   GError **error);

/* number.c: reads "1,234.5", "1.234,5" or "1.2e+03". False if @text is no number. */
bool number_read(const char *text, struct reading *reading);

/* rows.c: the fewest workloads whose counts settle those of all the others. */
struct workload_set profiler_rows(const struct pmu *pmu, unsigned int isa,
				  const struct meaning *meaning);

/* Adds the tool's finding and readings to @result. */
void profiler_judge(struct profiled *tool, const struct pmu *pmu, const struct preset *preset,
		    struct result *result);

#endif
