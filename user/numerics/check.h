/* SPDX-License-Identifier: GPL-2.0 */
/* One check of the arithmetic, and its outcome on one CPU. */
#ifndef FPMSR_NUMERICS_CHECK_H
#define FPMSR_NUMERICS_CHECK_H

#include "numerics/function.h"

/* What results are held to. */
struct standard {
	double max_ulp;
	enum flush flush;
	long double (*reference)(const struct function *function, const struct float_format *format,
				 struct point at);
};

struct check_outcome {
	bool passed;
	uint64_t fingerprint; /* of the bits of every result */
	struct point at; /* the input shown: the worst one, where there are many */
	const struct fma_witness *witness; /* the same, for multiply-add */
	double got;
	double expected;
	double unfused;
	double max_ulp;
	double total_ulp;
};

enum check_kind {
	CHECK_FMA,
	CHECK_CONTRACTION,
	CHECK_DENORMALS,
	CHECK_ACCURACY,
};

struct arithmetic_check {
	enum check_kind kind;
	const char *name;
	const char *via; /* tells apart the checks of one name and format */
	const struct float_format *format;
	const char *libm_name; /* without the format's suffix; NULL if libm has no part in it */
	bool unsupported; /* this machine lacks the instruction */
	void (*run)(const struct arithmetic_check *check, const struct standard *standard,
		    struct check_outcome *outcome);

	const struct fma_unit *unit;
	const struct function *function;
	long double *references; /* of a sweep, shared by all CPUs */
	size_t reference_count;
};

/* The file that the dynamic linker takes the function under test from, or NULL. */
const char *check_library(const struct arithmetic_check *check);

void outcome_record(struct check_outcome *outcome, double result);

#endif
