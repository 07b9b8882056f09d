// SPDX-License-Identifier: GPL-2.0
/* A window that cannot be trusted says so, and the lease recovers. */
#include <stdatomic.h>
#include <strings.h>
#include <unistd.h>

#include "perf.h"
#include "scenario.h"
#include "system.h"

typedef void disturber(unsigned int counter, void *context);

/* Repeats until the intended disturbance is not hidden behind a chance one. */
static void check_disturbed(struct client *client, disturber *disturb, disturber *undo,
			    void *context, enum fpmsr_disturbance expected)
{
	struct result result = {};

	for (int attempt = 0; result.disturbance != expected; attempt++) {
		unsigned int counter = ffs(begin_armed(client)) - 1;

		check(attempt < MAX_ATTEMPTS);
		disturb(counter, context);
		check_equal(client_window(client, END, &result), 0);
		check(result.disturbance);
		if (undo)
			undo(counter, context);
	}

	check_equal(counters_not_perfs(0), 0);
	work_check_counts(client, ROUNDS);
}

SCENARIO(sleeping_voids_a_window_and_the_next_begins)
{
	struct client client = open_leased(WORK_KINDS);
	struct result result;
	int attempt = 0;

	do {
		check(attempt++ < MAX_ATTEMPTS);
		check_equal(client_window(&client, BEGIN, NULL), 0);
		usleep(20000);
		check_equal(client_window(&client, END | BEGIN, &result), 0);
		check_equal(result.disturbance, FPMSR_DISTURBANCE_SWITCHED);
		work_run(ROUNDS);
		check_equal(client_window(&client, END, &result), 0);
	} while (!work_check_result(&result, ROUNDS));
}

static void rewrite_selector(unsigned int counter, void *context)
{
	write_selector(0, counter, *(uint64_t *)context);
}

static void check_selector_was_left(unsigned int counter, void *context)
{
	static int unseen;

	/* A context switch replaces it too, but not every time. */
	unseen = read_selector(0, counter) == *(uint64_t *)context ? 0 : unseen + 1;
	check(unseen < 20);
}

SCENARIO(a_rewritten_selector_voids_a_window)
{
	uint64_t selector = SELECTOR_EN | SELECTOR_INT | 0xc0;
	struct client client = open_leased(1);

	for (int i = 0; i < 20; i++)
		check_disturbed(&client, rewrite_selector, check_selector_was_left, &selector,
				FPMSR_DISTURBANCE_REWRITTEN);
}

static void take_all_counters(unsigned int, void *taken)
{
	*(struct perf_events *)taken = perf_take_all(0);
}

static void give_counters_back(unsigned int, void *taken)
{
	perf_give_back(taken);
}

SCENARIO(eviction_voids_a_window)
{
	struct client client = open_leased(WORK_KINDS);
	struct perf_events taken;

	check_disturbed(&client, take_all_counters, give_counters_back, &taken,
			FPMSR_DISTURBANCE_EVICTED);
}

/* Asking for backtraces sends an NMI to the other CPUs, and perf's handler sees every NMI. */
static void *send_nmis(void *context)
{
	atomic_bool *wanted = context;

	for (;;) {
		while (!*wanted)
			usleep(1000);
		write_setting("/proc/sysrq-trigger", "l");
		*wanted = false;
	}
	return NULL;
}

static void overflow_and_take_nmi(unsigned int counter, void *context)
{
	atomic_bool *nmi_wanted = context;

	write_counter(0, counter, (1ULL << COUNTER_WIDTH) - 100);
	work_run(ROUNDS);
	*nmi_wanted = true;
	while (*nmi_wanted)
		;
}

/* Only on AMD before PerfMonV2 does perf find an overflow without the status register. */
SCENARIO(a_reload_voids_a_window)
{
	struct client client = open_leased(1);
	static atomic_bool nmi_wanted;

	start_thread_on(1, send_nmis, &nmi_wanted);
	check_disturbed(&client, overflow_and_take_nmi, NULL, &nmi_wanted,
			FPMSR_DISTURBANCE_RELOADED);
}

static void check_moving(void (*move_to)(int cpu))
{
	struct client client;
	struct result result;

	move_to(1);
	client = open_leased(WORK_KINDS);
	begin_armed(&client);

	move_to(0);
	check_equal(counters_not_perfs(0), 0);
	check_equal(client_window(&client, END, &result), 0);
	check_equal(result.disturbance, FPMSR_DISTURBANCE_SWITCHED);
	check_refused(&client, client_window(&client, BEGIN, NULL), EAGAIN);

	move_to(1);
	check_equal(counters_not_perfs(1), 0);
	work_check_counts(&client, ROUNDS);
}

SCENARIO(migration_voids_a_window)
{
	check_moving(pin_to);
}

/* The caller has put this process in a cpuset of its own. */
static void move_by_cpuset(int cpu)
{
	write_number("/sys/fs/cgroup/fpmsr/cpuset.cpus", cpu);
}

SCENARIO(a_cpuset_change_voids_a_window)
{
	check_moving(move_by_cpuset);
}

static void move_by_hotplug(int cpu)
{
	write_number("/sys/devices/system/cpu/cpu1/online", cpu == 1);
	if (cpu == 1)
		pin_to(1);
}

SCENARIO(hotplug_voids_a_window)
{
	check_moving(move_by_hotplug);
}
