// SPDX-License-Identifier: GPL-2.0
/* Each allocation and each MSR access of a whole session fails in turn. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../../machine/plugin/request.h"
#include "perf.h"
#include "scenario.h"
#include "system.h"

/* Stops at the first error. */
static int run_session(struct client *client)
{
	struct description description;
	struct result result = { .disturbance = FPMSR_DISTURBANCE_SWITCHED };
	int err;

	err = client_get(client, CALLERS_CPU, &description);
	err = err ?: client_dump(client, NULL, NULL);
	err = err ?: work_lease(client, WORK_KINDS);
	err = err ?: client_window(client, BEGIN, NULL);
	work_run(ROUNDS);
	err = err ?: client_window(client, END | BEGIN, &result);
	work_check_result(&result, ROUNDS);
	err = err ?: work_lease(client, WORK_KINDS);
	err = err ?: client_window(client, BEGIN, NULL);
	return err ?: client_release(client);
}

struct injector {
	void (*arm)(int nth);
	bool (*disarm)(void); /* tells whether the Nth operation was reached */
	void (*check_error)(int err);
};

static void fail_each_in_turn(const struct injector *injector)
{
	unsigned int room = perf_free_counters();
	int nth = 0, errors = 0;
	bool reached;

	do {
		struct client client = client_open();
		int err;

		injector->arm(++nth);
		err = run_session(&client);
		reached = injector->disarm();
		if (err) {
			injector->check_error(err);
			errors++;
		}

		client_discard_unread(&client);
		check_equal(work_lease(&client, WORK_KINDS), 0);
		work_check_counts(&client, ROUNDS);
		client_close(&client);
		check_equal(counters_not_perfs(0), 0);
		check_equal(perf_free_counters(), room);
	} while (reached);

	printf("%d failed in turn, and %d of them failed a request\n", nth - 1, errors);
	check(errors >= 10);
}

/* It stays open, because opening it would allocate. */
static int fail_nth;

static void fail_allocation(int nth)
{
	char text[16];

	check(write(fail_nth, text, sprintf(text, "%d", nth)) > 0);
}

static bool stop_failing_allocations(void)
{
	char remaining[16] = "";

	check(pread(fail_nth, remaining, sizeof(remaining) - 1, 0) > 0);
	fail_allocation(0);
	return !checked_number(remaining);
}

/* Netlink says ENOBUFS where it cannot allocate a message. */
static void check_out_of_memory(int err)
{
	if (err != -ENOBUFS)
		check_equal(err, -ENOMEM);
}

SCENARIO(each_allocation_fails_in_turn)
{
	write_setting("/sys/kernel/debug/failslab/ignore-gfp-wait", "N");
	write_number("/sys/kernel/debug/failslab/verbose", 0);
	fail_nth = open("/proc/thread-self/fail-nth", O_RDWR);
	fail_each_in_turn(&(struct injector){ fail_allocation, stop_failing_allocations,
					      check_out_of_memory });
}

/* What the machine's "fault" and "pmu-state" commands do, without the cost of starting them. */
static const char *ask_machine(const char *command)
{
	static struct request request;
	unsigned int leaf = REQUEST_LEAF;

	memset(&request, 0, sizeof(request));
	snprintf(request.text, sizeof(request.text), "%s", command);
	asm volatile("cpuid" : "+a"(leaf) : "D"(&request) : "ebx", "ecx", "edx", "memory");
	check_equal(request.status, REQUEST_DONE);
	return request.text;
}

static void fault_msr_access(int nth)
{
	char command[32];

	sprintf(command, "fault msr-fault:%d", nth);
	ask_machine(command);
}

static bool stop_faulting_msr_accesses(void)
{
	bool reached = !strstr(ask_machine("pmu-state"), "cpu0 msr-fault pending");

	ask_machine("fault none");
	return reached;
}

static void check_msr_fault(int err)
{
	check_equal(err, -EIO);
	check_equal(counters_not_perfs(0), 0);
}

SCENARIO(each_msr_access_faults_in_turn)
{
	fail_each_in_turn(&(struct injector){ fault_msr_access, stop_faulting_msr_accesses,
					      check_msr_fault });
}
