// SPDX-License-Identifier: GPL-2.0
/*
 * For LD_PRELOAD: a thread loses CPU 3 to a real-time task while it holds a lock that the main
 * thread needs. With the kernel's lock on the address space, that happens only now and then.
 *
 * RIVAL is the pid of the stopped task. With IN_CHILD set, it happens in a child process.
 */
#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#define HELD_CPU 3

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *(*thread_main)(void *argument);
static sem_t started;
static pid_t first_process;

static __attribute__((constructor)) void prepare(void)
{
	first_process = getpid();
	sem_init(&started, 0, 0);
}

static void *start(void *argument)
{
	const char *rival = getenv("RIVAL");
	const bool in_child = getpid() != first_process;

	pthread_mutex_lock(&lock);
	sem_post(&started);
	if (rival && sched_getcpu() == HELD_CPU && in_child == !!getenv("IN_CHILD")) {
		kill((pid_t)strtol(rival, NULL, 10), SIGCONT);
		while (sched_getcpu() == HELD_CPU)
			continue;
	}
	pthread_mutex_unlock(&lock);
	return thread_main(argument);
}

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
		   void *argument)
{
	typeof(pthread_create) *const create = dlsym(RTLD_NEXT, "pthread_create");
	int error;

	thread_main = run;
	error = create(thread, attributes, start, argument);
	if (error)
		return error;
	TEMP_FAILURE_RETRY(sem_wait(&started));
	pthread_mutex_lock(&lock);
	pthread_mutex_unlock(&lock);
	return 0;
}
