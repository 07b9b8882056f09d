// SPDX-License-Identifier: GPL-2.0
#include <errno.h>

#include "cmd/cmd.h"
#include "discover/discover.h"
#include "machine/host.h"
#include "util/terminal.h"

static const struct obstacle no_event = {
	OBSTACLE_NO_EVENTS,
	"no event counts FP work exactly",
	"try another CPU with -C, or bare metal if this is a virtual machine",
};

/* Returns NULL, or why nothing was found. */
static const struct obstacle *explore(struct discovery *discovery, const struct matrix *matrix)
{
	g_autoptr(GArray) events = g_array_new(false, false, sizeof(struct event));
	struct counter *counter = &discovery->counter;
	int error;

	if (matrix->obstacle.kind)
		return &matrix->obstacle;
	error = cpuset_pin(counter->context->cpu);
	if (error) {
		explain_missing_worker(&counter->obstacle, error);
		return &counter->obstacle;
	}
	error = discover_sweep(discovery, events) ?: discover_responders(discovery, events);
	progress_end();
	if (error) {
		g_ptr_array_set_size(discovery->responders, 0);
		return &counter->obstacle;
	}
	return discovery->responders->len ? NULL : &no_event;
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

static enum status report(const struct options *options, const struct result *result,
			  json_t *fields)
{
	const enum status status = findings_status(result->findings, 0, true);

	if (options->json) {
		g_autoptr(json_t) document = result_to_json(result);

		json_object_set(document, "fields", fields);
		json_print(document);
	} else {
		result_print_heading(result);
		print_fields(fields);
		result_print_findings(result);
		result_print_result(result, status);
	}
	return status;
}

enum status discover_main(const struct options *options)
{
	g_autoptr(GPtrArray) responders = g_ptr_array_new_with_free_func(g_free);
	struct discovery discovery = { .responders = responders };
	g_autoptr(json_t) fields = NULL;
	const struct matrix *matrix;
	struct finding *finding;
	struct machine machine;
	const struct obstacle *failure;
	g_autofree char *why = NULL;
	enum status status;
	struct cpu_context context;
	struct pmu pmu;
	struct result result;
	enum backend backend;
	int picked;

	result_init(&result, identity_source());
	machine_probe(&machine, &options->cpus);
	machine_set_rows(&machine, false);
	picked = MAX(machine_pick_cpu(&machine, NULL, NULL), 0);
	context = machine.contexts[picked];
	matrix = machine.matrices->pdata[picked];
	/* Even where there is a table, it is not consulted. */
	pmu = pmu_unknown(context.pmu->name, context.identity.vendor);
	pmu.counters = MAX(context.counters, 1);
	context.pmu = &pmu;
	backend = context.family ? BACKEND_MSR : BACKEND_PERF;
	discovery.rows = matrix->rows;
	discovery.isa = machine.isa;
	failure = counter_open(&discovery.counter, backend, &context) ?
			  &discovery.counter.obstacle :
			  explore(&discovery, matrix);
	discover_presets(&discovery, &pmu, result.findings);
	why = failure ? obstacle_format(failure) : NULL;
	for_each_item(finding, result.findings)
		if (why)
			finding_add_reason(finding, "%s", why);
	result.backends = failure && failure != &no_event ? 0 : BIT(backend);
	result.host = host_describe(&machine, NULL);
	result.not_covered = machine_not_covered(&machine);
	fields = discover_fields(&discovery);
	status = report(options, &result, fields);
	counter_close(&discovery.counter);
	result_clear(&result);
	machine_clear(&machine);
	return status;
}
