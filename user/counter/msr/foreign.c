// SPDX-License-Identifier: GPL-2.0
/* Reads the event selectors through /dev/cpu/N/msr, to find other tools' counters. */
#include <fcntl.h>
#include <unistd.h>

#include "counter/msr/foreign.h"

#define AMD_LEGACY_SELECTOR 0xc0010000
#define AMD_CORE_SELECTOR 0xc0010200
#define AMD_LEGACY_COUNTERS 4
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

bool foreign_counter_seen(const struct cpu_context *context)
{
	g_autofree char *path = g_strdup_printf("/dev/cpu/%d/msr", context->cpu);
	const bool intel = context->identity.vendor == VENDOR_INTEL;
	const int fd = open(path, O_RDONLY | O_CLOEXEC);
	uint64_t precise;
	bool seen = false;

	if (fd < 0)
		return false;
	precise = intel ? read_msr(fd, INTEL_PEBS_ENABLE) : 0;
	for (off_t i = 0; i < MIN(context->counters, INTEL_SELECTORS); i++) {
		const uint64_t selector = read_msr(fd, intel ? INTEL_SELECTOR + i :
						       context->counters > AMD_LEGACY_COUNTERS ?
							       AMD_CORE_SELECTOR + 2 * i :
							       AMD_LEGACY_SELECTOR + i);

		/*
		 * perf asks for an interrupt, except on PEBS counters and on Merge, which has no
		 * mode.
		 */
		seen |= selector & SELECTOR_ENABLE && selector & SELECTOR_MODES &&
			!(selector & SELECTOR_INTERRUPT) && !(precise >> i & 1);
	}
	close(fd);
	return seen;
}
