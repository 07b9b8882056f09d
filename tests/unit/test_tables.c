// SPDX-License-Identifier: GPL-2.0
/* The documented tables against libpfm4, and against counts published from silicon. */
#include "cpu/libpfm.h"
#include "cpu/names.h"
#include "support.h"

struct walk {
	const struct pmu *pmu;
	enum dialect dialect;
	unsigned int compared;
};

static void check_spelling(struct event event, __maybe_unused bool simple, void *data)
{
	struct walk *walk = data;
	g_autofree char *name = names_spell(walk->pmu, walk->dialect, event);
	struct event back;
	uint64_t selector;

	assert_non_null(name);
	assert_int_equal(names_lookup(walk->pmu, walk->dialect, name, &back), LOOKUP_FOUND);
	assert_true(event_equal(back, event));
	if (walk->dialect != DIALECT_LIBPFM4 || libpfm_pmu_id(walk->pmu->name) < 0)
		return;
	if (libpfm_encode(walk->pmu->name, name, &selector)) {
		/* Ice Lake's unions came after libpfm4 4.13. */
		if (!name_listed("icl icx", walk->pmu->name) ||
		    __builtin_popcount(event.umask) == 1)
			fail_msg("libpfm4 refuses %s::%s", walk->pmu->name, name);
		return;
	}
	if ((selector & 0xffff) != event_config(event))
		fail_msg("libpfm4 encodes %s::%s as %jx", walk->pmu->name, name,
			 (uintmax_t)selector);
	walk->compared++;
}

TEST(every_name_reads_back_and_agrees_with_libpfm4)
{
	struct walk walk = {};

	libpfm_allow_absent_pmus(true);
	for (walk.pmu = pmu_next(NULL); walk.pmu; walk.pmu = pmu_next(walk.pmu))
		for (walk.dialect = 0; walk.dialect < DIALECT_COUNT; walk.dialect++)
			for (const struct event_table *const *table = walk.pmu->events; *table;
			     table++)
				if ((*table)->names[walk.dialect])
					names_enumerate(*table, walk.dialect, check_spelling,
							&walk);
	assert_true(walk.compared > 1000);
}

static int32_t documented_cell(const char *pmu, struct event event, const char *workload)
{
	int32_t documented[WORKLOAD_COUNT];

	documented_cells(pmu_by_name(pmu), event, CERTAINTY_READ, documented);
	return documented[workload_find(workload)];
}

/* Measured by others; docs/reference.md credits each. */
TEST(cells_agree_with_counts_published_from_silicon)
{
	static const struct {
		const char *pmu;
		struct event event;
		const char *workloads[2];
		double instructions; /* of each workload */
		double count;
		bool multiplexed; /* so it is an estimate */
	} runs[] = {
		{ "zen1", { 0x03, 0xff }, { "sp-add-256" }, 1e8, 8e8 },
		{ "zen2", { 0x03, 0xff }, { "sp-add-256" }, 1e8, 8e8 },
		{ "zen2", { 0x03, 0x01 }, { "dp-add-256" }, 1, 4 },
		{ "zen2", { 0x03, 0x01 }, { "sp-add-256" }, 1, 8 },
		{ "zen2", { 0x03, 0x08 }, { "dp-fma-256" }, 1, 8 },
		{ "zen2", { 0x03, 0x08 }, { "sp-fma-256" }, 1, 16 },
		{ "zen2", { 0x03, 0x02 }, { "dp-mul-128" }, 1, 2 },
		{ "zen2", { 0x03, 0x02 }, { "sp-mul-128" }, 1, 4 },
		{ "zen4", { 0x03, 0x08 }, { "dp-fma-512" }, 6.4e11, 1.024e13 },
		{ "zen4", { 0x03, 0x08 }, { "sp-fma-512" }, 6.4e11, 2.048e13 },
		{ "skl", { 0xc7, 0x10 }, { "dp-fma-256", "dp-add-256" }, 1e9, 2998943659, true },
		{ "skl", { 0xc7, 0x01 }, { "dp-add-scalar" }, 1e9, 1000352249, true },
		{ "spr", { 0xc7, 0x40 }, { "dp-fma-512" }, 2, 4 },
	};

	for (size_t i = 0; i < ARRAY_SIZE(runs); i++) {
		double count = 0;

		for (size_t w = 0; w < 2 && runs[i].workloads[w]; w++)
			count += runs[i].instructions / CELL_SCALE *
				 documented_cell(runs[i].pmu, runs[i].event, runs[i].workloads[w]);
		if (ABS(count / runs[i].count - 1) > (runs[i].multiplexed ? 1e-3 : 1e-12))
			fail_msg("%s, %s: %g, not %g", runs[i].pmu, runs[i].workloads[0], count,
				 runs[i].count);
	}
}

TEST(cells_are_the_vendors_figures)
{
	static const struct {
		const char *pmu;
		struct event event;
		const char *workload;
		int count;
	} cells[] = {
		{ "zen1", { 0x03, 0xf0 }, "sp-add-256", 0 },
		{ "zen2", { 0x03, 0x0f }, "dp-fma-256", 8 },
		{ "zen2", { 0x03, 0x0f }, "sp-mul-128", 4 },
		{ "zen5", { 0x03, 0xaf }, "dp-add-512", 8 },
		{ "zen5", { 0x03, 0xaf }, "dp-add-scalar", 0 },
		{ "zen5", { 0x03, 0xff }, "dp-add-128", 0 },
		{ "zen6", { 0x03, 0xef }, "hp-add-512", 32 },
		{ "k10", { 0x03, 0x47 }, "sp-add-128", 4 },
		{ "k10", { 0x03, 0x07 }, "sp-add-128", 1 },
		{ "spr", { 0xcf, 0x10 }, "hp-mul-512", 1 },
		{ "skx", { 0xc7, 0x18 }, "dp-sqrt-256", 1 },
		{ "srf", { 0xc8, 0x01 }, "dp-fma-256", 8 },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cells); i++)
		assert_int_equal(documented_cell(cells[i].pmu, cells[i].event, cells[i].workload),
				 cells[i].count * CELL_SCALE);
}

TEST(no_count_is_claimed_where_documents_are_silent)
{
	int32_t cells[WORKLOAD_COUNT];

	documented_cells(pmu_by_name("zen3"), (struct event){ 0x03, 0x0f }, CERTAINTY_GUESSED,
			 cells);
	assert_int_equal(cells[workload_find("dp-min-256")], CELL_MISSING);
	assert_int_equal(cells[workload_find("dp-add-512")], CELL_MISSING);
	documented_cells(pmu_by_name("hygon"), (struct event){ 0x03, 0x0f }, CERTAINTY_READ, cells);
	assert_int_equal(cells[workload_find("sp-add-128")], CELL_MISSING);
}

TEST(a_cpu_gets_its_own_table)
{
	static const struct {
		const char *cpu;
		enum core_type core_type;
		const char *pmu;
	} cpus[] = {
		{ "AuthenticAMD-16-9", 0, "amd64_fam10h_istanbul" },
		{ "AuthenticAMD-23-1", 0, "amd64_fam17h_zen1" },
		{ "authenticamd-23-31", 0, "amd64_fam17h_zen2" },
		{ "AuthenticAMD-25-A0", 0, "amd64_fam19h_zen4" },
		{ "AuthenticAMD-26-50", 0, "amd64_fam1ah_zen6" },
		{ "HygonGenuine-24-0", 0, "hygon" },
		{ "GenuineIntel-6-55-4", 0, "skx" },
		{ "GenuineIntel-6-55-7", 0, "clx" },
		{ "GenuineIntel-6-97", 0, "adl_glc" },
		{ "GenuineIntel-6-97", CORE_TYPE_GRACEMONT, "adl_grt" },
		{ "GenuineIntel-6-C5", CORE_TYPE_CRESTMONT, "crestmont" },
		{ "GenuineIntel-6-C5", CORE_TYPE_SKYMONT, "skymont" },
		{ "GenuineIntel-6-AF", 0, "crestmont" },
		{ "GenuineIntel-6-FA", 0, "none" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cpus); i++) {
		struct identity identity;
		const struct pmu *pmu;

		assert_true(identity_parse(&identity, cpus[i].cpu));
		identity.core_type = cpus[i].core_type;
		pmu = pmu_by_identity(&identity, NULL);
		assert_string_equal(pmu ? pmu->name : "none", cpus[i].pmu);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_name_reads_back_and_agrees_with_libpfm4),
		cmocka_unit_test(cells_agree_with_counts_published_from_silicon),
		cmocka_unit_test(cells_are_the_vendors_figures),
		cmocka_unit_test(no_count_is_claimed_where_documents_are_silent),
		cmocka_unit_test(a_cpu_gets_its_own_table),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
