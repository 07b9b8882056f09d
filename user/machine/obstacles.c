// SPDX-License-Identifier: GPL-2.0
/* Looks for everything that stands in the way of a full check. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cpu/libpfm.h"
#include "machine/measure.h"
#include "machine/obstacles.h"

#define PARANOID_FOR_PAPI 2
#define LOWER_PARANOID "set kernel.perf_event_paranoid=2 with sysctl"
#define NEWER_LIBPFM "install a later libpfm4, and a PAPI that uses it"

static long paranoid_level(void)
{
	g_autofree char *text = NULL;

	g_file_get_contents("/proc/sys/kernel/perf_event_paranoid", &text, NULL, NULL);
	return text ? strtol(text, NULL, 10) : 0;
}

bool paranoid_stops_users(void)
{
	return paranoid_level() > PARANOID_FOR_PAPI;
}

bool libpfm_obstacle(const struct machine *machine, struct obstacle *obstacle)
{
	const char *release = machine->scope.targets[0].pmu->known_to_papi;
	g_autofree char *newer =
		release ?
			g_strdup_printf("install PAPI %s or later, with its own libpfm4", release) :
			NULL;
	const char *variable = libpfm_override(), *detected = libpfm_detected_pmu();
	g_autofree char *unset = variable ? g_strconcat("unset ", variable, NULL) : NULL;

	*obstacle = (struct obstacle){};
	if (!libpfm_path())
		obstacle_set(obstacle, OBSTACLE_LIBPFM4, "install libpfm4",
			     "libpfm4 is not installed");
	else if (variable && detected)
		obstacle_set(obstacle, OBSTACLE_LIBPFM4, unset,
			     "%s is set, and libpfm4 takes this CPU for %s", variable, detected);
	else if (variable)
		obstacle_set(obstacle, OBSTACLE_LIBPFM4, unset,
			     "%s is set and libpfm4 finds no PMU, so PAPI has no presets",
			     variable);
	else if (!detected)
		obstacle_set(obstacle, OBSTACLE_LIBPFM4, newer ?: NEWER_LIBPFM,
			     "the installed libpfm4 does not know this CPU");
	return obstacle->kind;
}

/* The level at which PAPI disables itself depends on its release, so only its own word counts. */
static bool paranoid_stops_papi(const struct papi_facts *papi)
{
	return papi->disabled_itself && strcasestr(papi->obstacle.problem, "paranoid");
}

bool papi_obstacle(const struct machine *machine, struct obstacle *obstacle)
{
	const struct papi_facts *papi = machine->papi.facts;

	*obstacle = papi->counts ? (struct obstacle){} : papi->obstacle;
	if (!*papi->path)
		return true;
	/* Without its process there is no word from it on whether it counts. */
	if (!machine->papi.pid)
		obstacle->kind = OBSTACLE_TOOL_FAILED;
	else if (!libpfm_detected_pmu() || (papi->disabled_itself && libpfm_override()))
		libpfm_obstacle(machine, obstacle);
	else if (paranoid_stops_papi(papi))
		obstacle_set(obstacle, OBSTACLE_PARANOID, LOWER_PARANOID,
			     "PAPI disables itself at perf_event_paranoid=%ld", paranoid_level());
	if (obstacle->kind == OBSTACLE_LIBPFM4 && paranoid_stops_papi(papi))
		g_strlcat(obstacle->advice, ", and " LOWER_PARANOID, sizeof(obstacle->advice));
	return obstacle->kind;
}

static __printf(4, 5) void add(GPtrArray *obstacles, enum obstacle_kind kind, const char *advice,
			       const char *format, ...)
{
	struct obstacle *obstacle = g_new(struct obstacle, 1);
	va_list args;

	va_start(args, format);
	obstacle_vset(obstacle, kind, advice, format, args);
	va_end(args);
	g_ptr_array_add(obstacles, obstacle);
}

static void find_pmu_obstacles(struct machine *machine, GPtrArray *obstacles)
{
	g_autoptr(GArray) requests = requests_new();
	g_autoptr(GPtrArray) folded = NULL;
	struct matrix *matrix;

	for_each_item(matrix, machine->matrices) {
		matrix->rows.has[WORKLOAD_NONE_INTEGER_SCALAR_PLAIN] = true;
		requests_add(requests, matrix->pmu, INSTRUCTIONS_EVENT);
	}
	measure_events(machine, machine->matrices, requests);
	measure_liveness(machine);
	folded = matrices_fold(machine->matrices);
	for_each_item(matrix, folded) {
		const struct obstacle *obstacle = &matrix->obstacle;
		g_autofree char *cpus = cpuset_format(&matrix->cpus);

		if (obstacle->kind)
			add(obstacles, obstacle->kind,
			    *obstacle->advice ? obstacle->advice :
						"try again, and report it if it stays so",
			    "CPU %s: %s", cpus, obstacle->problem);
	}
}

static void find_table_obstacles(const struct machine *machine, GPtrArray *obstacles)
{
	for (size_t i = 0; i < machine->scope.target_count; i++) {
		const struct pmu *pmu = machine->scope.targets[i].pmu;

		if (!pmu->title)
			add(obstacles, OBSTACLE_NO_TABLE, "run fpmsr-check discover",
			    "fpmsr has no table for this CPU");
		else if (!pmu_has_events(pmu))
			add(obstacles, OBSTACLE_NO_EVENTS,
			    "none: FLOPs cannot be counted on these cores",
			    "%s has no event that counts FP arithmetic", pmu->title);
	}
}

static void find_module_obstacles(const struct module *module, GPtrArray *obstacles)
{
	g_autofree char *lockdown = NULL;

	if (module->family && g_strcmp0(module->version, FPMSR_VERSION))
		add(obstacles, OBSTACLE_MODULE, MODULE_MATCH_ADVICE,
		    "fpmsr.ko is release %s and fpmsr-check is %s", module->version ?: "unknown",
		    FPMSR_VERSION);
	if (module->family)
		return;
	add(obstacles, OBSTACLE_MODULE,
	    *module->obstacle.advice ?
		    module->obstacle.advice :
	    module->loaded ?
		    "without it the check runs through perf alone" :
		    "as root, insmod fpmsr.ko or install it with DKMS; until then the check runs through perf alone",
	    "%s", module->obstacle.problem);
	g_file_get_contents("/sys/kernel/security/lockdown", &lockdown, NULL, NULL);
	if (!module->loaded && lockdown && !strstr(lockdown, "[none]"))
		add(obstacles, OBSTACLE_LOCKDOWN,
		    "sign fpmsr.ko and enrol the key with mokutil --import",
		    "kernel lockdown is on, so an unsigned module does not load");
}

GPtrArray *obstacles_find(struct machine *machine)
{
	const struct papi_facts *papi = machine->papi.facts;
	GPtrArray *obstacles = g_ptr_array_new_with_free_func(g_free);
	g_autofree char *hypervisor = identity_hypervisor();
	struct obstacle libpfm;

	find_pmu_obstacles(machine, obstacles);
	find_table_obstacles(machine, obstacles);
	if (hypervisor)
		add(obstacles, OBSTACLE_HYPERVISOR,
		    "for a verdict on the silicon, run on bare metal",
		    "a hypervisor (%s) stands between this kernel and the PMU", hypervisor);
	find_module_obstacles(&machine->module, obstacles);
	if (paranoid_stops_papi(papi))
		add(obstacles, OBSTACLE_PARANOID, LOWER_PARANOID,
		    "perf_event_paranoid is %ld, and %s", paranoid_level(), papi->obstacle.problem);
	if (libpfm_obstacle(machine, &libpfm))
		add(obstacles, libpfm.kind, libpfm.advice, "%s", libpfm.problem);
	if (*papi->path && !machine->papi.pid)
		add(obstacles, OBSTACLE_PAPI, "try papi_avail, or name another PAPI with --papi",
		    "%s", papi->obstacle.problem);
	if (!*papi->path)
		add(obstacles, OBSTACLE_PAPI,
		    "install PAPI, or name yours with LD_LIBRARY_PATH or --papi", "%s",
		    papi->obstacle.problem);
	return obstacles;
}

void obstacles_add_tool(GPtrArray *obstacles, const struct tool *tool)
{
	add(obstacles, tool->obstacle.kind, tool->obstacle.advice, "%s: %s", tool->title,
	    tool->obstacle.problem);
}
