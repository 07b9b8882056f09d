// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <string.h>

#include "machine/measure.h"
#include "util/workers.h"

#define OFFLINE "the CPU went offline or left this process's cpuset"

struct job {
	const struct machine *machine;
	const GPtrArray *readings;
	const GArray *wishes;
	size_t *sites; /* for each worker */
	bool *reached;
};

GArray *wishes_new(void)
{
	return g_array_new(false, false, sizeof(struct wish));
}

void wishes_add(GArray *wishes, const struct pmu *pmu, struct event event)
{
	const struct wish wish = { pmu, event };

	for (guint i = 0; i < wishes->len; i++)
		if (g_array_index(wishes, struct wish, i).pmu == pmu &&
		    event_equal(g_array_index(wishes, struct wish, i).event, event))
			return;
	g_array_append_val(wishes, wish);
}

void wishes_add_metrics(GArray *wishes, const struct mapping *mapping)
{
	const struct metric *metric;

	for_each_item(metric, mapping->metrics)
		for (unsigned int i = 0; metric_has_formula(metric) && i < metric->term_count; i++)
			if (metric_reads(metric, i))
				wishes_add(wishes, metric->pmu, metric->terms[i].event);
}

void wishes_add_basis(GArray *wishes, const struct pmu *pmu, bool all)
{
	for (const struct event_table *const *table = pmu->events; *table; table++)
		for (size_t i = 0; i < MAX_BASIS && (*table)->basis[i]; i++)
			if (all || !(*table)->secondary)
				wishes_add(wishes, pmu,
					   (struct event){ (*table)->code, (*table)->basis[i] });
}

static void describe_event(struct probe *probe, const struct pmu *pmu, struct event event)
{
	const struct event_table *table = pmu_event(pmu, event.code);

	probe->speculative |= table && table->speculative;
	probe->sees_moves |= !table || table->secondary;
}

static void set_trouble(struct reading *reading, enum path path, const char *trouble)
{
	if (*trouble && !reading->trouble[path])
		reading->trouble[path] = g_strdup(trouble);
}

static bool keep_columns(struct reading *reading, enum path path, const struct probe *probes,
			 size_t count)
{
	bool complete = true;

	for (size_t i = 0; i < count; i++) {
		*reading_add_column(reading, path, probes[i].column.id) = probes[i].column;
		for_each_workload(w)
			complete &= !reading->rows.has[w] ||
				    probes[i].column.cells[w] != CELL_MISSING;
	}
	return complete;
}

static size_t prepare_probes(const struct job *job, const struct reading *reading, enum path path,
			     struct probe *probes)
{
	size_t count = 0;

	for (guint i = 0; i < job->wishes->len; i++) {
		const struct wish *wish = &g_array_index(job->wishes, struct wish, i);
		const uint64_t id = event_config(wish->event);
		const struct column *below = reading_column(reading, PATH_MSR, id);
		struct probe *probe = &probes[count];

		if (wish->pmu != reading->pmu || reading_column(reading, path, id))
			continue;
		count++;
		probe_init(probe, id);
		describe_event(probe, wish->pmu, wish->event);
		documented_cells(wish->pmu, wish->event, CERTAINTY_GUESSED, probe->expected);
		for_each_workload(w)
			if (below && below->cells[w] != CELL_MISSING &&
			    probe->expected[w] != CELL_MISSING)
				probe->expected[w] = below->cells[w];
	}
	return count;
}

static void measure_path(const struct job *job, const struct site *site, struct reading *reading,
			 enum path path)
{
	g_autofree struct probe *probes = g_new(struct probe, job->wishes->len);
	const size_t count = prepare_probes(job, reading, path, probes);
	struct counter counter;
	int error;

	if (!count)
		return;
	error = counter_open(&counter, path, site) ?:
			survey(&counter, &reading->rows, job->machine->isa, probes, count);
	if (error == -EBUSY)
		reading->obstacle = g_strdup(foreign_obstacle);
	if (!keep_columns(reading, path, probes, count))
		set_trouble(reading, path, counter.trouble);
	counter_close(&counter);
}

static void measure_cpu(__maybe_unused int cpu, unsigned int index, void *data)
{
	const struct job *job = data;
	const struct site *site = &job->machine->sites[job->sites[index]];
	struct reading *reading = job->readings->pdata[job->sites[index]];

	job->reached[index] = true;
	if (site->family)
		measure_path(job, site, reading, PATH_MSR);
	if (!reading->obstacle)
		measure_path(job, site, reading, PATH_PERF);
	if (!reading->obstacle && reading->trouble[PATH_PERF] && !reading_paths(reading))
		reading->obstacle = g_strdup(reading->trouble[PATH_PERF]);
}

void measure_events(const struct machine *machine, const GPtrArray *readings, const GArray *wishes)
{
	g_autofree size_t *sites = g_new(size_t, machine->site_count);
	g_autofree bool *reached = g_new0(bool, machine->site_count);
	struct job job = { machine, readings, wishes, sites, reached };
	struct cpuset cpus = { 0 };
	struct reading *reading;
	size_t count = 0;

	for_each_item(reading, readings) {
		if (reading && !reading->obstacle) {
			cpuset_join(&cpus, &reading->cpus);
			sites[count++] = reading_at;
		}
	}
	if (!wishes->len)
		return;
	workers_run(&cpus, measure_cpu, &job);
	for (size_t i = 0; i < count; i++) {
		reading = readings->pdata[sites[i]];
		if (!reached[i])
			reading->obstacle = g_strdup(OFFLINE);
	}
}

static bool reads_only_zero(const GPtrArray *readings)
{
	const struct reading *reading;

	for_each_item(reading, readings) {
		for (enum path path = PATH_MSR; path <= PATH_PERF; path++) {
			const GArray *columns = reading->columns[path];

			for (guint i = 0; i < columns->len; i++)
				for_each_workload(w)
					if (g_array_index(columns, struct column, i).cells[w] > 0)
						return false;
		}
	}
	return readings_paths(readings);
}

void measure_liveness(const struct machine *machine)
{
	g_autoptr(GPtrArray) trials = readings_new();
	g_autoptr(GArray) wishes = wishes_new();
	struct reading *reading;

	if (!reads_only_zero(machine->readings))
		return;
	for_each_item(reading, machine->readings) {
		struct reading *trial = reading_new(reading->pmu);

		trial->cpus = reading->cpus;
		trial->obstacle = g_strdup(reading->obstacle);
		trial->rows.has[WORKLOAD_NONE_INTEGER_SCALAR_PLAIN] = true;
		g_ptr_array_add(trials, trial);
		wishes_add(wishes, reading->pmu, INSTRUCTIONS_EVENT);
	}
	measure_events(machine, trials, wishes);
	if (!reads_only_zero(trials) && readings_paths(trials))
		return;
	for_each_item(reading, machine->readings)
		if (!reading->obstacle)
			reading->obstacle = g_strdup(
				"the PMU reads zero for every event, as in some clouds: run on bare metal, or give the virtual machine a real PMU");
}

/* What the preset should read if PAPI adds up the counts that perf gave. */
static void prepare_preset(struct probe *probe, const struct metric *metric,
			   const struct reading *reading)
{
	int32_t cells[MAX_TERMS][WORKLOAD_COUNT];

	probe_init(probe, metric->papi_code);
	for (unsigned int i = 0; i < metric->term_count; i++) {
		describe_event(probe, metric->pmu, metric->terms[i].event);
		reading_cells(reading, PATH_PERF, metric->terms[i].event, cells[i]);
	}
	for_each_workload(w) {
		struct ratio value;

		if (part_value(metric, metric->parts, cells, w, &value) && ratio_den(value) == 1 &&
		    ABS(value.num) <= INT32_MAX)
			probe->expected[w] = (int32_t)value.num;
	}
}

void measure_presets(const struct machine *machine, const GPtrArray *readings,
		     struct papi_process *papi, const struct mapping *mapping)
{
	const struct metric *metric;
	struct reading *reading;
	bool any = false;

	papi->shared->isa = machine->isa;
	for_each_item(reading, readings) {
		struct papi_task *task = &papi->shared->tasks[reading_at];

		if (!reading)
			continue;
		reading_forget(reading, PATH_PAPI);
		papi->shared->rows = reading->rows;
		g_strlcpy(task->trouble, OFFLINE, sizeof(task->trouble));
		for_each_item(metric, mapping->metrics)
			if (metric->papi_code && metric->pmu == reading->pmu && !reading->obstacle)
				prepare_preset(&task->probes[task->count++], metric, reading);
		any |= task->count;
	}
	if (any)
		papi_process_survey(papi);
	for_each_item(reading, readings) {
		const struct papi_task *task = &papi->shared->tasks[reading_at];

		if (reading && !keep_columns(reading, PATH_PAPI, task->probes, task->count))
			set_trouble(reading, PATH_PAPI,
				    papi->pid ? task->trouble : papi->shared->facts.trouble);
	}
}
