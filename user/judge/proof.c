// SPDX-License-Identifier: GPL-2.0
/* Finds and words the proof that no formula exists. */
#include <inttypes.h>

#include "judge/algebra.h"
#include "judge/proof.h"

void equations_init(struct equations *equations, const struct goal *goal)
{
	*equations = (struct equations){};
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

/* "one 256-bit DP add", "four scalar DP adds". */
static void append_work(GString *text, const struct equations *equations, size_t row,
			int64_t amount)
{
	static const char *const numbers[] = { "one",  "two", "three", "four",
					       "five", "six", "seven", "eight" };
	g_autofree char *work = workload_describe(equations->workloads[row]);

	if (amount <= (int64_t)ARRAY_SIZE(numbers))
		append_part(text, " and ", "%s %s%s", numbers[amount - 1], work,
			    amount > 1 ? "s" : "");
	else
		append_part(text, " and ", "%" PRId64 " of %s", amount, work);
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
	return equations->incomplete ? NONE_KNOWN "of the events documented in full, " :
				       NONE_EXISTS;
}

/* A short program: its work in words, and what the metric should read for it. */
struct program {
	GString *work;
	int64_t wanted;
};

/* The workloads whose amounts have @sign, scaled to whole numbers. */
static struct program program_of(const struct equations *equations, const struct ratio *amounts,
				 int sign)
{
	struct program program = { g_string_new(NULL) };
	struct ratio scale = whole(sign);

	for (size_t row = 0; row < equations->rows; row++)
		scale = ratio_mul(scale, whole(ratio_den(ratio_mul(scale, amounts[row]))));
	for (size_t row = 0; row < equations->rows; row++) {
		const int64_t amount = ratio_mul(scale, amounts[row]).num;

		if (amount <= 0)
			continue;
		append_work(program.work, equations, row, amount);
		program.wanted += amount * equations->wanted[row];
	}
	return program;
}

/* @amounts of the workloads cancel in every event, and not in the meaning. */
static char *word_proof(const struct equations *equations, const struct ratio *amounts)
{
	const struct program one = program_of(equations, amounts, 1),
			     other = program_of(equations, amounts, -1);
	g_autoptr(GString) first = one.work, second = other.work;

	if (!second->len)
		return g_strdup_printf("%sno event moves for %s", opening(equations), first->str);
	return g_strdup_printf(
		"%severy event reads the same for %s as for %s, where this metric should read %" PRId64
		" and %" PRId64,
		opening(equations), first->str, second->str, one.wanted, other.wanted);
}

char *prove_by_twins(const struct equations *equations)
{
	struct ratio amounts[WORKLOAD_COUNT] = {};

	for (size_t a = 0; a < equations->rows; a++) {
		if (!equations->wanted[a])
			continue;
		amounts[a] = whole(1);
		if (row_silent(equations, a))
			return word_proof(equations, amounts);
		for (size_t b = 0; b < equations->rows; b++) {
			if (equations->wanted[a] == equations->wanted[b] ||
			    !rows_alike(equations, a, b))
				continue;
			amounts[b] = whole(-1);
			return word_proof(equations, amounts);
		}
		amounts[a] = whole(0);
	}
	return NULL;
}

char *prove_by_mixture(const struct equations *equations)
{
	const size_t length = equations->columns + 1;
	g_autofree int32_t *storage = g_new(int32_t, length * equations->rows);
	g_autofree int32_t *target = g_new0(int32_t, length);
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
	return word_proof(equations, amounts);
}
