// SPDX-License-Identifier: GPL-2.0
/* Measures what one instruction adds to the tool's number, and hands that to the judge. */
#include <math.h>

#include "judge/judge.h"
#include "judge/solution.h"
#include "profiler/profiler.h"
#include "util/terminal.h"

/* Several of the kernel's turns between events, so that multiplexing cannot go unnoticed. */
#define LONG_RUN_US 40000
#define SHORT_RUN_SHARE 4
/* A count that varies is taken again on so much more work, where an estimate is closer. */
#define LONGER 4
#define TRIES 3
/* An estimate is not off by this factor every time; a wrong weight is. */
#define BEYOND_ESTIMATE 1.75
/* No table has this code. */
#define TOOL_EVENT ((struct event){ 0xfff, 0xff })

struct row {
	int w;
	double exact,
		granted; /* what one instruction should add, and may by the hardware's limits */
	struct reading observed; /* for one instruction */
	bool estimated;
};

static uint64_t instructions_for_long_run(int w, unsigned int isa)
{
	for (uint64_t instructions = CELL_SCALE;; instructions *= 2) {
		const int64_t start = g_get_monotonic_time();
		int64_t elapsed;

		workload_retire(w, isa, instructions);
		elapsed = g_get_monotonic_time() - start;
		/* Never so few that the tool's own FP work, which may vary a little, would show. */
		if (elapsed > LONG_RUN_US / 16)
			return MAX(instructions * LONG_RUN_US / elapsed / CELL_SCALE, 100) *
			       CELL_SCALE;
	}
}

/* The difference between a long run and a short one, in which start-up cancels. */
static bool observe(struct profiled *tool, int w, uint64_t instructions, struct reading *reading,
		    GError **error)
{
	const uint64_t fewer = instructions / SHORT_RUN_SHARE;
	const double between = (double)(instructions - fewer);
	struct reading brief, full;

	if (!profiled_read(tool, w, fewer, &brief, error) ||
	    !profiled_read(tool, w, instructions, &full, error))
		return false;
	*reading = (struct reading){ (full.value - brief.value) / between,
				     MAX((full.tolerance + brief.tolerance) / between,
					 0.5 / CELL_SCALE) };
	return reading->tolerance < 1.0 / 4 ||
	       fail(error, "the tool prints too few digits to tell one count for each %s from none",
		    workloads[w].name);
}

static bool is_near(struct reading reading, double value)
{
	return fabs(reading.value - value) <= reading.tolerance;
}

/* An estimate of nothing is nothing. */
static bool may_estimate(double observed, double right)
{
	return right ? observed > right / BEYOND_ESTIMATE && observed < right * BEYOND_ESTIMATE :
		       fabs(observed) < 1.0 / 4;
}

static bool may_be_estimate(const struct row *row)
{
	return may_estimate(row->observed.value, row->exact) ||
	       may_estimate(row->observed.value, row->granted);
}

static bool is_right(const struct row *row)
{
	return is_near(row->observed, row->exact) || is_near(row->observed, row->granted);
}

/* An estimate can come out the same twice by chance, so one row that varies speaks for all. */
static void spread_estimates(struct row *rows, size_t count)
{
	bool varies = false;

	for (size_t i = 0; i < count; i++)
		varies |= rows[i].estimated;
	for (size_t i = 0; varies && i < count; i++)
		rows[i].estimated = !is_right(&rows[i]) && may_be_estimate(&rows[i]);
}

/* A wrong formula gives the same wrong number each time. */
static bool measure_row(struct profiled *tool, unsigned int isa, struct row *row, GError **error)
{
	const uint64_t instructions = instructions_for_long_run(row->w, isa);
	struct reading again;

	if (!observe(tool, row->w, instructions, &row->observed, error))
		return false;
	if (is_right(row))
		return true;
	for (int tries = 0; tries < TRIES && !row->estimated; tries++) {
		if (!observe(tool, row->w, tries ? instructions * LONGER : instructions, &again,
			     error))
			return false;
		if (!tries && is_near((struct reading){ again.value,
							again.tolerance + row->observed.tolerance },
				      row->observed.value))
			break;
		row->observed = again;
		row->estimated = may_be_estimate(row);
	}
	return true;
}

static int32_t cell_of(const struct row *row)
{
	const double observed = row->observed.value;
	const double nearest = fabs(observed - row->exact) <= fabs(observed - row->granted) ?
				       row->exact :
				       row->granted;
	const double value = row->estimated || is_near(row->observed, nearest) ? nearest :
			     is_near(row->observed, round(observed))	       ? round(observed) :
										 observed;

	return (int32_t)lround(CLAMP(value * CELL_SCALE, -INT32_MAX, INT32_MAX));
}

static json_t *row_to_json(const struct row *row)
{
	const double observed = row->estimated ?
					round(row->observed.value * CELL_SCALE) / CELL_SCALE :
					cell_real(cell_of(row));

	return json_pack("{ss si so}", "workload", workloads[row->w].name, "expected",
			 (int)row->exact, "observed", json_count(observed));
}

static struct finding *judge_rows(const struct metric *metric, const GArray *rows)
{
	const struct need need = {
		metric->pmu, DIALECT_RAW, MAX_TERMS, 1, { metric->parts[0].meaning }
	};
	g_autoptr(GPtrArray) matrices = matrices_new();
	struct matrix *matrix = matrix_new(metric->pmu);
	struct column *column = matrix_add_column(matrix, BACKEND_PERF, event_config(TOOL_EVENT));
	const struct row *furthest = NULL;
	struct finding *finding;
	struct solution best;
	bool silent = true;

	g_ptr_array_add(matrices, matrix);
	for (const struct row *row = (const struct row *)rows->data;
	     row < (const struct row *)rows->data + rows->len; row++) {
		matrix->rows.has[row->w] = true;
		column->cells[row->w] = cell_of(row);
		silent &= !column->cells[row->w];
		if (row->estimated &&
		    (!furthest || fabs(row->observed.value - row->exact) >
					  fabs(furthest->observed.value - furthest->exact)))
			furthest = row;
	}
	solve_for(&need, NULL, &best);
	finding = judge_metric(metric, &(struct evidence){ metric->pmu, matrix, matrices }, &best);
	if (silent && finding->verdict == VERDICT_MIS_MAPPED)
		finding_add_reason(
			finding,
			"it counts nothing at all, so run it by hand to see whether it gets the counters");
	if (furthest && verdict_passes(finding->verdict)) {
		finding->verdict = VERDICT_ESTIMATED;
		finding_add_reason(
			finding,
			"its number varies from run to run, as when events are multiplexed: one %s should add %g and added %.4g",
			workloads[furthest->w].name, furthest->exact, furthest->observed.value);
	}
	return finding;
}

void profiler_judge(struct profiled *tool, const struct pmu *pmu, const struct preset *preset,
		    struct result *result)
{
	const struct metric_file file = { "profiler" };
	struct metric metric = { preset_short_name(preset), pmu->name, pmu, &file };
	const unsigned int isa = identity_isa();
	const struct workload_set chosen = profiler_rows(pmu, isa, &preset->meaning);
	g_autoptr(GArray) rows = g_array_new(false, false, sizeof(struct row));
	int32_t exact[WORKLOAD_COUNT], granted[WORKLOAD_COUNT];
	g_autoptr(GError) error = NULL;
	unsigned int total = 0;

	sum_define(&(struct sum){ 1, { { TOOL_EVENT, whole(1) } } }, &metric);
	metric.terms[0].name = "the tool's number";
	metric.parts[0].meaning = preset->meaning;
	meaning_counts(&preset->meaning, pmu, 0, exact);
	meaning_counts(&preset->meaning, pmu, pmu->limits, granted);
	result->readings = json_array();
	for_each_workload(w)
		total += chosen.has[w];
	for (int w = 0; w < WORKLOAD_COUNT && !error; w++) {
		struct row row = { w, exact[w], granted[w] };

		if (!chosen.has[w])
			continue;
		progress(workloads[w].name, rows->len, total);
		if (!measure_row(tool, isa, &row, &error))
			break;
		g_array_append_val(rows, row);
	}
	progress_end();
	spread_estimates((struct row *)rows->data, rows->len);
	for (unsigned int i = 0; i < rows->len; i++)
		json_array_append_new(result->readings,
				      row_to_json(&g_array_index(rows, struct row, i)));
	if (error)
		metric_set_problem(&metric, METRIC_UNJUDGEABLE, error->message);
	g_ptr_array_add(result->findings, judge_rows(&metric, rows));
}
