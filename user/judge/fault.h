/* SPDX-License-Identifier: GPL-2.0 */
/* Whether an event counts wrongly, and in which layer. */
#ifndef FPMSR_JUDGE_FAULT_H
#define FPMSR_JUDGE_FAULT_H

#include "model/finding.h"
#include "model/matrix.h"

/* What a verdict rests on. */
struct evidence {
	const struct pmu *pmu;
	const struct matrix *matrix; /* NULL: the documented table */
	const GPtrArray *all_matrices;
	unsigned int backends; /* those that work on this machine */
};

enum fault_kind {
	FAULT_COUNT, /* it always reads wrong */
	FAULT_NOISE, /* this core often reads a little high, and the others do not */
	FAULT_JOINT, /* it reads wrong only with the other events of its metric */
};

struct fault {
	enum layer layer;
	enum backend backend; /* the lowest that shows it */
	struct event event;
	int workload;
	int32_t right, read;
	bool against_document;
	bool odd; /* other CPUs of the type count it right, or much better */
	enum fault_kind kind;
};

/*
 * Records @event's first fault, unless @fault has one in the same or a lower layer. Start it
 * zeroed.
 */
void fault_find(const struct evidence *evidence, struct event event, struct fault *fault);

/* Records the joint fault of the metric with that id, if it has one and @fault is empty. */
void fault_find_joint(const struct evidence *evidence, unsigned int metric_id, struct fault *fault);
/* Gives @finding the verdict, layer and witness of @fault. */
void fault_report(const struct evidence *evidence, const struct fault *fault,
		  struct finding *finding);

#endif
