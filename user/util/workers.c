// SPDX-License-Identifier: GPL-2.0
/* Starts a pinned thread on each CPU and waits for all. */
#include <errno.h>
#include <pthread.h>
#include <time.h>

#include "util/deadline.h"
#include "util/workers.h"

#define STACK_BYTES ((size_t)1 << 20)

#define MIN_PATIENCE_MS 100
/* A worker that gets less than this share of its CPU will not finish in time. */
#define STARVED_ONE_IN 10

struct worker {
	void (*work)(int cpu, unsigned int index, void *data);
	void *data;
	int cpu;
	unsigned int index;
	pthread_t thread;
	int error;
	bool joined;
	gint evicted;
};

static void *worker_main(void *argument)
{
	const struct worker *worker = argument;

	deadline_watch(&worker->evicted);
	worker->work(worker->cpu, worker->index, worker->data);
	return NULL;
}

/* It is pinned before it starts. A thread that pinned itself would first wait behind the others. */
static int worker_start(struct worker *worker)
{
	struct cpuset only = { 0 };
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

/* Joins the workers that end within @ms. */
static void join_within(struct worker *workers, unsigned int count, int ms)
{
	const int64_t end_us = g_get_real_time() + ms * G_TIME_SPAN_MILLISECOND;
	const struct timespec end = { end_us / G_USEC_PER_SEC, end_us % G_USEC_PER_SEC * 1000 };

	for (struct worker *worker = workers; worker < workers + count; worker++)
		if (!worker->joined)
			worker->joined = !pthread_timedjoin_np(worker->thread, NULL, &end);
}

static int64_t cpu_time_ms(const struct worker *worker)
{
	struct timespec used = { 0 };
	clockid_t clock;

	if (pthread_getcpuclockid(worker->thread, &clock) || clock_gettime(clock, &used))
		return INT64_MAX;
	return used.tv_sec * 1000 + used.tv_nsec / 1000000;
}

/* Tells it to give up, and moves it to the caller's CPU, where it gets the time to do so. */
static void evict(struct worker *worker)
{
	struct cpuset here = { 0 };

	g_atomic_int_set(&worker->evicted, true);
	cpuset_add(&here, sched_getcpu());
	pthread_setaffinity_np(worker->thread, sizeof(here), (const cpu_set_t *)&here);
	worker->error = -ETIME;
}

/* One that starves is given up early, so that there is time left for the other CPUs' next steps. */
static void keep_deadline(struct worker *workers, unsigned int count)
{
	const int patience = MAX(deadline_left_ms() / 4, MIN_PATIENCE_MS);

	join_within(workers, count, patience);
	for (struct worker *worker = workers; worker < workers + count; worker++)
		if (!worker->joined && cpu_time_ms(worker) < patience / STARVED_ONE_IN)
			evict(worker);
	join_within(workers, count, deadline_left_ms() + MIN_PATIENCE_MS);
	for (struct worker *worker = workers; worker < workers + count; worker++)
		if (!worker->joined)
			evict(worker);
}

void workers_run(const struct cpuset *cpus, void (*work)(int cpu, unsigned int index, void *data),
		 void *data, int *errors)
{
	g_autofree struct worker *workers = g_new(struct worker, cpuset_count(cpus));
	const int here = sched_getcpu();
	struct worker *local = NULL;
	unsigned int count = 0;

	for_each_cpu(cpu, cpus) {
		struct worker *worker = &workers[count];

		*worker =
			(struct worker){ .work = work, .data = data, .cpu = cpu, .index = count++ };
		if (cpu == here)
			local = worker;
		else
			worker->error = worker_start(worker);
	}
	/* Last, or it would take this CPU from the thread that starts the others. */
	if (local)
		local->error = worker_start(local);
	for (unsigned int i = 0; i < count; i++)
		workers[i].joined = workers[i].error;
	if (errors && deadline_left_ms() >= 0)
		keep_deadline(workers, count);
	for (unsigned int i = 0; i < count; i++) {
		if (!workers[i].joined)
			pthread_join(workers[i].thread, NULL);
		if (errors)
			errors[i] = workers[i].error;
	}
}
