// SPDX-License-Identifier: GPL-2.0
/* Finds and words the proof that no formula exists. */
#include "judge/algebra.h"
#include "judge/proof.h"

#define NONE_EXISTS "no exact definition exists: "

void equations_init(struct equations *equations, const struct goal *goal)
{
	*equations = (struct equations){ 0 };
	for_each_workload(w) {
		if (goal->wanted[w] == MEANING_OPEN)
			continue;
		equations->workloads[equations->rows] = w;
		equations->wanted[equations->rows++] = goal->wanted[w];
		equations->wants_any |= goal->wanted[w];
	}
}

void equations_fill(struct equations *equations, const struct goal *goal)
{
	const struct candidate *candidate;
	size_t room = 0;

	for_each_item(candidate, goal->candidates)
		room += candidate->simple;
	equations->events = g_new(struct event, room);
	equations->counts = g_new(const int32_t *, room);
	equations->storage = g_new(int32_t, room * equations->rows);
	for_each_item(candidate, goal->candidates) {
		int32_t *counts = equations->storage + equations->columns * equations->rows;
		bool known = true;

		if (!candidate->simple)
			continue;
		for (size_t row = 0; row < equations->rows; row++) {
			counts[row] = candidate->counts[equations->workloads[row]];
			known &= counts[row] != CELL_MISSING;
		}
		equations->incomplete |= !known;
		equations->events[equations->columns] = candidate->event;
		equations->counts[equations->columns] = counts;
		equations->columns += known;
	}
}

void equations_clear(struct equations *equations)
{
	g_free(equations->events);
	g_free(equations->counts);
	g_free(equations->storage);
}

static const char *row_name(const struct equations *equations, size_t row)
{
	return workloads[equations->workloads[row]].name;
}

static bool rows_alike(const struct equations *equations, size_t a, size_t b)
{
	for (size_t i = 0; i < equations->columns; i++)
		if (equations->counts[i][a] != equations->counts[i][b])
			return false;
	return true;
}

static bool row_silent(const struct equations *equations, size_t row)
{
	for (size_t i = 0; i < equations->columns; i++)
		if (equations->counts[i][row])
			return false;
	return true;
}

static const char *opening(const struct equations *equations)
{
	return equations->incomplete ?
		       "no exact definition is known: of the events documented in full, " :
		       NONE_EXISTS;
}

char *prove_by_twins(const struct equations *equations)
{
	for (size_t a = 0; a < equations->rows; a++) {
		if (!equations->wanted[a])
			continue;
		if (row_silent(equations, a))
			return g_strdup_printf("%sno event counts %s", opening(equations),
					       row_name(equations, a));
		for (size_t b = 0; b < equations->rows; b++)
			if (equations->wanted[a] != equations->wanted[b] &&
			    rows_alike(equations, a, b))
				return g_strdup_printf("%sno event tells %s from %s",
						       opening(equations), row_name(equations, a),
						       row_name(equations, b));
	}
	return NULL;
}

/* The workloads of one sign, scaled to whole numbers: "2 dp-add-scalar + sp-move-128". */
static char *describe_mixture(const struct equations *equations, const struct ratio *amounts,
			      int sign)
{
	GString *text = g_string_new(NULL);
	struct ratio scale = whole(sign);

	for (size_t row = 0; row < equations->rows; row++)
		scale = ratio_mul(scale, whole(ratio_den(ratio_mul(scale, amounts[row]))));
	for (size_t row = 0; row < equations->rows; row++) {
		const int64_t amount = ratio_mul(scale, amounts[row]).num;

		if (amount == 1)
			append_part(text, " + ", "%s", row_name(equations, row));
		else if (amount > 1)
			append_part(text, " + ", "%jd x %s", (intmax_t)amount,
				    row_name(equations, row));
	}
	return g_string_free(text, false);
}

char *prove_by_mixture(const struct equations *equations)
{
	const size_t length = equations->columns + 1;
	g_autofree int32_t *storage = g_new(int32_t, equations->rows * length);
	g_autofree int32_t *target = g_new0(int32_t, length);
	g_autofree char *one = NULL, *other = NULL;
	const int32_t *rows[WORKLOAD_COUNT];
	struct ratio amounts[WORKLOAD_COUNT];

	/* Amounts of each workload that cancel in every event and not in the meaning. */
	for (size_t row = 0; row < equations->rows; row++) {
		int32_t *entries = storage + row * length;

		for (size_t i = 0; i < equations->columns; i++)
			entries[i] = equations->counts[i][row];
		entries[equations->columns] = equations->wanted[row];
		rows[row] = entries;
	}
	target[equations->columns] = 1;
	if (!combine(rows, equations->rows, target, length, amounts))
		return g_strdup("no exact definition was found");
	one = describe_mixture(equations, amounts, 1);
	other = describe_mixture(equations, amounts, -1);
	return g_strdup_printf("%sno event tells %s from %s", opening(equations), one, other);
}
