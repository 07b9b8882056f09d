// SPDX-License-Identifier: GPL-2.0
/*
 * A QEMU TCG plugin that gives each CPU a PMU.
 *
 * Options: core=NAME from cores.c; upper-core=NAME for the upper half of the CPUs;
 * seed=N for an invented core; avx512=LEVEL for what programs are shown, from pmu.h.
 */
#include <stdio.h>
#include <string.h>

#include <qemu-plugin.h>

#include "avx512.h"
#include "invented.h"
#include "registers.h"
#include "tally.h"
#include "traps.h"

#if QEMU_PLUGIN_VERSION < 7
#error "This plugin needs version 7 of QEMU's plugin API (QEMU 11.1), or a later one."
#endif

QEMU_PLUGIN_EXPORT int qemu_plugin_version = QEMU_PLUGIN_VERSION;

static const char *option(int argc, char **argv, const char *key, const char *fallback)
{
	for (int i = 0; i < argc; i++)
		if (g_str_has_prefix(argv[i], key))
			return argv[i] + strlen(key);
	return fallback;
}

static void on_cpu_init(unsigned int cpu, void *data G_GNUC_UNUSED)
{
	if (cpu == 0)
		registers_find();
}

static void on_translation(struct qemu_plugin_tb *block, void *data G_GNUC_UNUSED)
{
	/* Callbacks run in this order, and a trap must see the tallies up to its instruction. */
	tally_instrument(block);
	traps_instrument(block);
	avx512_instrument(block);
}

QEMU_PLUGIN_EXPORT int qemu_plugin_install(qemu_plugin_id_t id, const qemu_info_t *info, int argc,
					   char **argv)
{
	const char *name = option(argc, argv, "core=", "");
	const struct core *lower = core_named(name);
	const struct core *upper = core_named(option(argc, argv, "upper-core=", name));
	unsigned int cpus = info->system.max_vcpus;
	struct pmu *pmus;

	if (!lower || !upper) {
		fputs("pmu plugin: unknown core\n", stderr);
		return -1;
	}
	invent(g_ascii_strtoull(option(argc, argv, "seed=", "0"), NULL, 10));

	pmus = g_new0(struct pmu, cpus);
	for (unsigned int cpu = 0; cpu < cpus; cpu++) {
		pmus[cpu].core = 2 * cpu < cpus ? lower : upper;
		pmus[cpu].global_control = BIT(pmus[cpu].core->counters) - 1;
		pmus[cpu].random_state = cpu;
		pmus[cpu].avx512 = g_ascii_strtoull(option(argc, argv, "avx512=", "0"), NULL, 10);
	}

	tally_init();
	avx512_init(pmus);
	traps_init(id, pmus, cpus);
	qemu_plugin_register_vcpu_init_cb(id, on_cpu_init, NULL);
	qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation, NULL);
	return 0;
}
