// SPDX-License-Identifier: GPL-2.0
/* Long-running loads, which the shell scripts combine with perf, rmmod and hotplug. */
#include <inttypes.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "scenario.h"

/* AMOUNT windows back to back, shared among the CPUs. Those that stand are exact. */
SCENARIO(many_windows)
{
	struct client client = client_open();
	long exact = 0;

	for (int cpu = 0; cpu < cpu_count(); cpu++) {
		pin_to(cpu);
		check_equal(work_lease(&client, WORK_KINDS), 0);
		check_equal(client_window(&client, BEGIN, NULL), 0);

		for (long i = 0; i < amount / cpu_count(); i++) {
			unsigned long rounds = 1 + i % ROUNDS;
			struct result result;

			work_run(rounds);
			check_equal(client_window(&client, END | BEGIN, &result), 0);
			exact += work_check_result(&result, rounds);
		}
	}

	printf("%ld windows: %ld exact, %ld void, 0 wrong\n", amount, exact, amount - exact);

	/* Beside perf record, a slow kernel loses every window that meets a tick. */
	check(exact > amount / 100);
}

static atomic_bool terminated;

static void note_termination(int number)
{
	terminated = number == SIGTERM;
}

/* Prints the process id, to which SIGTERM may then be sent. */
static void announce_readiness(void)
{
	signal(SIGTERM, note_termination);
	printf("%d\n", getpid());
	fflush(stdout);
}

/* Works on CPU AMOUNT until SIGTERM, and then prints what its adds must have counted. */
SCENARIO(fp_hog)
{
	unsigned long rounds = 0;

	pin_to(amount);
	announce_readiness();

	for (; !terminated; rounds += ROUNDS)
		work_run(ROUNDS);
	printf("%" PRIu64 "\n", work_expected(PACKED_ADDS, rounds));
}

/* What unloading the module or a CPU's going offline may cause. */
static bool is_transient(int err)
{
	return err == -ENOENT || err == -EBADFD || err == -EAGAIN || err == -ENODEV;
}

static int lease_and_count(void)
{
	struct client client;
	int outcome, exact = 0;

	outcome = client_try_open(&client, 0);
	if (outcome)
		return outcome;

	outcome = work_lease(&client, WORK_KINDS);
	for (int i = 0; i < 20 && outcome >= 0; i++) {
		outcome = work_try_window(&client, ROUNDS);
		exact += outcome > 0;
	}

	client_close(&client);
	return outcome < 0 ? outcome : exact;
}

/* Leases and counts, unpinned, until SIGTERM and at least one exact window. */
SCENARIO(churn)
{
	bool counted = false;
	cpu_set_t all;

	announce_readiness();

	memset(&all, 0xff, sizeof(all));
	while (!terminated || !counted) {
		int outcome;

		check(!sched_setaffinity(0, sizeof(all), &all));
		outcome = lease_and_count();
		if (outcome < 0 && !is_transient(outcome))
			check_equal(outcome, 0);
		counted |= outcome > 0;
	}
}
