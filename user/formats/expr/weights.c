// SPDX-License-Identifier: GPL-2.0
/* Checks that a formula has the shape that its name implies, and takes its weights from it. */
#include "formats/expr/linear.h"

#define CACHE_LINE_BYTES 64
#define SMALLEST_TRANSFER 32

static bool store(const struct formula *formula, unsigned int part, const struct linear *linear,
		  struct ratio scale)
{
	struct linear scaled = {};

	linear_add(&scaled, ratio_div(whole(1), scale), linear);
	if (!linear_is_valid(&scaled))
		return formula_unjudgeable(formula, "its numbers do not fit 64-bit fractions");
	if (!ratio_is_zero(scaled.constant))
		return formula_broken(formula, "it reads %g with no work at all",
				      ratio_real(scaled.constant));
	memcpy(formula->metric->parts[part].weights, scaled.weights, sizeof(scaled.weights));
	return true;
}

/* A share's two sums may have a common factor: what the denominator is most often off by. */
static struct ratio common_factor(const struct metric *metric, const struct linear *below)
{
	int32_t cells[MAX_TERMS][WORKLOAD_COUNT], wanted[WORKLOAD_COUNT];
	struct ratio reads[WORKLOAD_COUNT], best = whole(1);
	struct part part = metric->parts[1];
	unsigned int count = 0, most = 0;

	memcpy(part.weights, below->weights, sizeof(part.weights));
	meaning_counts(&part.meaning, metric->pmu, 0, wanted);
	for (unsigned int i = 0; i < metric->term_count; i++)
		documented_cells(metric->pmu, metric->terms[i].event, CERTAINTY_READ, cells[i]);
	for_each_workload(w) {
		if (wanted[w] > 0 && part_value(metric, &part, cells, w, &reads[count])) {
			reads[count] = ratio_div(reads[count], whole(wanted[w]));
			count += !ratio_is_zero(reads[count]);
		}
	}
	for (unsigned int i = 0; i < count; i++) {
		unsigned int alike = 0;

		for (unsigned int j = 0; j < count; j++)
			alike += ratio_equal(reads[i], reads[j]);
		if (alike > most) {
			most = alike;
			best = ratio_div(reads[i], whole(CELL_SCALE));
		}
	}
	return best;
}

static bool has_dimensions(const struct formula *formula, const struct value *value,
			   enum shape shape)
{
	const int context = shape == SHAPE_CONTEXT_PER				  ? 1 :
			    shape == SHAPE_PER_CONTEXT || shape == SHAPE_PER_BYTE ? -1 :
										    0;

	if (value->opaque)
		return formula_broken(formula, "it reads no FP event");
	/* Cycles times the length of one are a time too: the time for which the core ran. */
	if (shape == SHAPE_RATE && value->reads == (READS_CYCLES | READS_CYCLE_TIME) &&
	    !value->time_power && value->context_power < 0)
		return true;
	if (context && value->time_power)
		return formula_unjudgeable(formula, "it is a ratio of rates");
	if (value->time_power != -(shape == SHAPE_RATE))
		return formula_broken(formula, shape == SHAPE_RATE ?
						       "it is not divided by the time" :
						       "the time does not belong in it");
	if (CLAMP(value->context_power, -1, 1) != context)
		return formula_broken(formula,
				      "its formula is not of the form that its name implies");
	return (shape != SHAPE_RATE && shape != SHAPE_COUNT) || !value->reads ||
	       formula_broken(formula, "it is multiplied by a ratio of counts that are no FP work");
}

/*
 * A factor of 32 or more is taken as the bytes per transfer. Otherwise a transfer is a cache line.
 */
struct ratio value_unspelled_bytes(const struct value *value)
{
	const struct ratio factor = value->context_factor;

	if (ratio_is_zero(factor) || (ratio_den(factor) == 1 && factor.num >= SMALLEST_TRANSFER))
		return whole(1);
	return ratio_div(whole(CACHE_LINE_BYTES), factor);
}

bool formula_take_weights(const struct formula *formula, const struct value *value)
{
	const enum shape shape = formula->metric->shape;
	struct ratio scale = formula->metric->scale;

	if (!has_dimensions(formula, value, shape))
		return false;
	if (shape == SHAPE_SHARE) {
		const struct ratio factor = common_factor(formula->metric, &value->den);

		if (linear_is_constant(&value->den))
			return formula_broken(formula, "it is not a share of FP counts");
		return store(formula, 0, &value->num,
			     ratio_mul(factor, ratio_mul(scale, whole(PERCENT)))) &&
		       store(formula, 1, &value->den, factor);
	}
	if (!linear_is_constant(shape == SHAPE_CONTEXT_PER ? &value->num : &value->den))
		return formula_broken(formula, "an FP count is on the wrong side of a division");
	if (shape == SHAPE_CONTEXT_PER)
		return store(formula, 0, &value->den,
			     ratio_div(ratio_mul(value->num.constant,
						 ratio_is_zero(value->context_factor) ?
							 whole(1) :
							 value->context_factor),
				       scale));
	/* A number that stands with a thread's own cycles scales the FP count. */
	if (shape == SHAPE_PER_CONTEXT && formula->metric->parts[0].meaning.unit == UNIT_FLOPS &&
	    value->reads == READS_CYCLES && !ratio_is_zero(value->context_factor))
		scale = ratio_mul(scale, value->context_factor);
	if (shape == SHAPE_PER_BYTE)
		scale = ratio_div(scale, value_unspelled_bytes(value));
	return store(formula, 0, &value->num, scale);
}
