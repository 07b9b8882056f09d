// SPDX-License-Identifier: GPL-2.0
/* Reading the two forms of "perf list". */
#include <string.h>

#include "sources/perf_list.h"
#include "util/file.h"
#include "support.h"

#define SAMPLES "tests/unit/perf-list/"

static GString *sample(const char *path)
{
	GString *text = file_read(path, MIB, NULL);

	assert_non_null(text);
	return text;
}

/* Frees @entries. */
static void assert_entries(json_t *entries, const char *expected_path)
{
	g_autoptr(json_t) expected = json_load_file(expected_path, 0, NULL);

	if (!json_equal(entries, expected))
		fail_msg("%s differs from %s", expected_path, json_dumps(entries, 0));
	json_decref(entries);
}

TEST(folded_lines_are_joined_and_only_what_bears_on_fp_is_kept)
{
	g_autoptr(GString) text = sample(SAMPLES "details.txt");

	assert_entries(perf_list_from_details(text), SAMPLES "details-kept.json");
}

TEST(a_list_that_is_cut_anywhere_has_the_events_before_the_cut)
{
	g_autoptr(GString) whole = sample(SAMPLES "details.txt");
	const gssize first_event = strstr(whole->str, "0xc7/") + strlen("0xc7/") - whole->str;

	for (gssize length = 0; length <= (gssize)whole->len; length++) {
		g_autoptr(GString) text = g_string_new_len(whole->str, length);
		g_autoptr(json_t) entries = perf_list_from_details(text);

		assert_int_equal(json_array_size(entries) > 0, length >= first_event);
	}
}

TEST(each_type_of_core_keeps_its_own_metric_of_one_name)
{
	g_autoptr(GString) text = sample(SAMPLES "hybrid.json");

	assert_entries(perf_list_from_json(text), SAMPLES "hybrid-kept.json");
	assert_null(perf_list_from_json(g_string_truncate(text, text->len / 2)));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(folded_lines_are_joined_and_only_what_bears_on_fp_is_kept),
		cmocka_unit_test(a_list_that_is_cut_anywhere_has_the_events_before_the_cut),
		cmocka_unit_test(each_type_of_core_keeps_its_own_metric_of_one_name),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
