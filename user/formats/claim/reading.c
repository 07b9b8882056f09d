// SPDX-License-Identifier: GPL-2.0
/* Chooses, among the readings that a name allows, the one that is fairest to its formula. */
#include <math.h>
#include <string.h>

#include "formats/claim/claim.h"
#include "formats/expr/linear.h"
#include "formats/reader.h"
#include "model/describe.h"

#define MAX_THOUSANDS 5

/* How a formula's documented counts stand to a meaning. */
enum fit {
	FIT_WRONG,
	FIT_BY_FACTOR,
	FIT_RIGHT
};

struct response {
	struct ratio values[WORKLOAD_COUNT]; /* in cells; invalid where no document has the count */
	struct work counted;
};

static struct response response_of(const struct metric *metric, const struct part *part)
{
	int32_t cells[MAX_TERMS][WORKLOAD_COUNT];
	struct response response = {};

	for (unsigned int i = 0; i < metric->term_count; i++)
		documented_cells(metric->pmu, metric->terms[i].event, CERTAINTY_GUESSED, cells[i]);
	for_each_workload(w) {
		if (!part_value(metric, part, cells, w, &response.values[w]))
			response.values[w] = ratio_of(0, 0);
		else if (!ratio_is_zero(response.values[w]) &&
			 workloads[w].kind.ops & (OPS_ARITHMETIC | OP_DOT))
			work_widen(&response.counted, w);
	}
	return response;
}

static enum fit fit_of(const struct response *response, const struct meaning *meaning,
		       const struct pmu *pmu)
{
	int32_t wanted[WORKLOAD_COUNT];
	struct ratio factor = whole(0);

	meaning_counts(meaning, pmu, pmu->limits, wanted);
	for_each_workload(w) {
		if (wanted[w] == MEANING_OPEN || !ratio_valid(response->values[w]))
			continue;
		if (wanted[w] && ratio_is_zero(factor))
			factor = ratio_div(response->values[w], whole(wanted[w]));
		if (!ratio_equal(response->values[w], ratio_mul(factor, whole(wanted[w]))) ||
		    (wanted[w] && ratio_is_zero(factor)))
			return FIT_WRONG;
	}
	return ratio_equal(factor, whole(CELL_SCALE)) ? FIT_RIGHT : FIT_BY_FACTOR;
}

static struct meaning meaning_of(const struct claim *claim, struct work work, enum unit unit)
{
	struct meaning meaning = { work, unit, .simd_controls_open = claim->moves_open };

	if (work.precisions == PRECISION_BF16)
		meaning.counted.ops = OP_DOT;
	/* Plain counts, however often the CPU counts an FMA. */
	if (unit == UNIT_INSTRUCTIONS || (work.ops & (OP_ADD | OP_MUL) && !(work.ops & OP_FMA)))
		meaning.open_ops = work.ops == OP_FMA ? 0 : OP_FMA;
	/* As in PAPI's presets, adds may take in subtracts. */
	if ((work.ops & OPS_ADD_SUB) == OP_ADD)
		meaning.open_ops |= OP_SUB;
	return meaning;
}

/* The work that the name allows and the formula counts. */
static struct work choose_work(const struct claim *claim, struct work named, struct work counted)
{
	named.widths = (named.widths & ~claim->optional.widths) |
		       (counted.widths & claim->optional.widths);
	named.precisions |= counted.precisions & claim->optional.precisions;
	named.precisions = named.precisions				?:
				   counted.precisions & PRECISIONS_IEEE ?:
				   counted.precisions			?:
									  PRECISIONS_SP_DP;
	return named;
}

static void choose_meanings(const struct claim *claim, struct metric *metric)
{
	const struct response response = response_of(metric, metric->parts);
	const struct work work = choose_work(claim, claim->work, response.counted);
	const struct meaning plain = meaning_of(claim, work, UNIT_INSTRUCTIONS);
	struct work all = { work.precisions, OPS_ARITHMETIC, WIDTHS_ALL };
	enum unit unit = claim->units & BIT(UNIT_FLOPS) ? UNIT_FLOPS : UNIT_INSTRUCTIONS;

	if (claim->units & BIT(UNIT_INSTRUCTIONS) &&
	    fit_of(&response, &plain, metric->pmu) == FIT_RIGHT)
		unit = UNIT_INSTRUCTIONS;
	metric->parts[0].meaning = meaning_of(claim, work, unit);
	if (metric->part_count == 1)
		return;
	/* A share of FLOPs is one of all precisions. */
	if (unit == UNIT_FLOPS)
		all.precisions = PRECISIONS_SP_DP |
				 (response_of(metric, &metric->parts[1]).counted.precisions &
				  PRECISION_HP);
	metric->parts[1].meaning = meaning_of(claim, all, unit);
}

/* The power of 1000 that brings the least weight near 1; for a share, a percentage or a fraction. */
static struct ratio guess_scale(enum shape shape, const struct value *value)
{
	struct ratio scale = whole(1);
	double least = INFINITY;

	for (size_t i = 0; value && i < MAX_TERMS; i++) {
		if (ratio_is_zero(value->num.weights[i]))
			continue;
		if (shape == SHAPE_SHARE &&
		    ratio_equal(value->num.weights[i], value->den.weights[i]))
			return ratio_of(1, PERCENT);
		least = MIN(least, fabs(ratio_real(value->num.weights[i])));
	}
	for (int i = 0;
	     i < MAX_THOUSANDS && shape != SHAPE_SHARE && least / ratio_real(scale) < 1.0 / 32; i++)
		scale = ratio_div(scale, whole(THOUSAND));
	return scale;
}

static bool check_context(const struct formula *formula, const struct claim *claim,
			  const struct value *value)
{
	/* Where the FP events count executed uops, so may the instructions. */
	const bool in_uops = claim->context & READS_INSTRUCTIONS &&
			     metric_is_speculative(formula->metric);

	if (!claim->context ||
	    (value->reads &&
	     !(value->reads & ~(claim->context | (in_uops ? READS_EXECUTED_UOPS : 0)))))
		return true;
	return formula_broken(formula, "its FP count is not set against %s alone",
			      claim->context & READS_CYCLES ? "cycles" : "instructions");
}

/* Lists the metric with what it counts, and without a verdict. */
static void leave_unjudged(const struct formula *formula, const struct value *value,
			   const char *why)
{
	struct metric *metric = formula->metric;
	const bool above = value && !linear_is_constant(&value->num);
	g_autoptr(GString) names = g_string_new(NULL);
	g_autofree char *counts = NULL;
	struct part part = {};

	if (value) {
		memcpy(part.weights, (above ? value->num : value->den).weights,
		       sizeof(part.weights));
		counts = part_describe(metric, &part);
	}
	for (unsigned int i = 0; i < metric->term_count; i++)
		append_part(names, ", ", "%s", metric->terms[i].name);
	if (counts)
		formula_unjudgeable(formula, "%s; it %s %s%s", why, above ? "counts" : "divides by",
				    counts,
				    value->time_power < 0 ? ", per second" :
				    above && (value->context_power ||
					      !linear_is_constant(&value->den)) ?
							    ", over another count" :
							    "");
	else
		formula_unjudgeable(formula, "%s; it reads %s", why,
				    names->len ? names->str : "an FP event");
	metric->claimless = true;
	metric->part_count = 0;
}

/* A word that fpmsr does not know may stand for less work, or for a factor, but not for wrong weights. */
static bool qualification_may_explain(const struct claim *claim, const struct metric *metric)
{
	const struct response response = response_of(metric, metric->parts);
	struct meaning meaning = metric->parts[0].meaning;

	if (!claim->qualified ||
	    (metric_has_formula(metric) && fit_of(&response, &meaning, metric->pmu) == FIT_RIGHT))
		return false;
	meaning.counted.widths &= response.counted.widths;
	meaning.counted.ops &= response.counted.ops;
	meaning.counted.precisions &= response.counted.precisions;
	return !metric_has_formula(metric) || fit_of(&response, &meaning, metric->pmu) != FIT_WRONG;
}

/* Which widths are meant shows in the formula. Anything else that is open would be a guess. */
static bool is_open(const struct claim *claim)
{
	return claim->qualified || !claim->work.precisions ||
	       __builtin_popcount(claim->units) > 1 ||
	       (ratio_is_zero(claim->scale) && claim->shapes != BIT(SHAPE_SHARE));
}

void claim_apply(const struct formula *formula, const struct claim *claim,
		 const struct value *value, struct ratio multiplier)
{
	struct metric *metric = formula->metric;
	const bool rate = claim->shapes & BIT(SHAPE_RATE) && value && value->time_power;

	if (!claim->made) {
		leave_unjudged(formula, value, "its name makes no claim to judge");
		return;
	}
	metric->shape = rate ? SHAPE_RATE : __builtin_ctz(claim->shapes);
	metric->scale = ratio_is_zero(claim->scale) ? guess_scale(metric->shape, value) :
						      ratio_div(claim->scale, multiplier);
	metric->part_count = metric->shape == SHAPE_SHARE ? 2 : 1;
	metric->assumed = claim->assumed;
	metric->keep |= is_open(claim);
	/* A share's weights are taken with its meaning in view, and the meaning from the weights. */
	choose_meanings(claim, metric);
	if (value && formula_take_weights(formula, value))
		check_context(formula, claim, value);
	choose_meanings(claim, metric);
	if (qualification_may_explain(claim, metric))
		leave_unjudged(formula, value, "its name leaves open what it should count");
}
