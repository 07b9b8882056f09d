// SPDX-License-Identifier: GPL-2.0
/* Compares an event's counts with the documents, the other CPUs and the other backend. */
#include <string.h>

#include "cpu/names.h"
#include "judge/fault.h"
#include "judge/noise.h"

#define FIRST_KERNEL_WITH_MERGE "5.6"

/* How the CPUs of one type count one cell. */
struct poll {
	unsigned int voters;
	unsigned int agreeing; /* with the value asked about */
	int32_t leader;
	unsigned int lead;
};

static int32_t cell_of(const struct matrix *matrix, enum backend backend, struct event event, int w)
{
	int32_t cells[WORKLOAD_COUNT];

	matrix_cells(matrix, backend, event, cells);
	return cells[w];
}

/* Boyer and Moore's vote: if there is a majority, it ends as the leader. */
static struct poll poll_cpus(const struct evidence *evidence, enum backend backend,
			     struct event event, int w, int32_t value)
{
	const struct matrix *peer;
	struct poll poll = {};

	for_each_item(peer, evidence->all_matrices) {
		const int32_t cell = cell_of(peer, backend, event, w);
		const unsigned int votes = cpuset_count(&peer->cpus);

		if (peer->pmu != evidence->pmu || peer->obstacle.kind || cell == CELL_MISSING)
			continue;
		poll.voters += votes;
		poll.agreeing += cell == value ? votes : 0;
		if (cell == poll.leader) {
			poll.lead += votes;
		} else if (votes > poll.lead) {
			poll.leader = cell;
			poll.lead = votes - poll.lead;
		} else {
			poll.lead -= votes;
		}
	}
	return poll;
}

/*
 * Where no document is firm, the right count is the majority's; else @plain, if any core reads it.
 */
static int32_t consensus(const struct evidence *evidence, enum backend backend, struct event event,
			 int w, int32_t plain)
{
	const struct poll of_plain = poll_cpus(evidence, backend, event, w, plain);
	const struct poll of_leader = poll_cpus(evidence, backend, event, w, of_plain.leader);

	if (2 * of_leader.agreeing > of_leader.voters)
		return of_plain.leader;
	return of_plain.agreeing ? plain : CELL_MISSING;
}

static bool has_only_whole_counts(const int32_t cells[WORKLOAD_COUNT])
{
	for_each_workload(w)
		if (workload_is_judged(w) && cells[w] != CELL_MISSING && cells[w] % CELL_SCALE)
			return false;
	return true;
}

/*
 * Whether another core reads the cell right, or is off by at most half as much. Noise can hide a
 * small error in one cell, so then that core must have no such error in any.
 */
static bool another_does_better(const struct evidence *evidence, const struct fault *fault)
{
	const int64_t error = ABS((int64_t)fault->read - fault->right);
	const struct matrix *peer;

	for_each_item(peer, evidence->all_matrices) {
		int32_t cells[WORKLOAD_COUNT];

		if (peer->pmu != evidence->pmu || peer->obstacle.kind)
			continue;
		matrix_cells(peer, fault->backend, fault->event, cells);
		if (cells[fault->workload] != CELL_MISSING &&
		    2 * ABS((int64_t)cells[fault->workload] - fault->right) <= error &&
		    (error >= CELL_SCALE / 2 || has_only_whole_counts(cells)))
			return true;
	}
	return false;
}

/* Whether no umask of the event counts anything, on any CPU. */
static bool is_silent_everywhere(const struct evidence *evidence, uint16_t code)
{
	const struct matrix *peer;

	for_each_item(peer, evidence->all_matrices)
		if (matrix_counts_code(peer, code))
			return false;
	return true;
}

static bool is_filtered(const struct evidence *evidence, uint16_t code)
{
	return evidence->matrix->under_hypervisor && is_silent_everywhere(evidence, code);
}

/* The lowest layer is reported; within it, a cell that sets this core apart. */
static void record(const struct evidence *evidence, struct fault *fault, struct fault found)
{
	if (fault->layer &&
	    (fault->layer < found.layer || (fault->layer == found.layer && fault->odd)))
		return;
	found.odd = another_does_better(evidence, &found);
	if (found.layer != fault->layer || found.odd)
		*fault = found;
}

static enum layer lowest_layer(const struct matrix *matrix)
{
	return matrix_backends(matrix) & BIT(BACKEND_MSR) ? LAYER_HARDWARE : LAYER_HARDWARE_OR_PERF;
}

void fault_find(const struct evidence *evidence, struct event event, struct fault *fault)
{
	const struct event_table *table = pmu_event(evidence->pmu, event.code);
	int32_t msr[WORKLOAD_COUNT], perf[WORKLOAD_COUNT];
	int32_t firm[WORKLOAD_COUNT], plain[WORKLOAD_COUNT];

	/* Any other event may well differ from one window to the next. */
	if (!evidence->matrix || !table)
		return;
	matrix_cells(evidence->matrix, BACKEND_MSR, event, msr);
	matrix_cells(evidence->matrix, BACKEND_PERF, event, perf);
	documented_cells(evidence->pmu, event, CERTAINTY_FIRM, firm);
	documented_cells(evidence->pmu, event, CERTAINTY_GUESSED, plain);
	for_each_workload(w) {
		const bool by_msr = msr[w] != CELL_MISSING;
		struct fault found = {
			.layer = by_msr ? LAYER_HARDWARE : LAYER_HARDWARE_OR_PERF,
			.backend = by_msr ? BACKEND_MSR : BACKEND_PERF,
			.event = event,
			.workload = w,
			.right = firm[w],
			.read = by_msr ? msr[w] : perf[w],
			.against_document = firm[w] != CELL_MISSING,
		};

		if (!workload_is_judged(w) || found.read == CELL_MISSING)
			continue;
		/* Speculation only adds, so only a count that is too low is a fault. */
		if (table->speculative && found.read >= plain[w])
			continue;
		if (!found.against_document && found.read != plain[w])
			found.right = is_filtered(evidence, event.code) ?
					      plain[w] :
					      consensus(evidence, found.backend, event, w,
							plain[w]);
		if (found.right != CELL_MISSING && found.read != found.right)
			record(evidence, fault, found);
		else if (by_msr && perf[w] != CELL_MISSING && perf[w] != msr[w])
			record(evidence, fault,
			       (struct fault){ LAYER_PERF, BACKEND_PERF, event, w, msr[w],
					       perf[w] });
	}
	if (evidence->matrix->noise.odd && !fault->odd)
		*fault = (struct fault){ lowest_layer(evidence->matrix), .event = event,
					 .odd = true, .kind = FAULT_NOISE };
}

void fault_find_joint(const struct evidence *evidence, unsigned int metric_id, struct fault *fault)
{
	const GArray *faults = evidence->matrix ? evidence->matrix->joint_faults : NULL;

	for (guint i = 0; faults && i < faults->len && !fault->layer; i++) {
		const struct joint_fault *joint = &g_array_index(faults, struct joint_fault, i);

		if (joint->metric_id == metric_id)
			*fault = (struct fault){ LAYER_HARDWARE_OR_PERF, BACKEND_PERF, joint->event,
						 joint->workload,	 joint->right, joint->read,
						 .kind = FAULT_JOINT };
	}
}

static void explain_missing_merge(const struct matrix *matrix, struct finding *finding)
{
	finding_add_reason(finding, "likely perf does not pair the counter with a Merge event");
	if (matrix->kernel && strverscmp(matrix->kernel, FIRST_KERNEL_WITH_MERGE) < 0)
		finding_add_reason(finding,
				   "Linux does so from " FIRST_KERNEL_WITH_MERGE
				   " on, and this is %s: use a later kernel",
				   matrix->kernel);
	else if (matrix->kernel)
		finding_add_reason(
			finding,
			"Linux %s should, so suspect a hypervisor or a change to that kernel",
			matrix->kernel);
}

static void add_likely_cause(const struct evidence *evidence, const struct fault *fault,
			     struct finding *finding)
{
	const struct poll poll = poll_cpus(evidence, fault->backend, fault->event, fault->workload,
					   fault->read);

	if (fault->odd) {
		finding_add_reason(finding, "other CPUs of this type count it %s",
				   poll_cpus(evidence, fault->backend, fault->event,
					     fault->workload, fault->right)
						   .agreeing ?
					   "right" :
					   "far better");
		return;
	}
	if (fault->backend == BACKEND_PERF && fault->read < fault->right &&
	    pmu_event(evidence->pmu, fault->event.code)->paired)
		explain_missing_merge(evidence->matrix, finding);
	if (fault->against_document && !evidence->matrix->under_hypervisor)
		finding_add_reason(finding,
				   "%s, so a hidden hypervisor or fpmsr's table may be the reason",
				   poll.voters > 1 ? "no checked CPU counts as documented" :
						     "there is no other CPU to compare with");
}

static void describe_count(const struct evidence *evidence, const struct fault *fault,
			   struct finding *finding)
{
	g_autofree char *raw = event_format(fault->event);
	const char *reference = fault->layer == LAYER_PERF ? "the MSRs count" :
				fault->against_document	   ? "the documented count is" :
							     "other CPUs count";

	if (fault->kind == FAULT_JOINT) {
		finding_add_reason(finding,
				   "event %s reads %g beside the metric's other events, and %g alone",
				   raw, cell_real(fault->read), cell_real(fault->right));
		if (evidence->matrix->under_hypervisor)
			finding_add_reason(
				finding,
				"likely the host has too few counters for them; use a definition with fewer events");
	} else {
		finding_add_reason(finding, "event %s reads %g through %s where %s %g", raw,
				   cell_real(fault->read),
				   fault->backend == BACKEND_MSR ? "the MSRs" : "perf", reference,
				   cell_real(fault->right));
		add_likely_cause(evidence, fault, finding);
	}
	finding->witness = g_strdup(workloads[fault->workload].name);
	finding->expected = cell_real(fault->right);
	finding->observed = cell_real(fault->read);
}

void fault_report(const struct evidence *evidence, const struct fault *fault,
		  struct finding *finding)
{
	/* A virtual CPU is no one core, so nothing there tells of the silicon. */
	const bool virtual = evidence->matrix->under_hypervisor;

	if (fault->kind == FAULT_COUNT && is_filtered(evidence, fault->event.code)) {
		finding_decide(
			finding, VERDICT_NOT_MEASURED, LAYER_NONE,
			"event 0x%02x reads 0 on every CPU, so likely the hypervisor filters it: allow it there, or run on bare metal",
			fault->event.code);
		return;
	}
	finding_set_verdict(finding, VERDICT_MISCOUNTS,
			    virtual && fault->layer != LAYER_PERF ? LAYER_HYPERVISOR :
								    fault->layer);
	finding->odd_cpu = fault->odd && !virtual;
	if (fault->kind == FAULT_NOISE)
		finding_add_reason(
			finding,
			"at least one FP reading in %d is too high, over %d times as many as on the other CPUs of this type",
			NOISY_ONE_IN, NOISY_FACTOR);
	else
		describe_count(evidence, fault, finding);
	if (finding->layer == LAYER_HARDWARE_OR_PERF && fault->kind != FAULT_JOINT)
		finding_add_reason(finding,
				   "a check with fpmsr.ko loaded tells the hardware from perf");
}
