// SPDX-License-Identifier: GPL-2.0
/* Starts a pinned thread on each CPU and waits for all. */
#include <errno.h>
#include <pthread.h>

#include "util/deadline.h"
#include "util/evictor.h"
#include "util/workers.h"

#define STACK_BYTES ((size_t)1 << 20)

struct worker {
	void (*work)(int cpu, unsigned int index, void *data);
	void *data;
	int cpu;
	unsigned int index;
	pthread_t thread;
	int error;
	const gint *evicted; /* NULL if the deadline is not kept */
};

static void *worker_main(void *argument)
{
	const struct worker *worker = argument;

	deadline_watch(worker->evicted);
	worker->work(worker->cpu, worker->index, worker->data);
	return NULL;
}

/* It is pinned before it starts. A thread that pinned itself would first wait behind the others. */
static int worker_start(struct worker *worker)
{
	struct cpuset only = {};
	pthread_attr_t attributes;
	int error;

	cpuset_add(&only, worker->cpu);
	pthread_attr_init(&attributes);
	pthread_attr_setstacksize(&attributes, STACK_BYTES);
	error = pthread_attr_setaffinity_np(&attributes, sizeof(only), (const cpu_set_t *)&only);
	if (!error)
		error = pthread_create(&worker->thread, &attributes, worker_main, worker);
	pthread_attr_destroy(&attributes);
	return -error;
}

void workers_run(const struct cpuset *cpus, void (*work)(int cpu, unsigned int index, void *data),
		 void *data, int *errors)
{
	g_autofree struct worker *workers = g_new(struct worker, cpuset_count(cpus));
	const int here = sched_getcpu();
	struct worker *local = NULL;
	struct evictor evictor = {};
	unsigned int count = 0;

	if (errors && deadline_left_ms() >= 0)
		evictor_start(&evictor);
	for_each_cpu(cpu, cpus) {
		struct worker *worker = &workers[count];

		*worker =
			(struct worker){ .work = work, .data = data, .cpu = cpu, .index = count++ };
		if (evictor.evicted)
			worker->evicted = &evictor.evicted[cpu];
		if (cpu == here)
			local = worker;
		else
			worker->error = worker_start(worker);
	}
	/* Last, or it would take this CPU from the thread that starts the others. */
	if (local)
		local->error = worker_start(local);
	for (struct worker *worker = workers; worker < workers + count; worker++) {
		if (!worker->error)
			pthread_join(worker->thread, NULL);
		if (worker->evicted && g_atomic_int_get(worker->evicted))
			worker->error = -ETIME;
		if (errors)
			errors[worker->index] = worker->error;
	}
	evictor_stop(&evictor);
}
