// SPDX-License-Identifier: GPL-2.0
/* Compares an event's counts with the documents, the other CPUs and the other backend. */
#include "cpu/names.h"
#include "judge/fault.h"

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
	struct poll poll = { 0 };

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

static void record(const struct evidence *evidence, struct fault *fault, struct fault found)
{
	if (fault->layer && fault->layer <= found.layer)
		return;
	*fault = found;
	fault->odd = poll_cpus(evidence, found.backend, found.event, found.workload, found.right)
			     .agreeing;
}

void fault_find(const struct evidence *evidence, struct event event, struct fault *fault)
{
	const struct event_table *table = pmu_event(evidence->pmu, event.code);
	int32_t msr[WORKLOAD_COUNT], perf[WORKLOAD_COUNT];
	int32_t firm[WORKLOAD_COUNT], plain[WORKLOAD_COUNT];

	/* Any other event may well differ from one window to the next. */
	if (!evidence->matrix || !table || table->speculative)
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
		if (!found.against_document && found.read != plain[w])
			found.right = consensus(evidence, found.backend, event, w, plain[w]);
		if (found.right != CELL_MISSING && found.read != found.right)
			record(evidence, fault, found);
		else if (by_msr && perf[w] != CELL_MISSING && perf[w] != msr[w])
			record(evidence, fault,
			       (struct fault){ LAYER_PERF, BACKEND_PERF, event, w, msr[w],
					       perf[w] });
	}
}

static void add_likely_cause(const struct evidence *evidence, const struct fault *fault,
			     struct finding *finding)
{
	const struct poll poll = poll_cpus(evidence, fault->backend, fault->event, fault->workload,
					   fault->read);

	if (fault->odd) {
		finding_add_reason(finding, "other CPUs of this type count it right");
		return;
	}
	if (fault->backend == BACKEND_PERF && fault->read < fault->right &&
	    pmu_event(evidence->pmu, fault->event.code)->paired)
		finding_add_reason(
			finding,
			"likely perf does not pair the counter with a Merge event, which Linux does from 5.6 on");
	if (fault->against_document)
		finding_add_reason(finding,
				   "%s, so a hypervisor or fpmsr's table may be the reason",
				   poll.voters > 1 ? "no checked CPU counts as documented" :
						     "there is no other CPU to compare with");
}

void fault_report(const struct evidence *evidence, const struct fault *fault,
		  struct finding *finding)
{
	g_autofree char *raw = event_format(fault->event);
	const char *reference = fault->layer == LAYER_PERF ? "the MSRs count" :
				fault->against_document	   ? "the documented count is" :
							     "other CPUs count";

	finding_decide(finding, VERDICT_MISCOUNTS, fault->layer,
		       "event %s reads %g through %s where %s %g", raw, cell_real(fault->read),
		       fault->backend == BACKEND_MSR ? "the MSRs" : "perf", reference,
		       cell_real(fault->right));
	add_likely_cause(evidence, fault, finding);
	if (fault->layer == LAYER_HARDWARE_OR_PERF)
		finding_add_reason(finding, "load fpmsr.ko to tell the hardware from perf");
	finding->odd_cpu = fault->odd;
	finding->witness = g_strdup(workloads[fault->workload].name);
	finding->expected = cell_real(fault->right);
	finding->observed = cell_real(fault->read);
}
