// SPDX-License-Identifier: GPL-2.0
/* Reads the event selectors through /dev/cpu/N/msr, to find other tools' counters. */
#include <fcntl.h>
#include <inttypes.h>
#include <unistd.h>

#include "counter/msr/foreign.h"

#define AMD_LEGACY_SELECTOR 0xc0010000
#define AMD_CORE_SELECTOR 0xc0010200
#define AMD_LEGACY_COUNTERS 4
#define AMD_MERGE UINT64_C(0xf004000ff)
#define CONFIRMATIONS 3
#define INTEL_SELECTOR 0x186
#define INTEL_SELECTORS 8
#define INTEL_PEBS_ENABLE 0x3f1
#define SELECTOR_MODES (BIT(16) | BIT(17))
#define SELECTOR_INTERRUPT BIT(20)
#define SELECTOR_ENABLE BIT(22)

static uint64_t read_msr(int fd, off_t number)
{
	uint64_t value;

	return pread(fd, &value, sizeof(value), number) == sizeof(value) ? value : 0;
}

static uint32_t selector_msr(const struct cpu_context *context, unsigned int counter)
{
	if (context->identity.vendor == VENDOR_INTEL)
		return INTEL_SELECTOR + counter;
	return context->counters > AMD_LEGACY_COUNTERS ? AMD_CORE_SELECTOR + 2 * counter :
							 AMD_LEGACY_SELECTOR + counter;
}

/* perf asks for an interrupt, except on PEBS counters and on the Merge above one of its own. */
static bool is_foreign(int fd, const struct cpu_context *context, unsigned int counter,
		       uint64_t *selector)
{
	*selector = read_msr(fd, selector_msr(context, counter));
	if (!(*selector & SELECTOR_ENABLE) || *selector & SELECTOR_INTERRUPT)
		return false;
	if (context->identity.vendor == VENDOR_INTEL)
		return *selector & SELECTOR_MODES &&
		       !(read_msr(fd, INTEL_PEBS_ENABLE) >> counter & 1);
	if (*selector == AMD_MERGE)
		return counter % 2 == 0 ||
		       !(read_msr(fd, selector_msr(context, counter - 1)) & SELECTOR_INTERRUPT);
	return *selector & SELECTOR_MODES;
}

void foreign_find(const struct cpu_context *context, struct foreign *foreign)
{
	g_autofree char *path = g_strdup_printf("/dev/cpu/%d/msr", context->cpu);
	const int fd = open(path, O_RDONLY | O_CLOEXEC);

	foreign->count = 0;
	if (fd < 0)
		return;
	for (unsigned int i = 0; i < MIN(context->counters, INTEL_SELECTORS); i++) {
		unsigned int seen = 0;
		uint64_t selector;

		/* perf may move its events between the reads of two registers. */
		while (seen < CONFIRMATIONS && is_foreign(fd, context, i, &selector))
			seen++;
		if (seen == CONFIRMATIONS) {
			foreign->selectors[foreign->count].msr = selector_msr(context, i);
			foreign->selectors[foreign->count++].value = selector;
		}
	}
	close(fd);
}

void foreign_explain(int cpu, const struct foreign *foreign, struct obstacle *obstacle)
{
	g_autoptr(GString) registers = g_string_new(NULL);
	g_autoptr(GString) advice = g_string_new("stop that tool");

	if (foreign->count)
		g_string_append(
			advice,
			"; if none is running, one that was killed left this behind, and as root this clears it: modprobe msr");
	for (unsigned int i = 0; i < foreign->count; i++) {
		append_part(registers, ", ", "MSR 0x%" PRIx32 " is 0x%" PRIx64,
			    foreign->selectors[i].msr, foreign->selectors[i].value);
		g_string_append_printf(advice, "; wrmsr -p %d 0x%" PRIx32 " 0", cpu,
				       foreign->selectors[i].msr);
	}
	obstacle_set(
		obstacle, OBSTACLE_OTHER_TOOL, advice->str,
		"another tool has programmed the counters directly%s%s%s, so they were left alone",
		registers->len ? " (" : "", registers->str, registers->len ? ")" : "");
}
