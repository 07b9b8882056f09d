// SPDX-License-Identifier: GPL-2.0
/*
 * The PAPI reader against the real libpapi, made to load each x86 block in turn. It runs in the
 * test machine, since PAPI does not start at Debian's default perf_event_paranoid.
 */
#include <stdlib.h>
#include <string.h>

#include "counter/papi/process.h"
#include "cpu/libpfm.h"
#include "formats/papi/papi.h"
#include "support.h"

struct loaded {
	char *name;
	struct papi_facts facts;
};

static GString *tables[2];
static GArray *loaded[ARRAY_SIZE(tables)];

/* libpfm4 can be forced to any x86 PMU; on the table's other names PAPI does not start. */
static void load_everywhere(size_t which)
{
	struct mapping *mapping = mapping_parse("table.csv", g_string_new(tables[which]->str),
						false, NULL);
	g_autoptr(GList)
		names = g_hash_table_get_keys(((struct papi_table *)mapping->parsed)->by_cpu);
	struct cpuset cpus;

	cpuset_allowed(&cpus);
	loaded[which] = g_array_new(false, false, sizeof(struct loaded));
	for (const GList *name = names; name; name = name->next) {
		const struct pmu *known = pmu_by_libpfm4_name(name->data);
		struct papi_process papi;

		/* Under a former name libpfm4 has the PMU and encodes nothing for it. */
		if (strchr(name->data, ' ') || (known && !same_name(known->name, name->data)))
			continue;
		setenv("LIBPFM_FORCE_PMU", name->data, true);
		papi_process_start(&papi, NULL, tables[which], &cpus);
		papi_process_await(&papi);
		if (papi.facts->counts)
			g_array_append_val(loaded[which],
					   ((struct loaded){ g_strdup(name->data), *papi.facts }));
		papi_process_stop(&papi);
	}
	unsetenv("LIBPFM_FORCE_PMU");
	mapping_free(mapping);
}

static GString *mend(const GString *table)
{
	struct audited *audited = audit_text("table.csv", table->str, NULL, NULL);
	GString *mended = g_string_new(audited_text(audited));

	audited_free(audited);
	return mended;
}

static int load_tables(__maybe_unused void **state)
{
	g_autoptr(GPtrArray) installed = sources_find();

	tables[0] = file_read(installed->pdata[0], MAX_MAPPING_BYTES, NULL);
	tables[1] = tables[0] ? mend(tables[0]) : NULL;
	for (size_t i = 0; i < ARRAY_SIZE(tables) && tables[i]; i++)
		load_everywhere(i);
	return !tables[0];
}

static struct mapping *read_for(const char *cpu, const struct pmu *pmu, const char *text)
{
	struct mapping *mapping = mapping_parse("table.csv", g_string_new(text), false, NULL);

	assert_true(mapping_interpret(mapping, &(struct scope){ { { pmu, cpu } }, 1, .live = true },
				      NULL, NULL));
	return mapping;
}

static unsigned int compare_presets(const GString *table, const struct loaded *real)
{
	const struct pmu unknown = pmu_unknown(real->name, VENDOR_OTHER);
	const struct pmu *pmu = pmu_by_libpfm4_name(real->name) ?: &unknown;
	struct mapping *mapping = read_for(real->name, pmu, table->str);
	const struct metric *ours;
	unsigned int defined = 0;

	for_each_item(ours, mapping->metrics) {
		const struct papi_preset *preset =
			&real->facts.presets[preset_find(ours->name) - presets];
		g_autofree char *line = g_strdup_printf("CPU,%s\n%s\n", real->name, preset->line);
		struct mapping *theirs;

		if ((metric_has_formula(ours) || ours->state == METRIC_UNJUDGEABLE) !=
		    !!preset->code)
			fail_msg("%s %s: only one of us defines it: %s", real->name, ours->name,
				 ours->problem);
		if (!preset->code)
			continue;
		theirs = read_for(real->name, pmu, line);
		if (!metric_same_definition(ours, theirs->metrics->pdata[ours->id]))
			fail_msg("libpapi has %s", line);
		mapping_free(theirs);
		defined++;
	}
	mapping_free(mapping);
	return defined;
}

static void compare_table(size_t which)
{
	unsigned int defined = 0;

	libpfm_allow_absent_pmus(true);
	for (guint i = 0; i < loaded[which]->len; i++) {
		const struct loaded *real = &g_array_index(loaded[which], struct loaded, i);

		if (libpfm_pmu_id(real->name) >= 0)
			defined += compare_presets(tables[which], real);
	}
	print_message("# %u definitions on %u PMUs agree\n", defined, loaded[which]->len);
	assert_true(defined > 100);
}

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
