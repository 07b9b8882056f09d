// SPDX-License-Identifier: GPL-2.0
#include <cpuid.h>
#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <unistd.h>

#include "check.h"
#include "cpu.h"

bool cpu_is_amd(void)
{
	return __builtin_cpu_is("amd");
}

int cpu_count(void)
{
	return sysconf(_SC_NPROCESSORS_CONF);
}

unsigned int counter_count(void)
{
	unsigned int eax, ebx, ecx, edx;

	if (cpu_is_amd())
		return 6;

	__cpuid(0xa, eax, ebx, ecx, edx);
	return (eax >> 8) & 0xff;
}

void pin_to(int cpu)
{
	cpu_set_t set;

	CPU_ZERO(&set);
	CPU_SET(cpu, &set);
	check(!sched_setaffinity(0, sizeof(set), &set));
}

static int msr_device(int cpu)
{
	static int devices[CPU_SETSIZE];
	char path[32];

	if (!devices[cpu]) {
		snprintf(path, sizeof(path), "/dev/cpu/%d/msr", cpu);
		devices[cpu] = open(path, O_RDWR | O_CLOEXEC);
		check(devices[cpu] > 0);
	}
	return devices[cpu];
}

static off_t selector_msr(unsigned int counter)
{
	return cpu_is_amd() ? 0xc0010200 + 2 * counter : 0x186 + counter;
}

uint64_t read_selector(int cpu, unsigned int counter)
{
	uint64_t value;

	check_equal(pread(msr_device(cpu), &value, sizeof(value), selector_msr(counter)), 8);
	return value;
}

void write_selector(int cpu, unsigned int counter, uint64_t value)
{
	check_equal(pwrite(msr_device(cpu), &value, sizeof(value), selector_msr(counter)), 8);
}

/* Intel takes the low 32 bits and extends their sign. */
void write_counter(int cpu, unsigned int counter, uint64_t value)
{
	off_t msr = cpu_is_amd() ? selector_msr(counter) + 1 : 0xc1 + counter;

	check_equal(pwrite(msr_device(cpu), &value, sizeof(value), msr), 8);
}

unsigned int counters_not_perfs(int cpu)
{
	unsigned int mask = 0;

	for (unsigned int counter = 0; counter < counter_count(); counter++) {
		uint64_t selector = read_selector(cpu, counter);

		if ((selector & SELECTOR_EN) && !(selector & SELECTOR_INT))
			mask |= 1U << counter;
		/* Merge does its harm even when it is not enabled. */
		if ((selector | SELECTOR_EN) == SELECTOR_MERGE)
			mask |= 1U << counter;
	}
	return mask;
}
