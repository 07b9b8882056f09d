// SPDX-License-Identifier: GPL-2.0
/* Finds the threads that get no time on their CPU, and moves them to one where they do. */
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "util/cpuset.h"
#include "util/deadline.h"
#include "util/evictor.h"
#include "util/process.h"

#define EVICTED_BYTES (MAX_CPUS * sizeof(gint))
/* It takes two looks to find a thread starved, so the other CPUs keep three quarters of the time. */
#define LOOKS_IN_TIME_LEFT 8
#define MIN_INTERVAL_MS 100
/* A thread that gets less than this share of its CPU will not finish in time. */
#define STARVED_ONE_IN 10

/* Fields of /proc/PID/stat, numbered as in proc(5). */
enum {
	STAT_STATE = 3,
	STAT_USER_TICKS = 14,
	STAT_SYSTEM_TICKS = 15,
	STAT_CPU = 39
};

struct thread {
	pid_t id;
	int cpu;
	int64_t used_ms;
	bool runnable;
	bool moved;
};

static long stat_number(char *const *from_state, int field)
{
	return strtol(from_state[field - STAT_STATE], NULL, 10);
}

/* NULL if it has ended. */
static struct thread *read_thread(const char *folder, const char *id)
{
	g_autofree char *path = g_build_filename(folder, id, "stat", NULL), *text = NULL;
	g_auto(GStrv) fields = NULL;
	struct thread *thread;

	if (!g_file_get_contents(path, &text, NULL, NULL) || !strrchr(text, ')'))
		return NULL;
	/* The state follows the name, which may itself hold spaces and brackets. */
	fields = g_strsplit(strrchr(text, ')') + strlen(") "), " ", 0);
	thread = g_new(struct thread, 1);
	*thread = (struct thread){
		.id = (pid_t)strtol(id, NULL, 10),
		.cpu = (int)stat_number(fields, STAT_CPU),
		.used_ms = (stat_number(fields, STAT_USER_TICKS) +
			    stat_number(fields, STAT_SYSTEM_TICKS)) *
			   THOUSAND / sysconf(_SC_CLK_TCK),
		.runnable = *fields[0] == 'R',
	};
	return thread;
}

/* The key is each thread's id. */
static GHashTable *read_threads(pid_t process)
{
	g_autofree char *folder = g_strdup_printf("/proc/%d/task", process);
	g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
	GHashTable *threads = g_hash_table_new_full(g_int_hash, g_int_equal, NULL, g_free);

	for (const char *id; listing && (id = g_dir_read_name(listing));) {
		struct thread *thread = read_thread(folder, id);

		if (thread)
			g_hash_table_insert(threads, &thread->id, thread);
	}
	return threads;
}

int kill_and_reap(pid_t child)
{
	int status = 0;

	kill(child, SIGKILL);
	if (deadline_left_ms() >= 0) {
		g_autoptr(GHashTable) threads = read_threads(child);
		GHashTableIter each;
		pid_t *id;

		g_hash_table_iter_init(&each, threads);
		while (g_hash_table_iter_next(&each, (void **)&id, NULL))
			cpuset_pin_thread(*id, sched_getcpu());
	}
	TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
	return status;
}

/* One that sleeps may be waiting for a starved one, and its own CPU is not at fault. */
static bool starves(const struct thread *before, const struct thread *now, int interval_ms)
{
	return before && before->runnable && now->runnable &&
	       now->used_ms - before->used_ms < interval_ms / STARVED_ONE_IN;
}

/* Moves the threads that have starved since @last_seen, and returns what it sees now. */
static GHashTable *look(pid_t process, GHashTable *last_seen, int interval_ms, gint *evicted)
{
	GHashTable *threads = read_threads(process);
	GHashTableIter each;
	struct thread *now;

	g_hash_table_iter_init(&each, threads);
	while (g_hash_table_iter_next(&each, NULL, (void **)&now)) {
		const struct thread *before = last_seen ? g_hash_table_lookup(last_seen, &now->id) :
							  NULL;

		now->moved = before && before->moved;
		if (now->id == process || !starves(before, now, interval_ms))
			continue;
		if (!now->moved)
			g_atomic_int_set(&evicted[now->cpu], true);
		now->moved = true;
		cpuset_pin_thread(now->id, sched_getcpu());
	}
	return threads;
}

static __noreturn void watch(pid_t process, gint *evicted)
{
	GHashTable *seen = NULL;

	prctl(PR_SET_PDEATHSIG, SIGKILL);
	while (getppid() == process) {
		const int interval_ms = MAX(deadline_left_ms() / LOOKS_IN_TIME_LEFT,
					    MIN_INTERVAL_MS);
		g_autoptr(GHashTable) last_seen = seen;

		g_usleep(interval_ms * G_TIME_SPAN_MILLISECOND);
		seen = look(process, last_seen, interval_ms, evicted);
	}
	_exit(0);
}

void evictor_start(struct evictor *evictor)
{
	const pid_t process = getpid();

	evictor->evicted = process_shared_memory(EVICTED_BYTES);
	/* Not process_fork(): PAPI's threads must stay on the CPUs that its process is confined to. */
	evictor->pid = fork();
	if (!evictor->pid)
		watch(process, evictor->evicted);
}

void evictor_stop(struct evictor *evictor)
{
	if (evictor->pid > 0)
		kill_and_reap(evictor->pid);
	if (evictor->evicted)
		munmap(evictor->evicted, EVICTED_BYTES);
}
