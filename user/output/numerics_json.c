// SPDX-License-Identifier: GPL-2.0
/* The arithmetic checks as JSON. */
#include "cpu/identity.h"
#include "numerics/accuracy.h"
#include "numerics/fma.h"
#include "output/numerics.h"
#include "util/json.h"

/* JSON has no infinity, and a number keeps a reader's "max_ulp > bound" true. */
#define INFINITE_ULP 1e308

static void set_ulp(json_t *object, const char *key, double ulp)
{
	json_object_set_new(object, key, json_real(MIN(ulp, INFINITE_ULP)));
}

static void set_exact(json_t *object, const char *key, double value)
{
	json_object_set_new(object, key, json_sprintf("%a", value));
}

static void add_witness(json_t *object, const struct fma_witness *witness)
{
	set_exact(object, "expected", witness->fused);
	set_exact(object, "a", witness->a);
	set_exact(object, "b", witness->b);
	set_exact(object, "c", witness->c);
}

static void add_contraction(json_t *object, const struct check_outcome *outcome)
{
	const struct contraction_errors errors = contraction_errors(outcome);

	set_exact(object, "got_unfused", outcome->unfused);
	set_ulp(object, "ulp_apart", errors.apart);
	set_ulp(object, "fused_ulp", errors.fused);
	set_ulp(object, "unfused_ulp", errors.unfused);
}

static json_t *retired_json(const struct retired *retired)
{
	return json_pack("{s:f, s:o*}", "flops", retired->flops, "instructions",
			 retired->instructions_known ? json_real(retired->instructions) : NULL);
}

static void add_retirement(json_t *object, const struct retirement *counts)
{
	if (counts)
		json_object_set_new(object, "retired",
				    json_pack("{s:i, s:o, s:o}", "cpu", counts->cpu, "fused",
					      retired_json(&counts->fused), "unfused",
					      retired_json(&counts->unfused)));
}

static void add_point(json_t *object, const struct trial_row *row)
{
	set_exact(object, "expected", row->outcome.expected);
	set_exact(object, "at", row->outcome.at.x);
	if (!row->check->function || function_is_binary(row->check->function))
		set_exact(object, "at_y", row->outcome.at.y);
}

static json_t *row_json(const struct trial *trial, const struct trial_row *row)
{
	const struct arithmetic_check *check = row->check;
	json_t *object = json_pack("{s:s, s:s, s:s, s:o, s:s}", "check", check->name, "precision",
				   check->format->name, "via", check->via, "cpus",
				   json_cpus(&row->cpus), "verdict",
				   trial_row_ok(row) ? "ok" : "fail");

	if (row->differs_from)
		json_object_set_new(object, "differs_from", json_cpus(&row->differs_from->cpus));
	json_set_text(object, "library", check_library(check));
	set_exact(object, "got", row->outcome.got);
	if (row->outcome.witness)
		add_witness(object, row->outcome.witness);
	else
		add_point(object, row);
	if (check->kind == CHECK_FMA)
		json_object_set_new(object, "fused", json_boolean(row->outcome.passed));
	if (check->kind == CHECK_CONTRACTION)
		add_contraction(object, &row->outcome);
	if (check->kind == CHECK_ACCURACY) {
		set_ulp(object, "max_ulp", row->outcome.max_ulp);
		set_ulp(object, "bound", accuracy_bound(check, &trial->standard));
	}
	add_retirement(object, trial_retirement(trial, row));
	return object;
}

void trial_print_json(const struct trial *trial)
{
	g_autoptr(json_t) document = json_document();
	const enum flush flush = trial->standard.flush;
	const struct trial_row *row;
	json_t *rows = json_array();

	for_each_item(row, trial->rows)
		json_array_append_new(rows, row_json(trial, row));
	json_set_text(document, "source", identity_source());
	json_object_set_new(document, "ftz", json_boolean(flush & FLUSH_RESULTS));
	json_object_set_new(document, "daz", json_boolean(flush & FLUSH_OPERANDS));
	json_object_set_new(document, "not_checked", json_cpus(&trial->not_checked));
	json_object_set_new(document, "not_covered", json_texts(trial->not_covered));
	json_object_set_new(document, "numerics", rows);
	json_print(document);
}
