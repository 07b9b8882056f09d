/* SPDX-License-Identifier: GPL-2.0 */
/* The response matrix: what each workload adds to each event, on one path of some CPUs. */
#ifndef FPMSR_MODEL_MATRIX_H
#define FPMSR_MODEL_MATRIX_H

#include "cpu/pmu.h"
#include "util/cpuset.h"

/* A cell is the count for this many instructions. */
#define CELL_SCALE 1000
#define CELL_MISSING INT32_MIN

enum path {
	PATH_MSR,
	PATH_PERF,
	PATH_PAPI,
	PATH_COUNT,
};

struct column {
	uint64_t id; /* perf's raw config; on PATH_PAPI, the preset's code */
	int32_t cells[WORKLOAD_COUNT];
};

/* All that was read on one CPU, or on several that agree in every cell. */
struct reading {
	const struct pmu *pmu;
	struct cpuset cpus;
	struct workload_set rows;
	GArray *columns[PATH_COUNT];
	char *trouble[PATH_COUNT]; /* why cells are missing */
	char *obstacle; /* why nothing here can be judged */
};

const char *path_name(enum path path);

struct reading *reading_new(const struct pmu *pmu);
struct reading *reading_copy(const struct reading *reading);
void reading_free(struct reading *reading);

/* Drops @path's columns and its trouble. */
void reading_forget(struct reading *reading, enum path path);

/* An array that owns the readings added to it. */
GPtrArray *readings_new(void);

/* Copies of @readings, those that agree merged into one. NULL entries are passed over. */
GPtrArray *readings_fold(const GPtrArray *readings);

/* A bit for each path on which @reading, or any of @readings, has a cell. */
unsigned int reading_paths(const struct reading *reading);
unsigned int readings_paths(const GPtrArray *readings);

bool columns_equal(const GArray *a, const GArray *b);

struct column *reading_column(const struct reading *reading, enum path path, uint64_t id);

/* A column of missing cells; earlier pointers into this path go stale. */
struct column *reading_add_column(struct reading *reading, enum path path, uint64_t id);

/*
 * Fills @cells for @event on a raw path: as read, or else as the sum of the events read that the
 * documents say make it up. False if neither is there, and then all are missing.
 */
bool reading_cells(const struct reading *reading, enum path path, struct event event,
		   int32_t cells[WORKLOAD_COUNT]);

/* The same from the lowest path that has each cell. */
bool reading_lowest_cells(const struct reading *reading, struct event event,
			  int32_t cells[WORKLOAD_COUNT]);

/* The documented cells known at least as well as @least; the others are missing. */
void documented_cells(const struct pmu *pmu, struct event event, enum certainty least,
		      int32_t cells[WORKLOAD_COUNT]);

static inline double cell_real(int32_t cell)
{
	return (double)cell / CELL_SCALE;
}

#endif
