// SPDX-License-Identifier: GPL-2.0
/* Lists, numbers and other small texts. */
#include "profiler/profiler.h"
#include <math.h>

#include "fleet/hostlist.h"
#include "support.h"
#include "util/terminal.h"

TEST(cpu_lists_are_tasksets)
{
	static const char *const good[][2] = {
		{ "3", "3" },
		{ "2,0-1,7", "0-2,7" },
		{ "0-9:3", "0,3,6,9" },
		{ "63-64,8191", "63-64,8191" },
	};
	static const char *const bad[] = { "", "1,", "-1", "3-1", "0-4:0", "8192", "1 2", "0x1" };
	struct cpuset set;

	for (size_t i = 0; i < ARRAY_SIZE(good); i++) {
		g_autofree char *text = NULL;

		assert_true(cpuset_parse(&set, good[i][0]));
		text = cpuset_format(&set);
		assert_string_equal(text, good[i][1]);
	}
	for (size_t i = 0; i < ARRAY_SIZE(bad); i++)
		assert_false(cpuset_parse(&set, bad[i]));
}

TEST(hosts_fold_into_ranges)
{
	static const char *const cases[][2] = {
		{ "n10 n9 n8 n12", "n[8-10,12]" },
		{ "n099 n100 n098 login", "login,n[098-100]" },
		{ "n09 n9 n n10", "n,n[9,09-10]" },
		{ "r1n2.x4.org r1n1.x4.org r2n1.x4.org", "r1n[1-2].x4.org,r2n1.x4.org" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		g_auto(GStrv) names = g_strsplit(cases[i][0], " ", -1);
		const GPtrArray array = { (void **)names, g_strv_length(names) };
		g_autofree char *text = hostlist_format(&array);

		assert_string_equal(text, cases[i][1]);
	}
}

TEST(numbers_are_exact_or_invalid)
{
	const char *text = "1.E-06*2.50e1", *huge = "1e30";

	assert_true(ratio_equal(ratio_parse(&text), ratio_of(1, 1000000)));
	text++;
	assert_true(ratio_equal(ratio_parse(&text), whole(25)));
	assert_false(ratio_valid(ratio_parse(&huge)));
	assert_false(ratio_valid(ratio_mul(whole(0), ratio_div(whole(1), whole(0)))));
	assert_false(ratio_valid(ratio_add(whole(INT64_MAX), whole(1))));
}

TEST(control_characters_are_spelled_out)
{
	g_autofree char *text = printable("a\033[2J\n\xc2\x9b\xff \xc3\xa9\xe2\x80\xae");

	assert_string_equal(text, "a\\x1b[2J\\x0a\\xc2\\x9b\\xff \xc3\xa9\\xe2\\x80\\xae");
}

TEST(numbers_are_read_as_tools_print_them)
{
	static const struct {
		const char *text;
		double value, tolerance;
	} cases[] = {
		{ "2,010,000", 2010000, 0.5 }, { "2.010.000", 2010000, 0.5 },
		{ "1,234", 1234, 0.5 },	       { "1.234,5", 1234.5, 0.05 },
		{ "1,234.50", 1234.5, 0.005 }, { "0,234", 0.234, 0.0005 },
		{ "2\u202f010", 2010, 0.5 },   { "1.25e+06", 1250000, 5000 },
	};
	struct reading reading;

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		assert_true(number_read(cases[i].text, &reading));
		assert_true(fabs(reading.value / cases[i].value - 1) < 1e-12);
		assert_true(fabs(reading.tolerance / cases[i].tolerance - 1) < 1e-12);
	}
	assert_false(number_read("-", &reading));
	assert_false(number_read("nan", &reading));
	assert_false(number_read("1e999", &reading));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(cpu_lists_are_tasksets),
		cmocka_unit_test(hosts_fold_into_ranges),
		cmocka_unit_test(numbers_are_exact_or_invalid),
		cmocka_unit_test(control_characters_are_spelled_out),
		cmocka_unit_test(numbers_are_read_as_tools_print_them),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
