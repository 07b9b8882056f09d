// SPDX-License-Identifier: GPL-2.0
/* Collects the versions and names that a saved run records of its host. */
#include <string.h>
#include <sys/utsname.h>

#include "cpu/libpfm.h"
#include "machine/host.h"

static char *microcode_of(int cpu)
{
	g_autofree char *path = g_strdup_printf("/sys/devices/system/cpu/cpu%d/microcode/version",
						cpu);
	g_autofree char *line = NULL;
	char *version = NULL;
	size_t room = 0;
	FILE *cpuinfo;

	if (g_file_get_contents(path, &version, NULL, NULL))
		return g_strstrip(version);
	/* Only as far as needed: the kernel writes each CPU's entry on demand. */
	cpuinfo = fopen("/proc/cpuinfo", "re");
	while (cpuinfo && !version && getline(&line, &room, cpuinfo) > 1)
		if (g_str_has_prefix(line, "microcode") && strchr(line, ':'))
			version = g_strstrip(g_strdup(strchr(line, ':') + 1));
	if (cpuinfo)
		fclose(cpuinfo);
	return version;
}

/* Different builds have the same version, so the number of PMUs that it knows is added. */
static char *libpfm_release(void)
{
	const char *path = libpfm_path();
	const char *digits = path ? g_strrstr(path, "libpfm.so.") : NULL;

	if (!path)
		return NULL;
	return g_strdup_printf("%s (%u PMUs)",
			       digits ? digits + strlen("libpfm.so.") : "built into PAPI",
			       libpfm_pmu_count());
}

static void set_owned(json_t *object, const char *key, char *text)
{
	json_set_text(object, key, text);
	g_free(text);
}

json_t *host_describe(const struct machine *machine)
{
	const struct papi_facts *papi = machine->papi.facts;
	json_t *host = json_object();
	struct utsname system;

	uname(&system);
	json_set_text(host, "name", system.nodename);
	json_object_set_new(host, "time", json_integer(g_get_real_time() / G_USEC_PER_SEC));
	json_set_text(host, "cpu", machine->cpu_name);
	set_owned(host, "model", identity_brand());
	set_owned(host, "hypervisor", identity_hypervisor());
	json_set_text(host, "kernel", system.release);
	set_owned(host, "microcode", microcode_of(machine->contexts[0].cpu));
	if (papi)
		set_owned(host, "libpfm4", libpfm_release());
	if (papi && *papi->path) {
		set_owned(host, "papi", papi_release(papi));
		json_set_text(host, "papi_library", papi->path);
	}
	json_set_text(host, "module", machine->module.version);
	json_set_text(host, "fpmsr", FPMSR_VERSION);
	return host;
}
