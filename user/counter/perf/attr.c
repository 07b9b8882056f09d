// SPDX-License-Identifier: GPL-2.0
/* Finds the PMU of a type of core, and opens events on it. */
#include <errno.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "counter/perf/attr.h"

#define DEVICES "/sys/bus/event_source/devices/"

const char *perf_device(const struct cpu_context *context)
{
	static const char *const names[] = { "cpu_atom", "cpu_lowpower" };

	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		g_autofree char *path = g_strconcat(DEVICES, names[i], "/cpus", NULL);
		struct cpuset cpus;

		if (cpuset_load(&cpus, path) && cpuset_has(&cpus, context->cpu))
			return names[i];
	}
	return "cpu_core";
}

static uint32_t pmu_type(const struct cpu_context *context)
{
	g_autofree char *path = context->identity.hybrid ?
					g_strconcat(DEVICES, perf_device(context), "/type", NULL) :
					NULL;
	g_autofree char *type = NULL;

	return path && g_file_get_contents(path, &type, NULL, NULL) ? strtoul(type, NULL, 10) :
								      PERF_TYPE_RAW;
}

struct perf_event_attr perf_attr_of(const struct cpu_context *context, uint64_t config)
{
	return (struct perf_event_attr){
		.size = sizeof(struct perf_event_attr),
		.type = pmu_type(context),
		.config = config,
		.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
		.exclude_kernel = true,
		.exclude_hv = true,
		.exclude_guest = true,
	};
}

int perf_attr_open(struct perf_event_attr *attr, pid_t pid, int cpu, int leader)
{
	return (int)syscall(SYS_perf_event_open, attr, pid, cpu, leader, PERF_FLAG_FD_CLOEXEC);
}

int perf_explain(struct obstacle *obstacle, int error)
{
	if (error == EACCES || error == EPERM) {
		obstacle_set(obstacle, OBSTACLE_COUNTING,
			     "run as root, or set kernel.perf_event_paranoid=2",
			     "perf_event_paranoid forbids counting");
		return -EPERM;
	}
	if (error == ENOENT || error == EOPNOTSUPP || error == ENODEV) {
		obstacle_set(obstacle, OBSTACLE_NO_PMU,
			     "run on bare metal, or give the virtual machine one",
			     "the kernel has no PMU for this CPU");
		return -ENOENT;
	}
	obstacle_set(obstacle, OBSTACLE_COUNTING, NULL, "perf_event_open failed (%s)",
		     g_strerror(error));
	/* To the callers, -EBUSY would mean that another tool programs the counters directly. */
	return error == EBUSY ? -ENOSPC : -error;
}
