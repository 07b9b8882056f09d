// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include <qemu-plugin.h>

#include "control.h"
#include "faults.h"
#include "request.h"

static const char *owner_of(const struct pmu *pmu, unsigned int n)
{
	uint64_t selector = pmu->counters[n].selector;

	if (pmu_holds_merge(pmu, n))
		return "merge";
	if (!(selector & SELECTOR_EN))
		return "off";
	if (selector & SELECTOR_INT)
		return "perf";
	return selector == FOREIGN_SELECTOR && pmu->faults.foreign ? "foreign" : "module";
}

static void describe(const struct pmu *pmu, unsigned int cpu, GString *reply)
{
	for (unsigned int n = 0; n < pmu->core->counters; n++)
		g_string_append_printf(reply, "cpu%u counter%u 0x%010" PRIx64 " %s\n", cpu, n,
				       pmu->counters[n].selector, owner_of(pmu, n));
	if (pmu->faults.foreign)
		g_string_append_printf(reply, "cpu%u foreign %s\n", cpu,
				       pmu->faults.foreign_overwritten ? "overwritten" : "intact");
	if (pmu->faults.msr_fault_countdown)
		g_string_append_printf(reply, "cpu%u msr-fault pending\n", cpu);
}

static enum request_status answer(struct pmu *pmus, unsigned int cpus, char **words, GString *reply)
{
	const char *bad = words[0] ? words[0] : "";

	if (!g_strcmp0(words[0], "pmu-state")) {
		for (unsigned int cpu = 0; cpu < cpus; cpu++)
			describe(&pmus[cpu], cpu, reply);
		return REQUEST_DONE;
	}
	if (!g_strcmp0(words[0], "fault"))
		bad = faults_replace(pmus, cpus, words + 1);
	if (!bad)
		return REQUEST_DONE;
	g_string_printf(reply, "this machine has no fault '%s'\n", bad);
	return REQUEST_REFUSED;
}

void control_serve(struct pmu *pmus, unsigned int cpus, uint64_t address)
{
	GByteArray *memory = g_byte_array_new();

	if (qemu_plugin_read_memory_vaddr(address, memory, sizeof(struct request))) {
		struct request *request = (struct request *)memory->data;
		GString *reply = g_string_new(NULL);
		char **words;

		request->text[sizeof(request->text) - 1] = '\0';
		words = g_strsplit(request->text, " ", -1);
		request->status = (char)answer(pmus, cpus, words, reply);
		g_strlcpy(request->text, reply->str, sizeof(request->text));
		qemu_plugin_write_memory_vaddr(address, memory);
		g_strfreev(words);
		g_string_free(reply, true);
	}
	g_byte_array_unref(memory);
}
