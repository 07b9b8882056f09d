// SPDX-License-Identifier: GPL-2.0
/* Finds the threads that get no time on their CPU, and moves them to one where they do. */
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

static bool read_thread(const char *folder, const char *id, struct thread *thread)
{
	g_autofree char *path = g_build_filename(folder, id, "stat", NULL), *text = NULL;
	g_auto(GStrv) fields = NULL;

	if (!g_file_get_contents(path, &text, NULL, NULL) || !strrchr(text, ')'))
		return false;
	/* The state follows the name, which may itself hold spaces and brackets. */
	fields = g_strsplit(strrchr(text, ')') + strlen(") "), " ", 0);
	*thread = (struct thread){
		.id = (pid_t)strtol(id, NULL, 10),
		.cpu = (int)stat_number(fields, STAT_CPU),
		.used_ms = (stat_number(fields, STAT_USER_TICKS) +
			    stat_number(fields, STAT_SYSTEM_TICKS)) *
			   THOUSAND / sysconf(_SC_CLK_TCK),
		.runnable = *fields[0] == 'R',
	};
	return true;
}

static GArray *read_threads(pid_t process)
{
	g_autofree char *folder = g_strdup_printf("/proc/%d/task", process);
	g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
	GArray *threads = g_array_new(false, false, sizeof(struct thread));
	struct thread thread;

	for (const char *id; listing && (id = g_dir_read_name(listing));)
		if (read_thread(folder, id, &thread))
			g_array_append_val(threads, thread);
	return threads;
}

static void move_here(const struct thread *thread)
{
	struct cpuset here = { 0 };

	cpuset_add(&here, sched_getcpu());
	sched_setaffinity(thread->id, sizeof(here), (const cpu_set_t *)&here);
}

void evict_process(pid_t process)
{
	g_autoptr(GArray) threads = read_threads(process);

	for (guint i = 0; i < threads->len; i++)
		move_here(&g_array_index(threads, struct thread, i));
}

/* One that sleeps may be waiting for a starved one, and its own CPU is not at fault. */
static bool starves(const struct thread *before, const struct thread *now, int interval_ms)
{
	return before && before->runnable && now->runnable &&
	       now->used_ms - before->used_ms < interval_ms / STARVED_ONE_IN;
}

static void look(pid_t process, GHashTable *last_seen, int interval_ms, gint *evicted)
{
	g_autoptr(GArray) threads = read_threads(process);

	for (guint i = 0; i < threads->len; i++) {
		const struct thread *now = &g_array_index(threads, struct thread, i);
		const struct thread *before = g_hash_table_lookup(last_seen, &now->id);
		struct thread *kept = g_new(struct thread, 1);

		*kept = *now;
		kept->moved = before && before->moved;
		if (now->id != process && starves(before, now, interval_ms)) {
			if (!kept->moved)
				g_atomic_int_set(&evicted[now->cpu], true);
			kept->moved = true;
			move_here(now);
		}
		g_hash_table_replace(last_seen, &kept->id, kept);
	}
}

static __noreturn void watch(pid_t process, gint *evicted)
{
	g_autoptr(GHashTable)
		last_seen = g_hash_table_new_full(g_int_hash, g_int_equal, NULL, g_free);

	prctl(PR_SET_PDEATHSIG, SIGKILL);
	while (getppid() == process) {
		const int interval_ms = MAX(deadline_left_ms() / LOOKS_IN_TIME_LEFT,
					    MIN_INTERVAL_MS);

		g_usleep(interval_ms * G_TIME_SPAN_MILLISECOND);
		look(process, last_seen, interval_ms, evicted);
	}
	_exit(0);
}

void evictor_start(struct evictor *evictor)
{
	const pid_t process = getpid();

	evictor->evicted = mmap(NULL, EVICTED_BYTES, PROT_READ | PROT_WRITE,
				MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	if (evictor->evicted == MAP_FAILED)
		g_error("out of memory");
	/* Not process_fork(): PAPI's threads must stay on the CPUs that its process is confined to. */
	evictor->pid = fork();
	if (!evictor->pid)
		watch(process, evictor->evicted);
}

void evictor_stop(struct evictor *evictor)
{
	if (evictor->pid > 0) {
		kill(evictor->pid, SIGKILL);
		evict_process(evictor->pid);
		TEMP_FAILURE_RETRY(waitpid(evictor->pid, NULL, 0));
	}
	if (evictor->evicted)
		munmap(evictor->evicted, EVICTED_BYTES);
}
