// SPDX-License-Identifier: GPL-2.0
/* Runs the arithmetic checks on every CPU, and compares the CPUs' bits. */

#include "numerics/accuracy.h"
#include "numerics/denormals.h"
#include "numerics/fma.h"
#include "numerics/trial.h"
#include "util/workers.h"

struct answers {
	const struct trial *trial;
	struct check_outcome **by_cpu; /* one for each check; NULL for a CPU that was not reached */
};

static bool all_known(const GPtrArray *names, GError **error)
{
	g_autoptr(GString) known = g_string_new(FMA_NAME " " CONTRACTION_NAME " " DENORMALS_NAME);
	const char *name;

	for (const struct function *function = functions; function->name; function++)
		append_part(known, " ", "%s", function->name);
	for_each_item(name, names)
		if (!name_listed(known->str, name))
			return fail(error, "--function takes one of %s, not '%s'", known->str,
				    name);
	return true;
}

static bool wanted(const GPtrArray *names, const char *check_name)
{
	const char *name;

	for_each_item(name, names)
		if (same_name(name, check_name))
			return true;
	return !names->len;
}

static void set_aside_unsupported(struct trial *trial)
{
	for (guint i = 0; i < trial->checks->len;) {
		const struct arithmetic_check *check = &g_array_index(trial->checks,
								      struct arithmetic_check, i);

		if (!check->unsupported) {
			i++;
			continue;
		}
		g_ptr_array_add(trial->not_covered,
				g_strjoin("-", check->format->name, check->name, check->via, NULL));
		g_array_remove_index(trial->checks, i);
	}
}

bool trial_plan(struct trial *trial, const GPtrArray *names, GError **error)
{
	GArray *checks = g_array_new(false, false, sizeof(struct arithmetic_check));

	trial->checks = checks;
	trial->rows = g_ptr_array_new_with_free_func(g_free);
	trial->not_covered = g_ptr_array_new_with_free_func(g_free);
	if (!all_known(names, error))
		return false;
	if (wanted(names, FMA_NAME)) {
		fma_add_checks(checks, &format_sp);
		fma_add_checks(checks, &format_dp);
	}
	if (wanted(names, CONTRACTION_NAME))
		contraction_add_check(checks);
	if (wanted(names, DENORMALS_NAME)) {
		denormals_add_checks(checks, &format_sp);
		denormals_add_checks(checks, &format_dp);
	}
	for (const struct function *function = functions; function->name; function++) {
		if (!wanted(names, function->name))
			continue;
		accuracy_add_check(checks, function, &format_sp);
		accuracy_add_check(checks, function, &format_dp);
	}
	set_aside_unsupported(trial);
	return true;
}

static void answer(int cpu, unsigned int index __maybe_unused, void *data)
{
	const struct answers *answers = data;
	const GArray *checks = answers->trial->checks;
	struct check_outcome *outcomes = g_new0(struct check_outcome, checks->len);

	for (guint i = 0; i < checks->len; i++) {
		const struct arithmetic_check *check = &g_array_index(checks,
								      struct arithmetic_check, i);

		check->run(check, &answers->trial->standard, &outcomes[i]);
	}
	answers->by_cpu[cpu] = outcomes;
}

static struct trial_row *row_for(GPtrArray *rows, const struct arithmetic_check *check,
				 const struct check_outcome *outcome)
{
	struct trial_row *row;

	for_each_item(row, rows)
		if (row->outcome.fingerprint == outcome->fingerprint &&
		    row->outcome.passed == outcome->passed)
			return row;
	row = g_new(struct trial_row, 1);
	*row = (struct trial_row){ .check = check, .outcome = *outcome };
	g_ptr_array_add(rows, row);
	return row;
}

/* CPUs are compared with the majority. Where there is none, with the more accurate CPU. */
static bool outranks(const struct trial_row *row, const struct trial_row *other)
{
	const unsigned int count = cpuset_count(&row->cpus), others = cpuset_count(&other->cpus);

	if (count != others)
		return count > others;
	if (row->outcome.passed != other->outcome.passed)
		return row->outcome.passed;
	return row->outcome.total_ulp < other->outcome.total_ulp;
}

static void mark_odd_rows(GPtrArray *rows)
{
	struct trial_row *row, *norm = NULL;

	for_each_item(row, rows)
		if (!norm || outranks(row, norm))
			norm = row;
	for_each_item(row, rows)
		if (row->outcome.fingerprint != norm->outcome.fingerprint)
			row->differs_from = norm;
}

static void add_rows(struct trial *trial, guint index, const struct cpuset *cpus,
		     struct check_outcome *const *by_cpu)
{
	const struct arithmetic_check *check = &g_array_index(trial->checks,
							      struct arithmetic_check, index);
	GPtrArray *rows = g_ptr_array_new();

	for_each_cpu(cpu, cpus) {
		if (!by_cpu[cpu])
			cpuset_add(&trial->not_checked, cpu);
		else
			cpuset_add(&row_for(rows, check, &by_cpu[cpu][index])->cpus, cpu);
	}
	mark_odd_rows(rows);
	g_ptr_array_extend_and_steal(trial->rows, rows);
}

static void count_contraction(struct trial *trial)
{
	struct retirement *counts = &trial->retirement;
	const struct trial_row *row;

	for_each_item(row, trial->rows) {
		if (row->check->kind != CHECK_CONTRACTION)
			continue;
		counts->cpu = cpuset_next(&row->cpus, 0);
		counts->counted = retired_contraction(counts->cpu, &counts->fused,
						      &counts->unfused);
		return;
	}
}

const struct retirement *trial_retirement(const struct trial *trial, const struct trial_row *row)
{
	const struct retirement *counts = &trial->retirement;

	if (row->check->kind != CHECK_CONTRACTION || !counts->counted)
		return NULL;
	return cpuset_has(&row->cpus, counts->cpu) ? counts : NULL;
}

void trial_run(struct trial *trial, const struct cpuset *cpus)
{
	struct answers answers = { trial, g_new0(struct check_outcome *, MAX_CPUS) };

	/* Only the code under test may flush; the workers inherit this. */
	flush_set(FLUSH_NONE);
	accuracy_prepare(trial->checks, &trial->standard, cpus);
	workers_run(cpus, answer, &answers, NULL);
	for (guint i = 0; i < trial->checks->len; i++)
		add_rows(trial, i, cpus, answers.by_cpu);
	count_contraction(trial);
	for_each_cpu(cpu, cpus)
		g_free(answers.by_cpu[cpu]);
	g_free(answers.by_cpu);
}

void trial_clear(struct trial *trial)
{
	for (guint i = 0; i < trial->checks->len; i++)
		g_free(g_array_index(trial->checks, struct arithmetic_check, i).references);
	g_array_unref(trial->checks);
	g_ptr_array_unref(trial->rows);
	g_ptr_array_unref(trial->not_covered);
}

enum status trial_status(const struct trial *trial)
{
	const struct trial_row *row;

	for_each_item(row, trial->rows)
		if (!trial_row_ok(row))
			return STATUS_FAULT;
	return trial->rows->len ? STATUS_OK : STATUS_NOT_MEASURED;
}
