/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The response matrix: what each workload adds to each event, through each backend, on some CPUs.
 */
#ifndef FPMSR_MODEL_MATRIX_H
#define FPMSR_MODEL_MATRIX_H

#include "cpu/pmu.h"
#include "model/obstacle.h"
#include "util/cpuset.h"

/* A cell is the count for this many instructions. */
#define CELL_SCALE 1000
#define CELL_MISSING INT32_MIN

enum backend {
	BACKEND_MSR,
	BACKEND_PERF,
	BACKEND_PAPI,
	BACKEND_COUNT,
};

struct column {
	uint64_t id; /* perf's raw config; on BACKEND_PAPI, the metric's id */
	int32_t cells[WORKLOAD_COUNT];
};

/* How often the same work read a little too high. */
struct noise {
	unsigned int readings, high;
	bool odd; /* far more often than on the other cores of its type */
};

/* An event of a metric that reads wrong only when all of that metric's are counted at once. */
struct joint_fault {
	unsigned int metric_id;
	struct event event;
	int workload;
	int32_t right, read;
};

/* All that was read on one CPU, or on several that agree in every cell. */
struct matrix {
	const struct pmu *pmu;
	struct cpuset cpus;
	struct workload_set rows;
	GArray *columns[BACKEND_COUNT];
	GArray *joint_faults;
	struct noise noise;
	bool under_hypervisor;
	const char *kernel; /* its release, or NULL; the text is never freed */
	bool lacks_room; /* some event read wrong beside others, and otherwise alone */
	struct obstacle gaps[BACKEND_COUNT]; /* why cells are missing */
	struct obstacle obstacle; /* why nothing here can be judged */
};

const char *backend_name(enum backend backend);

struct matrix *matrix_new(const struct pmu *pmu);
struct matrix *matrix_copy(const struct matrix *matrix);
void matrix_free(struct matrix *matrix);

/* Drops what was read for the metrics of one file: PAPI's columns and the joint faults. */
void matrix_forget_metrics(struct matrix *matrix);

/* An array that owns the matrices added to it. */
GPtrArray *matrices_new(void);

/* Copies of @matrices, those that agree merged into one. NULL entries are passed over. */
GPtrArray *matrices_fold(const GPtrArray *matrices);

/* A bit for each backend on which @matrix, or any of @matrices, has a cell. */
unsigned int matrix_backends(const struct matrix *matrix);
unsigned int matrices_backends(const GPtrArray *matrices);

/* Whether @cells lack a workload that ran on @matrix's CPUs and is judged. */
bool matrix_has_gap(const struct matrix *matrix, const int32_t cells[WORKLOAD_COUNT]);
/* Whether any umask of the event @code counted anything, through the module or perf. */
bool matrix_counts_code(const struct matrix *matrix, uint16_t code);
/* For arrays of columns or of joint faults. */
bool arrays_equal(const GArray *a, const GArray *b);

struct column *matrix_column(const struct matrix *matrix, enum backend backend, uint64_t id);

/* A column of missing cells; earlier pointers to this backend's columns become invalid. */
struct column *matrix_add_column(struct matrix *matrix, enum backend backend, uint64_t id);

/*
 * Fills @cells for @event through the module or perf: as read, or else as the sum of the events
 * read that the documents say make it up. False if neither is there, and then all are missing.
 */
bool matrix_cells(const struct matrix *matrix, enum backend backend, struct event event,
		  int32_t cells[WORKLOAD_COUNT]);

/* The same from the lowest backend that has each cell. */
bool matrix_lowest_cells(const struct matrix *matrix, struct event event,
			 int32_t cells[WORKLOAD_COUNT]);

/* The documented cells known at least as well as @least; the others are missing. */
void documented_cells(const struct pmu *pmu, struct event event, enum certainty least,
		      int32_t cells[WORKLOAD_COUNT]);

static inline double cell_real(int32_t cell)
{
	return (double)cell / CELL_SCALE;
}

#endif
