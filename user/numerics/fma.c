// SPDX-License-Identifier: GPL-2.0
/* Checks that multiply-add rounds once, and shows what contraction changes. */
#include <float.h>
#include <math.h>

#include "cpu/identity.h"
#include "numerics/fma.h"
#include "numerics/fma_units.h"

/*
 * In each format: everyday values; a product whose low half is all that remains; a product that
 * overflows alone; and a sum just under a tie, which a detour through a wider type rounds wrongly.
 */
static const struct fma_witness sp_witnesses[FMA_WITNESSES] = {
	{ 0x1.f321d2p+9, 0x1.069dep-10, -1, 0x1.0dacecp-14, 0x1.0d8p-14 },
	{ 1 + 0x1p-23, 1 - 0x1p-23, -1, -0x1p-46, 0 },
	{ -FLT_MAX, 2, FLT_MAX, -FLT_MAX, -INFINITY },
	{ 0x1p-24 + 0x1p-47, 1 - 0x1p-23, 1 + 0x1p-23, 1 + 0x1p-23, 1 + 0x1p-22 },
};

static const struct fma_witness dp_witnesses[FMA_WITNESSES] = {
	{ 0x1.f321d1c27b7b2p+9, 0x1.069de0b630ba4p-10, -1, 0x1.0dd16fe790883p-14,
	  0x1.0dd16fe79p-14 },
	{ 1 + 0x1p-52, 1 - 0x1p-52, -1, -0x1p-104, 0 },
	{ -DBL_MAX, 2, DBL_MAX, -DBL_MAX, -INFINITY },
	{ 0x1p-53 + 0x1p-105, 1 - 0x1p-52, 1 + 0x1p-52, 1 + 0x1p-52, 1 + 0x1p-51 },
};

const struct fma_witness *fma_witnesses(const struct float_format *format)
{
	return format == &format_sp ? sp_witnesses : dp_witnesses;
}

static void broadcast(union lanes *lanes, bool sp, double value)
{
	for (size_t i = 0; sp && i < ARRAY_SIZE(lanes->sp); i++)
		lanes->sp[i] = (float)value;
	for (size_t i = 0; !sp && i < ARRAY_SIZE(lanes->dp); i++)
		lanes->dp[i] = value;
}

/* Runs @witness in every lane. Returns a wrong lane's result, if there is one. */
static double multiply_add(const struct arithmetic_check *check, const struct fma_witness *witness,
			   struct check_outcome *outcome)
{
	const bool sp = check->format == &format_sp;
	const size_t lanes = MAX(1, check->unit->bytes / (sp ? sizeof(float) : sizeof(double)));
	double shown = witness->fused;
	struct fma_operands in;
	union lanes out;

	broadcast(&in.a, sp, witness->a);
	broadcast(&in.b, sp, witness->b);
	broadcast(&in.c, sp, witness->c);
	(sp ? check->unit->sp : check->unit->dp)(&in, &out);
	for (size_t i = 0; i < lanes; i++) {
		const double got = sp ? out.sp[i] : out.dp[i];

		outcome_record(outcome, got);
		if (got != witness->fused)
			shown = got;
	}
	return shown;
}

/* Shows the first witness that fails, or else the first. */
static void try_witnesses(const struct arithmetic_check *check,
			  const struct standard *standard __maybe_unused,
			  struct check_outcome *outcome)
{
	for (size_t i = 0; i < FMA_WITNESSES; i++) {
		const struct fma_witness *witness = &fma_witnesses(check->format)[i];
		const double got = multiply_add(check, witness, outcome);

		if (i > 0 && (!outcome->passed || got == witness->fused))
			continue;
		outcome->passed = got == witness->fused;
		outcome->witness = witness;
		outcome->got = got;
	}
}

static bool runs_here(const struct fma_unit *unit)
{
	return (identity_isa() & unit->isa) == unit->isa;
}

static struct arithmetic_check check_through(const struct fma_unit *unit,
					     const struct float_format *format)
{
	return (struct arithmetic_check){
		.kind = CHECK_FMA,
		.name = FMA_NAME,
		.via = unit->name,
		.format = format,
		.libm_name = unit == &fma_units[FMA_UNIT_LIBM] ? "fma" : NULL,
		.unsupported = !runs_here(unit),
		.run = try_witnesses,
		.unit = unit,
	};
}

void fma_add_checks(GArray *checks, const struct float_format *format)
{
	for (size_t i = 0; i < FMA_UNIT_COUNT; i++) {
		const struct arithmetic_check check = check_through(&fma_units[i], format);

		g_array_append_val(checks, check);
	}
}

struct contraction_errors contraction_errors(const struct check_outcome *outcome)
{
	const struct fma_witness *witness = outcome->witness;
	/* The product of two doubles fits in binary128, which is computed in software. */
	const long double exact = (long double)((__float128)witness->a * witness->b + witness->c);

	return (struct contraction_errors){
		.apart = format_ulp_error(&format_dp, outcome->unfused, outcome->got),
		.fused = format_ulp_error(&format_dp, outcome->got, exact),
		.unfused = format_ulp_error(&format_dp, outcome->unfused, exact),
	};
}

static void try_both_ways(const struct arithmetic_check *check,
			  const struct standard *standard __maybe_unused,
			  struct check_outcome *outcome)
{
	const struct fma_witness *witness = dp_witnesses;
	/* Volatile, so that this CPU multiplies, and rounds before it adds. */
	volatile double product = witness->a;

	product *= witness->b;
	outcome->witness = witness;
	outcome->unfused = product + witness->c;
	outcome->got = multiply_add(check, witness, outcome);
	outcome->passed = outcome->got == witness->fused && outcome->unfused == witness->unfused;
	outcome_record(outcome, outcome->unfused);
}

void contraction_add_check(GArray *checks)
{
	const struct fma_unit *scalar = &fma_units[FMA_UNIT_SCALAR];
	struct arithmetic_check check =
		check_through(runs_here(scalar) ? scalar : &fma_units[FMA_UNIT_LIBM], &format_dp);

	check.kind = CHECK_CONTRACTION;
	check.name = CONTRACTION_NAME;
	check.run = try_both_ways;
	g_array_append_val(checks, check);
}
