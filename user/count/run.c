// SPDX-License-Identifier: GPL-2.0
/* Runs the program with its counters attached, and works out the values. */
#include <errno.h>
#include <signal.h>
#include <stdckdint.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "count/count.h"
#include "util/process.h"
#include "util/terminal.h"

#define SIGNAL_STATUS 128

static volatile sig_atomic_t program;

/* What the terminal sends reaches the program by itself. Either way we stay, to report. */
static void pass_on(int number, siginfo_t *info, __maybe_unused void *context)
{
	const int saved = errno;

	if (program && info->si_code <= SI_USER && info->si_pid != program)
		kill(program, number);
	errno = saved;
}

static void stay_through_signals(void)
{
	static const int numbers[] = { SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGUSR1, SIGUSR2 };
	const struct sigaction action = { .sa_sigaction = pass_on,
					  .sa_flags = SA_SIGINFO | SA_RESTART };

	for (size_t i = 0; i < ARRAY_SIZE(numbers); i++)
		sigaction(numbers[i], &action, NULL);
}

/* It waits for a byte before it runs the program, and sends one back if it cannot. */
static __noreturn void become_program(char *const *command, int socket)
{
	char byte;
	int status = STATUS_CANNOT_COUNT;

	if (TEMP_FAILURE_RETRY(recv(socket, &byte, 1, 0)) == 1)
		status = process_exec(command);
	send(socket, "", 1, MSG_NOSIGNAL);
	_exit(status);
}

static bool attach(struct count *count, const struct machine *machine, pid_t child)
{
	struct obstacle obstacle = {};
	g_autofree char *why = NULL;

	for (struct core_plan *plan = count->plans;
	     plan < count->plans + count->plan_count && !obstacle.kind; plan++)
		program_counter_open(&plan->counter,
				     &machine->contexts[machine_pick_cpu(machine, plan->target->pmu,
									 NULL)],
				     child, plan->events, plan->event_count, &obstacle);
	why = obstacle_format(&obstacle);
	if (why)
		say("cannot count: %s", why);
	return !why;
}

static void add_values(struct count *count, const struct core_plan *plan)
{
	for (size_t i = 0; i < PRESET_COUNT; i++) {
		const struct metric *metric = plan->metrics[i];
		int64_t totals[MAX_TERMS] = {};
		struct ratio value;

		if (!metric)
			continue;
		for (unsigned int term = 0; term < metric->term_count; term++)
			if (metric_reads(metric, term))
				totals[term] =
					plan->counter
						.totals[events_find(plan->events, plan->event_count,
								    metric->terms[term].event)];
		value = weighted_sum(metric->parts[0].weights, totals, metric->term_count);
		if (!ratio_valid(value) ||
		    ckd_add(&count->values[i], count->values[i], value.num / ratio_den(value)))
			g_ptr_array_add(count->doubts,
					g_strdup_printf("%s does not fit 64 bits", metric->name));
	}
}

/* On a hybrid part each group runs for its share of the time, and the shares must add up. */
static void read_counters(struct count *count)
{
	uint64_t enabled = 0, running = 0;

	for (struct core_plan *plan = count->plans; plan < count->plans + count->plan_count;
	     plan++) {
		if (!program_counter_read(&plan->counter))
			g_ptr_array_add(count->doubts, g_strdup("the counters could not be read"));
		add_values(count, plan);
		enabled = MAX(enabled, plan->counter.enabled_ns);
		running += plan->counter.running_ns;
	}
	if (!enabled)
		g_ptr_array_add(count->doubts,
				g_strdup(
					"the kernel does not let a set-user-ID program be counted"));
	else if (running < enabled)
		g_ptr_array_add(
			count->doubts,
			g_strdup_printf(
				"the counters ran for %.1f%% of the time: another user took them, or the program left its CPUs",
				MIN(100.0 * (double)running / (double)enabled, 99.9)));
}

/* perf does not notice a tool that programs the counters directly. */
static void look_for_intruders(struct count *count, const struct machine *before)
{
	const struct matrix *matrix;
	struct machine machine;
	struct cpuset cpus;

	machine_cpus_of(before, NULL, &cpus);
	machine_probe(&machine, &cpus);
	for_each_item(matrix, machine.matrices) {
		if (matrix->obstacle.kind == OBSTACLE_OTHER_TOOL) {
			g_ptr_array_add(
				count->doubts,
				g_strdup(
					"another tool has programmed the counters directly meanwhile"));
			break;
		}
	}
	machine_clear(&machine);
}

bool count_run(struct count *count, const struct machine *machine)
{
	int ends[2] = { -1, -1 }, status = 0;
	const pid_t child = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) ?
				    -1 :
				    process_fork(NULL);
	int64_t start;
	bool ran;
	char byte;

	count->status = STATUS_CANNOT_COUNT;
	if (child < 0) {
		say("cannot start the program: %s", strerror(errno));
		return false;
	}
	close(ends[!!child]);
	if (!child)
		become_program(count->command, ends[1]);
	program = child;
	stay_through_signals();
	ran = attach(count, machine, child);
	start = g_get_monotonic_time();
	ran = ran && send(ends[0], "", 1, MSG_NOSIGNAL) == 1 && !recv(ends[0], &byte, 1, 0);
	close(ends[0]);
	waitpid(child, &status, 0);
	program = 0;
	count->seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
	count->status = WIFSIGNALED(status) ? SIGNAL_STATUS + WTERMSIG(status) :
					      WEXITSTATUS(status);
	if (ran) {
		read_counters(count);
		look_for_intruders(count, machine);
	}
	for (size_t i = 0; i < count->plan_count; i++)
		program_counter_close(&count->plans[i].counter);
	return ran;
}
