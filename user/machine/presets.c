// SPDX-License-Identifier: GPL-2.0
/* Reads presets through the real libpapi, on all CPUs at once. */
#include "counter/survey.h"
#include "machine/measure.h"
#include "util/workers.h"

#define MAX_PER_JOB PRESET_COUNT

/* What one CPU reads. */
struct task {
	const struct cpu_context *context;
	struct matrix *matrix; /* not for PAPI's process */
	struct workload_set rows;
	size_t count;
	struct probe probes[MAX_PER_JOB];
	unsigned int metric_ids[MAX_PER_JOB];
	struct obstacle obstacle;
};

/* It is copied to PAPI's process and back. */
struct job {
	unsigned int isa;
	struct cpuset cpus;
	size_t count;
	struct task tasks[];
};

static void run_task(__maybe_unused int cpu, unsigned int index, void *data)
{
	struct job *job = data;
	struct task *task = &job->tasks[index];
	const struct survey_plan plan = { &task->rows, job->isa, task->probes, task->count };

	survey_backend(BACKEND_PAPI, task->context, &plan, &task->obstacle);
}

static void run_job(void *data)
{
	struct job *job = data;
	g_autofree int *errors = g_new(int, job->count);

	libpapi_reserve_event_sets(job->count);
	workers_run(&job->cpus, run_task, job, errors);
	for (size_t i = 0; i < job->count; i++)
		if (errors[i])
			explain_missing_worker(&job->tasks[i].obstacle, errors[i]);
}

/* A preset is expected to read what its formula makes of the counts that perf gave. */
static void add_probe(struct task *task, const struct metric *metric, uint32_t code)
{
	struct probe *probe = &task->probes[task->count];
	int32_t cells[MAX_TERMS][WORKLOAD_COUNT];

	task->metric_ids[task->count++] = metric->id;
	probe_init(probe, code);
	/* The overcounts of several events add up, but a wrong formula is off by whole counts. */
	probe->slack = task->matrix->noise.high ? CELL_SCALE / 4 : 0;
	for (unsigned int i = 0; i < metric->term_count; i++) {
		probe_add_event(probe, metric->pmu, metric->terms[i].event);
		matrix_cells(task->matrix, BACKEND_PERF, metric->terms[i].event, cells[i]);
	}
	for_each_workload(w) {
		struct ratio value;

		if (part_value(metric, metric->parts, cells, w, &value) && ratio_den(value) == 1 &&
		    ABS(value.num) <= INT32_MAX)
			probe->expected[w] = (int32_t)value.num;
	}
}

/* The metrics of one job, and the library's code for each; 0 where it has none. */
struct batch {
	const struct metric *const *metrics;
	size_t count;
	uint32_t codes[MAX_PER_JOB];
};

struct code_query {
	char name[PAPI_HUGE_STR_LEN];
	int code;
};

static void look_up(void *data)
{
	struct code_query *lookup = data;

	if (libpapi.event_name_to_code(lookup->name, &lookup->code) != PAPI_OK)
		lookup->code = 0;
}

static uint32_t code_of(struct papi_process *papi, const char *name)
{
	struct code_query lookup = {};

	if (preset_find(name))
		return papi_preset_code(papi->facts, name);
	g_strlcpy(lookup.name, name, sizeof(lookup.name));
	return papi_process_call(papi, look_up, &lookup, sizeof(lookup)) ? lookup.code : 0;
}

/* The columns are added at once, so that a metric cannot pass if PAPI fails to fill them. */
static void add_task(struct job *job, const struct cpu_context *context, struct matrix *matrix,
		     const struct papi_facts *facts, const struct batch *batch)
{
	struct task *task = &job->tasks[job->count];

	task->context = context;
	task->matrix = matrix;
	task->rows = matrix->rows;
	for (size_t i = 0; i < batch->count; i++) {
		const struct metric *metric = batch->metrics[i];
		const uint32_t code = batch->codes[i];

		if (metric->pmu != matrix->pmu)
			continue;
		matrix_add_column(matrix, BACKEND_PAPI, metric->id);
		if (!facts->counts)
			matrix->gaps[BACKEND_PAPI] = facts->obstacle;
		else if (!code)
			obstacle_set(&matrix->gaps[BACKEND_PAPI], OBSTACLE_PAPI, NULL,
				     "this libpapi does not load its definition");
		else
			add_probe(task, metric, code);
	}
	if (task->count) {
		cpuset_add(&job->cpus, context->cpu);
		job->count++;
	}
}

static void keep_results(const struct task *task, const struct obstacle *obstacle)
{
	struct matrix *matrix = task->matrix;

	for (size_t i = 0; i < task->count; i++) {
		struct column *column = matrix_column(matrix, BACKEND_PAPI, task->metric_ids[i]);

		memcpy(column->cells, task->probes[i].column.cells, sizeof(column->cells));
		if (matrix_has_gap(matrix, column->cells))
			matrix->gaps[BACKEND_PAPI] = *obstacle;
	}
}

static void measure_batch(const struct machine *machine, const GPtrArray *matrices,
			  struct papi_process *papi, const struct batch *batch)
{
	g_autofree struct job *job = g_malloc0(sizeof(*job) + matrices->len * sizeof(struct task));
	struct matrix *matrix;
	bool finished;

	job->isa = machine->isa;
	for_each_item(matrix, matrices)
		if (matrix && !matrix->obstacle.kind)
			add_task(job, &machine->contexts[matrix_at], matrix, papi->facts, batch);
	finished = job->count && papi_process_call(papi, run_job, job,
						   sizeof(*job) + job->count * sizeof(struct task));
	for (size_t i = 0; i < job->count; i++)
		keep_results(&job->tasks[i],
			     finished ? &job->tasks[i].obstacle : &papi->facts->obstacle);
}

void measure_presets(const struct machine *machine, const GPtrArray *matrices,
		     struct papi_process *papi, const GPtrArray *metrics)
{
	for (guint first = 0; first < metrics->len; first += MAX_PER_JOB) {
		struct batch batch = { (const struct metric *const *)metrics->pdata + first,
				       MIN(metrics->len - first, MAX_PER_JOB) };

		for (size_t i = 0; i < batch.count; i++)
			batch.codes[i] = code_of(papi, batch.metrics[i]->name);
		measure_batch(machine, matrices, papi, &batch);
	}
}
