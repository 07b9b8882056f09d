/* SPDX-License-Identifier: GPL-2.0 */
/* What a metric's name says that it counts, for every format. */
#ifndef FPMSR_FORMATS_CLAIM_CLAIM_H
#define FPMSR_FORMATS_CLAIM_CLAIM_H

#include "formats/expr/formula.h"

/* What a format's conventions add to a name. */
struct conventions {
	unsigned int precisions; /* of a name that gives none; 0 if that is open */
	bool as_papi; /* "OPS" are FLOPs, and all FP instructions may take in moves */
	bool shares_of_slots; /* "fp_vector" is a share of the slots */
	bool partial; /* it is a step towards another metric, so it may cover only part of its work */
};

/* A set of more than one reading, or a zero, is left open: the formula shows which is meant. */
struct claim {
	bool made;
	bool firm; /* it is about FP work even if the formula reads no FP event */
	bool qualified; /* its name has a word that may change the claim */
	unsigned int shapes, units; /* a bit for each */
	unsigned int context; /* the READS_* of what it is set against; 0 for anything */
	struct ratio scale;
	struct work work;
	struct work
		optional; /* widths and precisions that belong to it only if the formula counts them */
	struct work assumed;
	bool moves_open;
};

/* words.c: @unit may be NULL. */
struct claim claim_read(const char *name, const char *unit, const struct conventions *conventions);
/* The precisions that a name or a file name speaks of. */
unsigned int name_precisions(const char *name);

static inline bool claim_takes_context(const struct claim *claim)
{
	return !claim->made ||
	       claim->shapes & ~(BIT(SHAPE_COUNT) | BIT(SHAPE_RATE) | BIT(SHAPE_SHARE));
}

/*
 * reading.c: gives the formula's metric the reading of @claim that is fairest to @value, and its
 * weights. @value is NULL if the formula could not be worked out. The tool shows it times
 * @multiplier.
 */
void claim_apply(const struct formula *formula, const struct claim *claim,
		 const struct value *value, struct ratio multiplier);

#endif
