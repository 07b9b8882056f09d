// SPDX-License-Identifier: GPL-2.0
/* Starts PAPI's process, hands it jobs and notices when it dies or hangs. */
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "counter/papi/process.h"
#include "cpu/libpfm.h"
#include "util/deadline.h"
#include "util/evictor.h"
#include "util/process.h"

/* Time for the process to notice the deadline by itself and hand in what it has. */
#define GRACE_MS 500

/* It is followed by @size bytes, which come back as the answer. */
struct call {
	void (*job)(void *data);
	size_t size;
};

static bool send_all(int socket, const void *data, size_t size)
{
	return send(socket, data, size, MSG_NOSIGNAL) == (ssize_t)size;
}

static bool receive_all(int socket, void *data, size_t size)
{
	return recv(socket, data, size, MSG_WAITALL) == (ssize_t)size;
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

static bool answer_call(int socket)
{
	g_autofree void *data = NULL;
	struct call call;

	if (!receive_all(socket, &call, sizeof(call)))
		return false;
	data = g_malloc(call.size);
	if (!receive_all(socket, data, call.size))
		return false;
	call.job(data);
	return send_all(socket, data, call.size);
}

static __noreturn void serve(struct papi_process *process, const char *library,
			     const GString *table, bool may_count)
{
	struct papi_facts *facts = process->facts;
	bool loaded;

	process_end_with_parent(SIGKILL);
	setrlimit(RLIMIT_CORE, &(struct rlimit){});
	process_allow_many_files();
	/* Standard output is the report's, and PAPI would echo the table's bytes. */
	dup2(STDERR_FILENO, STDOUT_FILENO);
	unsetenv("PAPI_VERBOSE");
	libpfm_unload();
	loaded = libpapi_load(library, facts);
	/* One byte says that it has loaded the library, and one more that it has started. */
	send_all(process->socket, "", 1);
	if (loaded && (!table || use_table(table, facts))) {
		if (may_count)
			libpapi_start(facts);
		else
			papi_fail(facts, "PAPI was not started, as no CPU is free to count on");
	}
	for (bool connected = send_all(process->socket, "", 1); connected;)
		connected = answer_call(process->socket);
	_exit(0);
}

static int reap(struct papi_process *process)
{
	const int status = kill_and_reap(process->pid);

	close(process->socket);
	process->pid = 0;
	return status;
}

static bool await(struct papi_process *process, void *data, size_t size, int timeout_ms)
{
	struct pollfd answer = { process->socket, POLLIN };
	const bool answered = TEMP_FAILURE_RETRY(poll(&answer, 1, timeout_ms)) > 0;
	const char *why;
	int status;

	if (answered && receive_all(process->socket, data, size))
		return true;
	status = reap(process);
	process->hung = !answered;
	if (answered)
		why = WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it exited";
	else
		why = deadline_passed() ? "the deadline passed" : "it hangs or is very slow";
	return papi_fail(process->facts, "PAPI did not finish: %s", why);
}

static void await_byte(struct papi_process *process)
{
	const int left = deadline_left_ms();
	char byte;

	/* The raw events need the rest of the time. */
	await(process, &byte, sizeof(byte),
	      left < 0 ? TOOL_PATIENCE_MS : CLAMP(left / 2, GRACE_MS, TOOL_PATIENCE_MS));
}

void papi_process_await(struct papi_process *process)
{
	if (process->pid && process->starting)
		await_byte(process);
	process->starting = false;
}

void papi_process_start(struct papi_process *process, const char *library, const GString *table,
			const struct cpuset *safe_cpus)
{
	const bool may_count = cpuset_count(safe_cpus);
	int ends[2] = { -1, -1 };

	process->hung = false;
	process->facts = process_shared_memory(sizeof(*process->facts));
	/*
	 * The process must never run on another CPU, not even briefly. When PAPI maps an event,
	 * the kernel zeroes the idle counters of every CPU that still holds the process's address
	 * space, even if another tool has programmed them.
	 */
	process->pid = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) ?
			       -1 :
			       process_fork(may_count ? safe_cpus : NULL);
	if (process->pid < 0) {
		papi_fail(process->facts, "PAPI cannot be started: %s", strerror(errno));
		process->pid = 0;
		close(ends[0]);
		close(ends[1]);
		return;
	}
	process->socket = ends[!process->pid];
	close(ends[!!process->pid]);
	if (!process->pid)
		serve(process, library, table, may_count);
	process->starting = true;
	await_byte(process);
}

bool papi_process_call(struct papi_process *process, void (*job)(void *data), void *data,
		       size_t size)
{
	const struct call call = { job, size };
	const int left = deadline_left_ms();

	if (!process->pid)
		return false;
	/* If the process has died, await() finds out how. */
	if (send_all(process->socket, &call, sizeof(call)))
		send_all(process->socket, data, size);
	return await(process, data, size, left < 0 ? left : left + GRACE_MS);
}

void papi_process_stop(struct papi_process *process)
{
	if (process->pid)
		reap(process);
	if (process->facts)
		munmap(g_steal_pointer(&process->facts), sizeof(*process->facts));
}
