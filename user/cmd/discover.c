// SPDX-License-Identifier: GPL-2.0
/* The discover command: finds FP events on one CPU, with no table. */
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

enum status discover_main(const struct options *options)
{
	g_autoptr(GPtrArray) responders = g_ptr_array_new_with_free_func(g_free);
	struct discovery discovery = { .responders = responders };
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
	if (!result.backends)
		result_nothing_read(&result);
	result.host = host_describe(&machine);
	result.not_covered = machine_not_covered(&machine);
	result.fields = discover_fields(&discovery);
	result.summary = findings_summarise(result.findings, 0, true);
	status = result.summary.status;
	options->renderer->result(&result);
	counter_close(&discovery.counter);
	result_clear(&result);
	machine_clear(&machine);
	return status;
}
