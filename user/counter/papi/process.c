// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "counter/papi/process.h"
#include "util/deadline.h"
#include "util/workers.h"

/* Time for the process to notice the deadline by itself and hand in what it has. */
#define GRACE_MS 500

enum job {
	JOB_SURVEY,
	JOB_PRODUCTS,
};

static size_t shared_size(const struct papi_process *process)
{
	return sizeof(struct papi_shared) + process->cpu_count * sizeof(struct papi_task);
}

static int compare_cpu(const void *cpu, const void *context)
{
	return *(const int *)cpu - ((const struct cpu_context *)context)->cpu;
}

static void survey_cpu(int cpu, __maybe_unused unsigned int index, void *data)
{
	const struct papi_process *process = data;
	const struct cpu_context *context = bsearch(&cpu, process->contexts, process->cpu_count,
						    sizeof(*context), compare_cpu);
	struct papi_shared *shared = process->shared;
	struct papi_task *task = &shared->tasks[context - process->contexts];

	survey_backend(BACKEND_PAPI, context,
		       &(struct survey_plan){ &shared->rows, shared->isa, task->probes,
					      task->count },
		       &task->obstacle);
}

static void do_job(struct papi_process *process, enum job job)
{
	struct papi_shared *shared = process->shared;
	const struct cpu_context *context = &process->contexts[shared->product_cpu];
	g_autofree int *errors = g_new0(int, process->cpu_count);
	struct cpuset cpus = { 0 };

	if (job == JOB_PRODUCTS) {
		if (!cpuset_pin(context->cpu))
			products_count(context, BACKEND_PAPI, shared->isa, &shared->products);
		return;
	}
	for (size_t i = 0; i < process->cpu_count; i++)
		if (shared->tasks[i].count)
			cpuset_add(&cpus, process->contexts[i].cpu);
	workers_run(&cpus, survey_cpu, process, errors);
	for (size_t i = 0, worker = 0; i < process->cpu_count; i++)
		if (shared->tasks[i].count && errors[worker++])
			explain_missing_worker(&shared->tasks[i].obstacle, errors[worker - 1]);
}

static bool use_table(const GString *table, struct papi_facts *facts)
{
	const int fd = memfd_create("papi_events.csv", 0);
	g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", fd);

	if (fd >= 0 && write(fd, table->str, table->len) == (ssize_t)table->len &&
	    !setenv("PAPI_CSV_EVENT_FILE", path, true))
		return true;
	papi_fail(facts, "PAPI cannot be given the table: %s", strerror(errno));
	return false;
}

static G_NORETURN void serve(struct papi_process *process, const char *library,
			     const GString *table, bool may_count)
{
	struct papi_facts *facts = &process->shared->facts;
	char job = 0;

	prctl(PR_SET_PDEATHSIG, SIGKILL);
	setrlimit(RLIMIT_CORE, &(struct rlimit){ 0 });
	/* Standard output is the report's, and PAPI would echo the table's bytes. */
	dup2(STDERR_FILENO, STDOUT_FILENO);
	unsetenv("PAPI_VERBOSE");
	if (libpapi_load(library, facts) && (!table || use_table(table, facts))) {
		if (!may_count)
			papi_fail(facts, "PAPI was not started, as no CPU is free to count on");
		else
			libpapi_start(facts);
	}
	while (write(process->socket, &job, 1) == 1 && read(process->socket, &job, 1) == 1)
		do_job(process, job);
	_exit(0);
}

static int reap(struct papi_process *process)
{
	int status = 0;

	kill(process->pid, SIGKILL);
	waitpid(process->pid, &status, 0);
	close(process->socket);
	process->pid = 0;
	return status;
}

static bool await(struct papi_process *process)
{
	struct pollfd answer = { process->socket, POLLIN };
	struct papi_facts *facts = &process->shared->facts;
	const int left = deadline_left_ms();
	const bool answered =
		TEMP_FAILURE_RETRY(poll(&answer, 1, left < 0 ? left : left + GRACE_MS)) > 0;
	char job;
	int status;

	if (answered && read(process->socket, &job, 1) == 1)
		return true;
	status = reap(process);
	papi_fail(facts, "PAPI did not finish: %s",
		  !answered	      ? "the deadline passed" :
		  WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) :
					"it exited");
	return false;
}

void papi_process_start(struct papi_process *process, const char *library, const GString *table,
			const struct cpu_context *contexts, size_t cpu_count,
			const struct cpuset *safe_cpus)
{
	int ends[2] = { -1, -1 };
	struct cpuset allowed;
	bool may_count;

	*process = (struct papi_process){ .contexts = contexts, .cpu_count = cpu_count };
	process->shared = mmap(NULL, shared_size(process), PROT_READ | PROT_WRITE,
			       MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	if (process->shared == MAP_FAILED)
		g_error("out of memory");
	/*
	 * It must be born there. When PAPI maps an event, the kernel zeroes idle counters on every
	 * CPU that still holds the process's address space, whoever has programmed them since.
	 */
	cpuset_allowed(&allowed);
	may_count = !cpuset_confine(safe_cpus);
	process->pid = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) ? -1 : fork();
	if (process->pid)
		cpuset_confine(&allowed);
	if (process->pid < 0) {
		papi_fail(&process->shared->facts, "PAPI cannot be started: %s", strerror(errno));
		process->pid = 0;
		close(ends[0]);
		close(ends[1]);
		return;
	}
	process->socket = ends[!process->pid];
	close(ends[!!process->pid]);
	if (!process->pid)
		serve(process, library, table, may_count);
	await(process);
}

static bool run_job(struct papi_process *process, char job)
{
	if (!process->pid)
		return false;
	/* If it has died, await() finds out how. */
	send(process->socket, &job, 1, MSG_NOSIGNAL);
	return await(process);
}

bool papi_process_survey(struct papi_process *process)
{
	return run_job(process, JOB_SURVEY);
}

bool papi_process_count_products(struct papi_process *process)
{
	return run_job(process, JOB_PRODUCTS);
}

void papi_process_stop(struct papi_process *process)
{
	if (process->pid)
		reap(process);
	if (process->shared)
		munmap(g_steal_pointer(&process->shared), shared_size(process));
}
