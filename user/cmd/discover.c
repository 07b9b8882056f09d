// SPDX-License-Identifier: GPL-2.0
#include <errno.h>

#include "cmd/cmd.h"
#include "discover/discover.h"
#include "machine/host.h"
#include "util/terminal.h"

static const char no_event[] =
	"no event counts FP work exactly: try another CPU with -C, or bare metal if this is a virtual machine";

/* Returns NULL, or why nothing was found. */
static const char *explore(struct discovery *discovery, const struct reading *reading)
{
	g_autoptr(GArray) events = g_array_new(false, false, sizeof(struct event));
	struct counter *counter = &discovery->counter;
	int error;

	if (reading->obstacle)
		return reading->obstacle;
	if (cpuset_pin(counter->site->cpu))
		return "the CPU went offline";
	error = discover_sweep(discovery, events) ?: discover_responders(discovery, events);
	progress_end();
	if (error) {
		g_ptr_array_set_size(discovery->responders, 0);
		return counter->trouble;
	}
	return discovery->responders->len ? NULL : no_event;
}

static void print_fields(const json_t *fields)
{
	const json_t *field;
	size_t i;

	json_array_foreach(fields, i, field) {
		const int mask = (int)json_integer_value(json_object_get(field, "mask"));
		const int value = (int)json_integer_value(json_object_get(field, "value"));
		g_autofree char *umask = __builtin_popcount(mask) == 1 && value ?
						 g_strdup_printf("bit 0x%02x", mask) :
						 g_strdup_printf("field 0x%02x = 0x%02x", mask,
								 value);

		if (!i)
			print_newline();
		print_line("event 0x%02x, umask %s: %s",
			   (int)json_integer_value(json_object_get(field, "event")), umask,
			   json_get_text(field, "counts"));
	}
}

static enum status report(const struct options *options, const struct run *run, json_t *fields)
{
	const enum status status = findings_status(run->findings, 0, true);

	if (options->json) {
		g_autoptr(json_t) document = run_to_json(run);

		json_object_set(document, "fields", fields);
		json_print(document);
	} else {
		run_print_heading(run);
		print_fields(fields);
		run_print_findings(run);
		run_print_result(run, status);
	}
	return status;
}

enum status discover_main(const struct options *options)
{
	g_autoptr(GPtrArray) responders = g_ptr_array_new_with_free_func(g_free);
	struct discovery discovery = { .responders = responders };
	g_autoptr(json_t) fields = NULL;
	const struct reading *reading;
	struct finding *finding;
	struct machine machine;
	const char *failure;
	enum status status;
	struct site site;
	struct pmu pmu;
	struct run run;
	enum path path;
	int picked;

	run_init(&run, identity_source());
	machine_probe(&machine, &options->cpus);
	machine_set_rows(&machine, false);
	picked = MAX(machine_pick_site(&machine, NULL, NULL), 0);
	site = machine.sites[picked];
	reading = machine.readings->pdata[picked];
	/* Even where there is a table, it is not consulted. */
	pmu = pmu_unknown(site.pmu->name, site.identity.vendor);
	pmu.counters = MAX(site.counters, 1);
	site.pmu = &pmu;
	path = site.family ? PATH_MSR : PATH_PERF;
	discovery.rows = reading->rows;
	discovery.isa = machine.isa;
	failure = counter_open(&discovery.counter, path, &site) ? discovery.counter.trouble :
								  explore(&discovery, reading);
	discover_presets(&discovery, &pmu, run.findings);
	for_each_item(finding, run.findings)
		if (failure)
			finding_add_cause(finding, "%s", failure);
	run.paths = failure && failure != no_event ? 0 : BIT(path);
	run.host = host_describe(&machine, NULL);
	run.not_covered = machine_not_covered(&machine);
	fields = discover_fields(&discovery);
	status = report(options, &run, fields);
	counter_close(&discovery.counter);
	run_clear(&run);
	machine_clear(&machine);
	return status;
}
