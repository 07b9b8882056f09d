// SPDX-License-Identifier: GPL-2.0
/* Gives a metric or a raw event its verdict. */
#include <string.h>

#include "cpu/names.h"
#include "judge/explain.h"
#include "judge/judge.h"

/* A formula held against its meaning, allowing for some limits of the hardware. */
struct comparison {
	bool differs;
	bool differs_as_assumed; /* even on the work that its name assumes */
	struct mismatch first;
	/* FP workloads with and without cells: all of them, and those that it should count. */
	unsigned int known, unknown, known_counted, unknown_counted;
	bool lacks_fma; /* most real FLOPs are those, so the rest is not enough for a verdict */
	int unknown_row; /* the first without cells, or -1 */
};

struct judgement {
	const struct metric *metric;
	const struct evidence *evidence;
	const struct solution *best;
	struct finding *finding;
	int32_t cells[MAX_TERMS][WORKLOAD_COUNT];
};

static bool row_applies(const struct evidence *evidence, int w)
{
	return evidence->matrix ? evidence->matrix->rows.has[w] :
				  workload_runs_on(w, evidence->pmu->isa);
}

static void compare_part(const struct judgement *judgement, const struct part *part,
			 unsigned int limits, struct comparison *comparison)
{
	int32_t exact[WORKLOAD_COUNT], granted[WORKLOAD_COUNT];

	meaning_counts(&part->meaning, judgement->evidence->pmu, 0, exact);
	meaning_counts(&part->meaning, judgement->evidence->pmu, limits, granted);
	for_each_workload(w) {
		const bool fp = !(workloads[w].kind.ops & OPS_CONTROL);
		struct ratio value;

		if (exact[w] == MEANING_OPEN || !row_applies(judgement->evidence, w))
			continue;
		if (!part_value(judgement->metric, part, judgement->cells, w, &value)) {
			comparison->unknown += fp;
			comparison->unknown_counted += !!exact[w];
			comparison->lacks_fma |=
				exact[w] && part->meaning.unit == UNIT_FLOPS &&
				work_includes((struct work){ PRECISIONS_SP_DP, OP_FMA, WIDTHS_ALL },
					      w);
			if (fp && comparison->unknown_row < 0)
				comparison->unknown_row = w;
			continue;
		}
		comparison->known += fp;
		comparison->known_counted += !!exact[w];
		if (ratio_equal(value, whole((int64_t)granted[w] * CELL_SCALE)) ||
		    ratio_equal(value, whole((int64_t)exact[w] * CELL_SCALE)))
			continue;
		comparison->differs_as_assumed |= work_includes(judgement->metric->assumed, w);
		if (comparison->differs &&
		    !(judgement->metric->site_made && ratio_is_zero(comparison->first.observed) &&
		      !ratio_is_zero(value)))
			continue;
		comparison->differs = true;
		comparison->first = (struct mismatch){ part, w, exact[w], value };
	}
}

static struct comparison compare(const struct judgement *judgement, unsigned int limits)
{
	struct comparison comparison = { .unknown_row = -1 };

	for (unsigned int i = 0; i < judgement->metric->part_count; i++)
		compare_part(judgement, &judgement->metric->parts[i], limits, &comparison);
	return comparison;
}

static void set_witness(struct finding *finding, const struct mismatch *mismatch)
{
	g_free(finding->witness);
	finding->witness = g_strdup(workloads[mismatch->workload].name);
	finding->expected = mismatch->expected;
	finding->observed = ratio_real(mismatch->observed) / CELL_SCALE;
}

/* Says what can be done about a wrong or missing metric. */
static void advise(const struct metric *metric, const struct solution *solution,
		   struct finding *finding)
{
	if (!solution)
		return;
	if (solution->kind == SOLUTION_LIMITED) {
		g_autofree char *limit =
			limits_describe(meaning_limits(&metric->parts[0].meaning, metric->pmu));

		finding_add_reason(finding, "at best it is limited: %s", limit);
	} else if (solution->why_not_exact) {
		finding_add_reason(finding, "%s", solution->why_not_exact);
	}
}

static bool judge_counts(struct judgement *judgement)
{
	const struct metric *metric = judgement->metric;
	struct mismatch shown = { .part = metric->parts };
	int32_t wanted[WORKLOAD_COUNT];
	struct fault fault = {};

	for (unsigned int i = 0; i < metric->term_count; i++)
		if (metric_reads(metric, i))
			fault_find(judgement->evidence, metric->terms[i].event, &fault);
	fault_find_joint(judgement->evidence, metric->id, &fault);
	if (!fault.layer)
		return false;
	fault_report(judgement->evidence, &fault, judgement->finding);
	if (judgement->finding->layer == LAYER_HARDWARE_OR_PERF && !fault.odd && metric->file &&
	    metric->file->access == ACCESS_DIRECT)
		finding_decide(
			judgement->finding, VERDICT_NOT_MEASURED, LAYER_NONE,
			"its events count wrong through perf, which this tool bypasses: load fpmsr.ko to read them as it does");
	if (!judgement->finding->witness || fault.kind != FAULT_COUNT)
		return true;
	/* Show what the metric reads, where it has a meaning to hold that against. */
	for (unsigned int i = 0; i < metric->term_count; i++)
		matrix_cells(judgement->evidence->matrix, fault.backend, metric->terms[i].event,
			     judgement->cells[i]);
	meaning_counts(&shown.part->meaning, metric->pmu, 0, wanted);
	shown.workload = fault.workload;
	shown.expected = wanted[fault.workload];
	if (shown.expected != MEANING_OPEN &&
	    part_value(metric, shown.part, judgement->cells, fault.workload, &shown.observed) &&
	    !ratio_equal(shown.observed, whole((int64_t)shown.expected * CELL_SCALE)))
		set_witness(judgement->finding, &shown);
	return true;
}

static bool encoding_is_wrong(const struct metric *metric)
{
	for (unsigned int i = 0; i < metric->term_count; i++) {
		const struct term *term = &metric->terms[i];

		if (term_misencoded(term) && metric_reads(metric, i) &&
		    (term->event.code != term->documented.code ||
		     (term->event.umask ^ term->documented.umask) &
			     ~pmu_event(metric->pmu, term->event.code)->undefined))
			return true;
	}
	return false;
}

/* The first term that counts for the metric and is not encoded as documented, or NULL. */
static const struct term *misencoded_term(const struct metric *metric)
{
	for (unsigned int i = 0; i < metric->term_count; i++)
		if (term_misencoded(&metric->terms[i]) && metric_reads(metric, i))
			return &metric->terms[i];
	return NULL;
}

static void judge_mismatch(struct judgement *judgement, const struct comparison *exact)
{
	const struct metric *metric = judgement->metric;
	struct finding *finding = judgement->finding;
	const unsigned int limits = meaning_limits(&metric->parts[0].meaning, metric->pmu);
	const struct comparison granted = limits ? compare(judgement, limits) : *exact;
	const struct mismatch *mismatch = granted.differs ? &granted.first : &exact->first;
	const struct term *misencoded = misencoded_term(metric);

	if (exact->differs)
		set_witness(finding, mismatch);
	if (!misencoded && !granted.differs && judgement->best->kind != SOLUTION_EXACT) {
		g_autofree char *limit = limits_describe(limits);

		finding_decide(finding, VERDICT_LIMITED, LAYER_NONE, "%s", limit);
		return;
	}
	if (!misencoded && metric->assumed.ops && !granted.differs_as_assumed &&
	    judgement->best->kind != SOLUTION_EXACT) {
		finding_decide(
			finding, VERDICT_LIMITED, LAYER_NONE,
			"it holds only for the work that its name assumes, and the hardware allows no better");
		return;
	}
	finding_set_verdict(finding, VERDICT_MIS_MAPPED,
			    misencoded && misencoded->by_libpfm4 ? LAYER_LIBPFM4 : LAYER_MAPPING);
	if (misencoded)
		explain_encodings(metric, finding);
	else
		explain_mismatch(metric, judgement->cells, mismatch, finding);
	advise(metric, judgement->best, finding);
}

static bool report_gap(const struct evidence *evidence, enum backend backend,
		       struct finding *finding)
{
	g_autofree char *why = obstacle_format(&evidence->matrix->gaps[backend]);

	finding_decide(
		finding, VERDICT_NOT_MEASURED, LAYER_NONE, "not read through %s: %s",
		backend_name(backend),
		why ?: "the run lacks its events; save one with --matrix, or with this --mapping");
	return true;
}

/* A pass needs every cell from each of the module and perf that works on this machine. */
static bool judge_gaps(const struct evidence *evidence, struct event event, struct finding *finding)
{
	for (enum backend backend = BACKEND_MSR; backend <= BACKEND_PERF; backend++) {
		int32_t cells[WORKLOAD_COUNT];

		matrix_cells(evidence->matrix, backend, event, cells);
		if ((evidence->backends & BIT(backend) ||
		     (backend == BACKEND_PERF && !evidence->backends)) &&
		    matrix_has_gap(evidence->matrix, cells))
			return report_gap(evidence, backend, finding);
	}
	return false;
}

static void judge_library(const struct judgement *judgement)
{
	const struct metric *metric = judgement->metric;
	const struct matrix *matrix = judgement->evidence->matrix;
	const struct column *column = matrix_column(matrix, BACKEND_PAPI, metric->id);
	int32_t wanted[WORKLOAD_COUNT];

	if (!column)
		return;
	meaning_counts(&metric->parts[0].meaning, metric->pmu, 0, wanted);
	for_each_workload(w) {
		struct ratio value;

		if (column->cells[w] == CELL_MISSING || wanted[w] == MEANING_OPEN ||
		    !part_value(metric, metric->parts, judgement->cells, w, &value) ||
		    ratio_equal(value, whole(column->cells[w])))
			continue;
		finding_decide(judgement->finding, VERDICT_MIS_MAPPED, LAYER_MAPPING,
			       "libpapi returns %g where its definition and its events give %g",
			       cell_real(column->cells[w]), ratio_real(value) / CELL_SCALE);
		set_witness(judgement->finding, &(struct mismatch){ metric->parts, w, wanted[w],
								    whole(column->cells[w]) });
		return;
	}
	if (matrix_has_gap(matrix, column->cells))
		report_gap(judgement->evidence, BACKEND_PAPI, judgement->finding);
}

static void judge_coverage(const struct judgement *judgement, const struct comparison *comparison)
{
	const struct metric *metric = judgement->metric;
	struct finding *finding = judgement->finding;

	if (judgement->evidence->matrix)
		for (unsigned int i = 0; i < metric->term_count; i++)
			if (metric_reads(metric, i) &&
			    judge_gaps(judgement->evidence, metric->terms[i].event, finding))
				return;
	/* An event's name is judged by its encoding, whatever work it stands for. */
	if (metric->parts[0].meaning.like.code)
		return;
	finding->aside = !comparison->known_counted && !comparison->unknown_counted;
	if (finding->aside)
		finding_decide(finding, VERDICT_NOT_MEASURED, LAYER_NONE,
			       "this CPU runs none of the work that it counts");
	else if (comparison->lacks_fma || comparison->unknown_counted > comparison->known_counted ||
		 comparison->unknown >= comparison->known)
		finding_decide(finding, VERDICT_NOT_MEASURED, LAYER_NONE,
			       "no document says what its events count on %s",
			       workloads[comparison->unknown_row].name);
	else if (comparison->unknown_row >= 0)
		finding_add_reason(finding,
				   "not judged on %s and the like, where no document has the count",
				   workloads[comparison->unknown_row].name);
	if (verdict_passes(finding->verdict) && judgement->evidence->matrix)
		judge_library(judgement);
}

static void fill_cells(struct judgement *judgement)
{
	const struct evidence *evidence = judgement->evidence;

	for (unsigned int i = 0; i < judgement->metric->term_count; i++) {
		const struct event event = judgement->metric->terms[i].event;

		if (evidence->matrix)
			matrix_lowest_cells(evidence->matrix, event, judgement->cells[i]);
		else
			documented_cells(evidence->pmu, event, CERTAINTY_READ, judgement->cells[i]);
	}
}

/* The first workload on which the documents have the metric wrong, or -1. */
static int documented_witness(const struct judgement *judgement)
{
	const struct evidence documents = { judgement->evidence->pmu };
	struct judgement by_documents = { judgement->metric, &documents };
	struct comparison comparison;

	fill_cells(&by_documents);
	comparison = compare(&by_documents, documents.pmu->limits);
	return comparison.differs ? comparison.first.workload : -1;
}

/* Whether work ran here that the documents have it wrong on. A right count then outweighs them. */
static bool documents_were_tested(const struct judgement *judgement)
{
	const struct matrix *matrix = judgement->evidence->matrix;
	const int w = matrix ? documented_witness(judgement) : -1;

	return w >= 0 && matrix->rows.has[w];
}

/* Notes a fault on work that cannot run here, since the same table serves other machines. */
static void note_fault_out_of_reach(const struct judgement *judgement)
{
	const int w = documented_witness(judgement);

	if (w >= 0 && !judgement->evidence->matrix->rows.has[w])
		finding_add_reason(
			judgement->finding,
			"by the documents it is wrong on %s, which did not run here: see fpmsr-check audit",
			workloads[w].name);
}

static void judge_crowding(const struct metric *metric, const struct evidence *evidence,
			   struct finding *finding)
{
	if (!metric->crowding || !metric->file || metric->file->access == ACCESS_DIRECT)
		return;
	if (metric->file->access == ACCESS_PERF && evidence->matrix) {
		finding->verdict = VERDICT_ESTIMATED;
		finding_add_reason(finding, "%s, so they are multiplexed and scaled",
				   metric->crowding);
	} else if (metric->file->access == ACCESS_UNKNOWN) {
		finding_add_reason(finding, "in perf mode it is multiplexed: %s", metric->crowding);
	}
}

static void judge_formula(const struct metric *metric, const struct evidence *evidence,
			  const struct solution *best, struct finding *finding)
{
	struct judgement judgement = { metric, evidence, best, finding };
	struct comparison exact;

	if (judge_counts(&judgement))
		return;
	fill_cells(&judgement);
	finding->verdict = VERDICT_OK;
	exact = compare(&judgement, 0);
	/* A named event that is encoded as documented is right, even where the documents are unsure. */
	if (metric->parts[0].meaning.like.code && !misencoded_term(metric))
		exact.differs = false;
	if (exact.differs || (encoding_is_wrong(metric) && !documents_were_tested(&judgement))) {
		if (best)
			judge_mismatch(&judgement, &exact);
		else
			finding->verdict = VERDICT_MIS_MAPPED;
	}
	if (verdict_passes(finding->verdict))
		judge_coverage(&judgement, &exact);
	if (!verdict_passes(finding->verdict))
		return;
	judge_crowding(metric, evidence, finding);
	if (metric_is_speculative(metric))
		finding_add_reason(finding,
				   "its events are speculative, so real code can read higher");
	if (evidence->matrix)
		note_fault_out_of_reach(&judgement);
}

struct finding *judge_metric(const struct metric *metric, const struct evidence *evidence,
			     const struct solution *best)
{
	struct finding *finding = finding_new(metric->name, metric->pmu_name);
	g_autofree char *obstacle = evidence->matrix ?
					    obstacle_format(&evidence->matrix->obstacle) :
					    NULL;

	if (metric->file) {
		finding->tool = g_strdup(metric->file->tool);
		finding->file = g_strdup(metric->file->path);
		finding->group = g_strdup(metric->file->group);
	}
	finding->brief = metric->listing == LISTED_BRIEFLY;
	finding->line = metric->line;
	finding->aside = metric->claimless;
	finding->counts_flops = metric_counts_flops(metric);
	if (metric->state == METRIC_UNDEFINED) {
		finding_decide(finding, VERDICT_UNAVAILABLE, LAYER_NONE, "%s", metric->problem);
		advise(metric, best, finding);
	} else if (metric->state == METRIC_UNJUDGEABLE || obstacle) {
		finding_decide(finding, VERDICT_NOT_MEASURED, LAYER_NONE, "%s",
			       metric->state == METRIC_UNJUDGEABLE ? metric->problem : obstacle);
	} else if (metric->state == METRIC_BROKEN) {
		finding_decide(finding, VERDICT_MIS_MAPPED, metric->layer, "%s", metric->problem);
		advise(metric, best, finding);
	} else {
		judge_formula(metric, evidence, best, finding);
	}
	if (metric->note)
		finding_add_reason(finding, "%s", metric->note);
	return finding;
}

struct finding *judge_event(struct event event, const struct evidence *evidence)
{
	g_autofree char *obstacle = obstacle_format(&evidence->matrix->obstacle);
	g_autofree char *name = names_describe(evidence->pmu, event);
	struct finding *finding = finding_new(name, evidence->pmu->name);
	int32_t documented[WORKLOAD_COUNT], cells[WORKLOAD_COUNT];
	struct fault fault = {};

	if (obstacle) {
		finding_add_reason(finding, "%s", obstacle);
		return finding;
	}
	fault_find(evidence, event, &fault);
	if (fault.layer) {
		fault_report(evidence, &fault, finding);
		return finding;
	}
	if (judge_gaps(evidence, event, finding))
		return finding;
	documented_cells(evidence->pmu, event, CERTAINTY_GUESSED, documented);
	matrix_lowest_cells(evidence->matrix, event, cells);
	for_each_workload(w) {
		if (documented[w] == CELL_MISSING || cells[w] == CELL_MISSING ||
		    cells[w] == documented[w])
			continue;
		finding_decide(finding, VERDICT_NOT_MEASURED, LAYER_NONE,
			       "it reads %g on %s; the documents suggest %g but do not settle it",
			       cell_real(cells[w]), workloads[w].name, cell_real(documented[w]));
		return finding;
	}
	finding->verdict = VERDICT_OK;
	return finding;
}
