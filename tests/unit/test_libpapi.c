// SPDX-License-Identifier: GPL-2.0
/* The PAPI reader against the real libpapi, made to load each x86 block in turn. */
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "counter/papi_process.h"
#include "cpu/libpfm.h"
#include "live/installed.h"
#include "mapping/papi.h"
#include "support.h"

struct loaded {
	const struct pmu *pmu;
	struct papi_facts facts;
};

static GString *tables[2];
static GArray *loaded[ARRAY_SIZE(tables)];

static void load_everywhere(size_t which)
{
	struct cpuset cpus;

	cpuset_allowed(&cpus);
	loaded[which] = g_array_new(false, false, sizeof(struct loaded));
	for (const struct pmu *pmu = pmu_next(NULL); pmu; pmu = pmu_next(pmu)) {
		struct papi_process papi;

		setenv("LIBPFM_FORCE_PMU", pmu->name, true);
		papi_process_start(&papi, NULL, tables[which], NULL, 0, &cpus);
		if (papi.shared->facts.counts && !pmu->unknown_to_libpfm4)
			g_array_append_val(loaded[which],
					   ((struct loaded){ pmu, papi.shared->facts }));
		papi_process_stop(&papi);
	}
	unsetenv("LIBPFM_FORCE_PMU");
}

/* A child of a process that has used libpfm4 could not force a PMU, so another does the mending. */
static GString *mend_apart(const GString *table)
{
	const int fd = memfd_create("mended", 0);
	g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", fd);

	if (!fork()) {
		const struct audited audited = audit_text("table.csv", table->str, NULL);
		const GString *mended = mapping_render(audited.mappings->pdata[0]);

		_exit(write(fd, mended->str, mended->len) < 0);
	}
	wait(NULL);
	return file_read(path, MAX_MAPPING_BYTES, NULL);
}

static int load_tables(__maybe_unused void **state)
{
	g_autoptr(GPtrArray) installed = installed_tables();

	tables[0] = file_read(installed->pdata[0], MAX_MAPPING_BYTES, NULL);
	tables[1] = tables[0] ? mend_apart(tables[0]) : NULL;
	for (size_t i = 0; i < ARRAY_SIZE(tables) && tables[i]; i++)
		load_everywhere(i);
	return !tables[0];
}

static unsigned int compare_presets(const GString *table, const struct loaded *real)
{
	struct audited audited = audit_text("table.csv", table->str, real->pmu->name);
	struct mapping *mapping = audited.mappings->pdata[0];
	const struct metric *ours;
	unsigned int defined = 0;

	for_each_item(ours, mapping->metrics) {
		const struct papi_preset *preset =
			&real->facts.presets[preset_find(ours->name) - presets];
		struct metric theirs = *ours;

		if (metric_has_formula(ours) != !!preset->code)
			fail_msg("%s %s: only one of us defines it", real->pmu->name, ours->name);
		if (!preset->code)
			continue;
		papi_define(mapping, &theirs, &(struct target){ real->pmu, real->pmu->name },
			    preset->line, strlen(preset->line));
		assert_int_equal(ours->term_count, theirs.term_count);
		for (unsigned int i = 0; i < ours->term_count; i++) {
			assert_true(event_equal(ours->terms[i].event, theirs.terms[i].event));
			assert_true(
				ratio_equal(ours->parts[0].weights[i], theirs.parts[0].weights[i]));
		}
		defined++;
	}
	audited_clear(&audited);
	return defined;
}

static void compare_table(size_t which)
{
	unsigned int defined = 0;

	if (!loaded[which] || !loaded[which]->len)
		skip();
	libpfm_allow_absent_pmus();
	for (guint i = 0; i < loaded[which]->len; i++) {
		const struct loaded *real = &g_array_index(loaded[which], struct loaded, i);

		if (libpfm_pmu_id(real->pmu->name) >= 0)
			defined += compare_presets(tables[which], real);
	}
	print_message("# %u definitions on %u PMUs agree\n", defined, loaded[which]->len);
	assert_true(defined > 100);
}

/* Both skip where perf_event_paranoid keeps PAPI from starting. */
TEST(the_installed_table_reads_as_libpapi_reads_it)
{
	compare_table(0);
}

TEST(the_mended_table_reads_as_libpapi_reads_it)
{
	compare_table(1);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_installed_table_reads_as_libpapi_reads_it),
		cmocka_unit_test(the_mended_table_reads_as_libpapi_reads_it),
	};

	return cmocka_run_group_tests(tests, load_tables, NULL);
}
