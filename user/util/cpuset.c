// SPDX-License-Identifier: GPL-2.0
/* Sets of CPUs: parsing, printing and affinity. */
#include <errno.h>
#include <sched.h>
#include <stdlib.h>

#include "util/cpuset.h"

void cpuset_add(struct cpuset *set, int cpu)
{
	set->words[cpu / 64] |= UINT64_C(1) << cpu % 64;
}

bool cpuset_has(const struct cpuset *set, int cpu)
{
	return set->words[cpu / 64] >> cpu % 64 & 1;
}

void cpuset_join(struct cpuset *set, const struct cpuset *other)
{
	for (size_t i = 0; i < ARRAY_SIZE(set->words); i++)
		set->words[i] |= other->words[i];
}

void cpuset_remove(struct cpuset *set, const struct cpuset *other)
{
	for (size_t i = 0; i < ARRAY_SIZE(set->words); i++)
		set->words[i] &= ~other->words[i];
}

void cpuset_keep(struct cpuset *set, const struct cpuset *other)
{
	for (size_t i = 0; i < ARRAY_SIZE(set->words); i++)
		set->words[i] &= other->words[i];
}

unsigned int cpuset_count(const struct cpuset *set)
{
	return CPU_COUNT_S(sizeof(*set), (const cpu_set_t *)set);
}

int cpuset_next(const struct cpuset *set, int from)
{
	for (; from < MAX_CPUS; from = (from | 63) + 1) {
		const uint64_t rest = set->words[from / 64] >> from % 64;

		if (rest)
			return from + __builtin_ctzll(rest);
	}
	return -1;
}

static bool take_number(const char **text, unsigned long *number)
{
	char *end;

	if (!g_ascii_isdigit(**text))
		return false;
	*number = strtoul(*text, &end, 10);
	*text = end;
	return *number < MAX_CPUS;
}

static bool take_mark(const char **text, char mark)
{
	if (**text != mark)
		return false;
	++*text;
	return true;
}

bool cpuset_parse(struct cpuset *set, const char *list)
{
	*set = (struct cpuset){};
	do {
		unsigned long first, last, stride = 1;

		if (!take_number(&list, &first))
			return false;
		last = first;
		if (take_mark(&list, '-') &&
		    (!take_number(&list, &last) ||
		     (take_mark(&list, ':') && !take_number(&list, &stride))))
			return false;
		if (last < first || !stride)
			return false;
		for (unsigned long cpu = first; cpu <= last; cpu += stride)
			cpuset_add(set, (int)cpu);
	} while (take_mark(&list, ','));
	return !*list;
}

char *cpuset_format(const struct cpuset *set)
{
	GString *list = g_string_new(NULL);

	for_each_cpu(cpu, set) {
		const int first = cpu;

		while (cpu + 1 < MAX_CPUS && cpuset_has(set, cpu + 1))
			cpu++;
		append_part(list, ",", "%d", first);
		if (cpu > first)
			g_string_append_printf(list, "-%d", cpu);
	}
	return g_string_free(list, false);
}

bool cpuset_load(struct cpuset *set, const char *path)
{
	g_autofree char *list = NULL;

	return g_file_get_contents(path, &list, NULL, NULL) && cpuset_parse(set, g_strstrip(list));
}

void cpuset_allowed(struct cpuset *set)
{
	*set = (struct cpuset){};
	sched_getaffinity(0, sizeof(*set), (cpu_set_t *)set);
}

static int confine_thread(pid_t thread, const struct cpuset *set)
{
	return sched_setaffinity(thread, sizeof(*set), (const cpu_set_t *)set) ? -errno : 0;
}

int cpuset_confine(const struct cpuset *set)
{
	return confine_thread(0, set);
}

/* The kernel cuts any affinity down to the cpuset. */
void cpuset_reachable(struct cpuset *set)
{
	struct cpuset inherited;

	cpuset_allowed(&inherited);
	memset(set, 0xff, sizeof(*set));
	cpuset_confine(set);
	cpuset_allowed(set);
	cpuset_confine(&inherited);
}

int cpuset_pin_thread(pid_t thread, int cpu)
{
	struct cpuset only = {};

	cpuset_add(&only, cpu);
	return confine_thread(thread, &only);
}

int cpuset_pin(int cpu)
{
	return cpuset_pin_thread(0, cpu);
}
