// SPDX-License-Identifier: GPL-2.0
/* How samples become a cell, on a counter that reads from a script. */
#include "counter/survey.h"
#include "support.h"

#define ROW WORKLOAD_DP_ADD_SCALAR_PLAIN
#define LAPS_PER_ROUND 3 /* lead-in, short, long */

struct script {
	int64_t first_round;
	int64_t later_rounds;
	int laps;
};

static int select_one(__maybe_unused struct counter *counter, __maybe_unused const uint64_t *ids,
		      __maybe_unused size_t count)
{
	return 1;
}

static int scripted_lap(struct counter *counter, int64_t counts[MAX_SELECTED])
{
	struct script *script = counter->state;
	/* The first lap only opens a window. */
	const int lap = script->laps++;

	counts[0] = 0;
	if (lap == LAPS_PER_ROUND - 1)
		counts[0] = MAX(script->later_rounds - script->first_round, 0);
	if (lap % LAPS_PER_ROUND == 0)
		counts[0] = lap == LAPS_PER_ROUND ? MAX(script->first_round, script->later_rounds) :
						    script->later_rounds;
	return 0;
}

/* With an @expected count, the event is a speculative one. */
static int32_t survey_cell(int64_t first_round, int64_t later_rounds, int32_t expected)
{
	static const struct counter_ops ops = { .select = select_one, .lap = scripted_lap };
	struct script script = { first_round, later_rounds, 0 };
	struct counter counter = { .ops = &ops, .state = &script };
	struct workload_set rows = {};
	struct probe probe;

	rows.has[ROW] = true;
	probe_init(&probe, 0);
	probe.sees_moves = true;
	probe.speculative = expected != CELL_MISSING;
	probe.expected[ROW] = expected;
	assert_int_equal(survey(&counter, &rows, 0, &probe, 1), 0);
	return probe.column.cells[ROW];
}

static int32_t cell_from(int64_t first_round, int64_t later_rounds)
{
	return survey_cell(first_round, later_rounds, CELL_MISSING);
}

TEST(a_speculative_event_may_read_a_tenth_high_and_never_low)
{
	assert_int_equal(survey_cell(2200, 2200, 2000), 2000);
	assert_int_equal(survey_cell(3000, 2010, 2000), 2000);
	assert_int_equal(survey_cell(100, 100, 0), 0);
	assert_true(survey_cell(2201, 2201, 2000) == CELL_MISSING);
	assert_int_equal(survey_cell(1999, 1999, 2000), 1999);
}

TEST(a_one_time_cost_is_not_taken_for_the_count)
{
	assert_int_equal(cell_from(-1000, 1200), 1200);
	assert_int_equal(cell_from(3000, 1000), 1000);
	assert_int_equal(cell_from(1003, 1000), 1000);
}

static int noisy_lap(struct counter *counter, int64_t counts[MAX_SELECTED])
{
	struct script *script = counter->state;

	/* After the one that opens a window: a single window, and then short and long ones. */
	counts[0] = script->laps++ % 2 ? script->later_rounds : 0;
	if (!g_random_int_range(0, 3))
		counts[0] += g_random_int_range(1, 9);
	return 0;
}

/* As many cells as 768 CPUs have in a check. */
TEST(one_high_reading_in_three_is_never_taken_for_the_count)
{
	static const struct counter_ops ops = { .select = select_one, .lap = noisy_lap };
	struct workload_set rows = {};

	g_random_set_seed(1);
	rows.has[ROW] = true;
	for (int i = 0; i < 768 * 500; i++) {
		struct script script = { .later_rounds = 1000 };
		struct counter counter = { .ops = &ops, .state = &script };
		struct probe probe;

		probe_init(&probe, 0);
		probe.expected[ROW] = 1000;
		survey(&counter, &rows, 0, &probe, 1);
		assert_int_equal(probe.column.cells[ROW], 1000);
	}
}

/* It counts @first_round in every window, and @later_rounds more in all but the short ones. */
static int linear_lap(struct counter *counter, int64_t counts[MAX_SELECTED])
{
	struct script *script = counter->state;

	counts[0] = script->first_round + (script->laps++ % 2 ? script->later_rounds : 0);
	return 0;
}

TEST(only_an_exact_window_stands_alone)
{
	static const struct counter_ops ops = { .select = select_one, .lap = linear_lap };
	static const struct {
		int64_t overhead, slope;
		int windows;
	} cases[] = { { 0, 4000, 1 }, { 7, 4000, 3 }, { 0, 3000, 7 }, { 0, 0, 7 } };
	struct workload_set rows = {};

	rows.has[ROW] = true;
	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		struct script script = { cases[i].overhead, cases[i].slope };
		struct counter counter = { .ops = &ops, .state = &script };
		struct probe probe;

		probe_init(&probe, 0);
		probe.expected[ROW] = 4000;
		survey(&counter, &rows, 0, &probe, 1);
		assert_int_equal(probe.column.cells[ROW], cases[i].slope);
		assert_int_equal(script.laps - 1, cases[i].windows);
	}
}

TEST(a_steady_small_error_is_kept)
{
	assert_int_equal(cell_from(1005, 1005), 1005);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_one_time_cost_is_not_taken_for_the_count),
		cmocka_unit_test(only_an_exact_window_stands_alone),
		cmocka_unit_test(a_steady_small_error_is_kept),
		cmocka_unit_test(one_high_reading_in_three_is_never_taken_for_the_count),
		cmocka_unit_test(a_speculative_event_may_read_a_tenth_high_and_never_low),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
