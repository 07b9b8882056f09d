// SPDX-License-Identifier: GPL-2.0
/* The info command: describes the machine and what stands in the way of a check. */
#include "cmd/cmd.h"
#include "machine/host.h"
#include "machine/obstacles.h"

enum status info_main(const struct options *options)
{
	g_autoptr(GPtrArray) obstacles = NULL;
	g_autoptr(json_t) host = NULL;
	struct machine machine;
	struct cpuset cpus;

	cpuset_reachable(&cpus);
	machine_probe(&machine, &cpus);
	machine_start_papi(&machine, &machine.papi, NULL, NULL);
	machine_name_targets(&machine);
	obstacles = obstacles_find(&machine);
	host = host_describe(&machine);
	options->renderer->info(&(struct info){ &machine, host, obstacles });
	machine_clear(&machine);
	return STATUS_OK;
}
