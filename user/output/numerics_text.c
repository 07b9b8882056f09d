// SPDX-License-Identifier: GPL-2.0
/* The arithmetic checks as text. */
#include <math.h>
#include <string.h>

#include "cpu/identity.h"
#include "numerics/accuracy.h"
#include "numerics/fma.h"
#include "output/numerics.h"
#include "util/terminal.h"

#define LEFT_COLUMNS "%-11s  %-4s  %-7s  %-*s  "
#define VERDICT_COLUMN "%-7s  "
#define DETAIL "    "

static void print_call(const struct trial_row *row)
{
	const struct arithmetic_check *check = row->check;
	const struct point at = row->outcome.at;

	if (!check->function)
		print_part(COLOUR_NONE, "%a * %a", at.x, at.y);
	else if (function_is_binary(check->function))
		print_part(COLOUR_NONE, "%s%s(%a, %a)", check->libm_name,
			   check->format->libm_suffix, at.x, at.y);
	else
		print_part(COLOUR_NONE, "%s%s(%a)", check->libm_name, check->format->libm_suffix,
			   at.x);
}

static void print_fma(const struct check_outcome *outcome)
{
	const struct fma_witness *witness = outcome->witness;

	print_line("%s: %a", outcome->passed ? "fused" : "not fused", outcome->got);
	if (!outcome->passed)
		print_line(DETAIL "%a * %a + %a is %a fused, and %a unfused", witness->a,
			   witness->b, witness->c, witness->fused, witness->unfused);
}

static void print_contraction(const struct check_outcome *outcome)
{
	const struct contraction_errors errors = contraction_errors(outcome);
	const struct fma_witness *witness = outcome->witness;

	print_line("%.0f ulp apart; fused is %s the exact value", errors.apart,
		   errors.fused < errors.unfused ? "nearer" : "no nearer");
	print_line(DETAIL "%a * %a - %g", witness->a, witness->b, -witness->c);
	print_line(DETAIL "fused    %.13a  %.3f ulp from exact", outcome->got, errors.fused);
	print_line(DETAIL "unfused  %.13a  %.3f ulp from exact", outcome->unfused, errors.unfused);
	if (!outcome->passed)
		print_line(DETAIL "they should be %a and %a", witness->fused, witness->unfused);
}

static void print_retired(int cpu, const char *what, const struct retired *retired)
{
	print_part(COLOUR_NONE, DETAIL "CPU %d counts %s as %g FLOPs", cpu, what, retired->flops);
	if (retired->instructions_known)
		print_part(COLOUR_NONE, " in %g instruction%s", retired->instructions,
			   retired->instructions == 1 ? "" : "s");
	print_newline();
}

static void print_wrong_result(const struct trial_row *row, const struct standard *standard)
{
	const struct check_outcome *outcome = &row->outcome;

	print_part(COLOUR_NONE, DETAIL "got %a, expected %a", outcome->got, outcome->expected);
	if (outcome->got == 0 && format_is_denormal(row->check->format, outcome->expected))
		print_part(COLOUR_NONE, ": flushed to zero, which MXCSR does not declare");
	else if (row->check->function && isfinite(outcome->max_ulp))
		print_part(COLOUR_NONE, " within %g ulp", accuracy_bound(row->check, standard));
	print_newline();
}

static void print_result(const struct trial_row *row, const struct standard *standard)
{
	switch (row->check->kind) {
	case CHECK_FMA:
		print_fma(&row->outcome);
		return;
	case CHECK_CONTRACTION:
		print_contraction(&row->outcome);
		return;
	case CHECK_DENORMALS:
		print_call(row);
		print_line(" = %a", row->outcome.got);
		break;
	case CHECK_ACCURACY:
		print_part(COLOUR_NONE, "%.6g ulp at ", row->outcome.max_ulp);
		print_call(row);
		print_newline();
		break;
	}
	if (!row->outcome.passed)
		print_wrong_result(row, standard);
}

static void print_row(const struct trial *trial, const struct trial_row *row, int cpus_width)
{
	const struct retirement *counts = trial_retirement(trial, row);
	g_autofree char *cpus = cpuset_format(&row->cpus);
	const bool ok = trial_row_ok(row);

	print_part(COLOUR_NONE, LEFT_COLUMNS, row->check->name, row->check->format->name,
		   row->check->via, cpus_width, cpus);
	print_part(ok ? COLOUR_GREEN : COLOUR_RED, VERDICT_COLUMN, ok ? "ok" : "fail");
	print_result(row, &trial->standard);
	if (counts) {
		print_retired(counts->cpu, "the FMA", &counts->fused);
		print_retired(counts->cpu, "the multiply and subtract", &counts->unfused);
	}
	if (row->differs_from) {
		g_autofree char *others = cpuset_format(&row->differs_from->cpus);

		print_line(DETAIL "the bits of CPU %s differ from those of CPU %s", cpus, others);
	}
}

static void print_table(const struct trial *trial)
{
	const struct trial_row *row;
	int cpus_width = strlen("CPUS");

	for_each_item(row, trial->rows) {
		g_autofree char *cpus = cpuset_format(&row->cpus);

		cpus_width = MAX(cpus_width, (int)strlen(cpus));
	}
	print_line(LEFT_COLUMNS VERDICT_COLUMN "RESULT", "CHECK", "TYPE", "VIA", cpus_width, "CPUS",
		   "VERDICT");
	for_each_item(row, trial->rows)
		print_row(trial, row, cpus_width);
}

static void print_heading(const struct trial *trial)
{
	g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
	const enum flush flush = trial->standard.flush;
	const struct trial_row *row;

	print_line("Source: %s", identity_source());
	for_each_item(row, trial->rows) {
		const char *library = check_library(row->check);

		if (library && g_hash_table_add(seen, (char *)library))
			print_line("libm:   %s", library);
	}
	print_line("MXCSR:  FTZ %s, DAZ %s", flush & FLUSH_RESULTS ? "on" : "off",
		   flush & FLUSH_OPERANDS ? "on" : "off");
}

static void print_omissions(const struct trial *trial)
{
	g_autofree char *not_checked = cpuset_format(&trial->not_checked);
	g_autoptr(GString) not_covered = g_string_new(NULL);
	const char *name;

	for_each_item(name, trial->not_covered)
		append_part(not_covered, ", ", "%s", name);
	if (not_covered->len)
		print_line("Not covered, since this machine cannot run them: %s", not_covered->str);
	if (*not_checked)
		print_line("Not checked, since this process cannot run there: CPU %s", not_checked);
}

static void print_summary(const struct trial *trial)
{
	const struct trial_row *row;
	struct cpuset odd = {};
	unsigned int failed = 0;

	for_each_item(row, trial->rows) {
		failed += !trial_row_ok(row);
		if (row->differs_from)
			cpuset_join(&odd, &row->cpus);
	}
	if (cpuset_count(&odd)) {
		g_autofree char *cpus = cpuset_format(&odd);

		print_line("Odd: CPU %s computes other bits than the rest", cpus);
	}
	print_line("%u ok, %u fail", trial->rows->len - failed, failed);
}

void trial_print_text(const struct trial *trial)
{
	print_heading(trial);
	print_newline();
	print_table(trial);
	print_newline();
	print_omissions(trial);
	print_summary(trial);
}
