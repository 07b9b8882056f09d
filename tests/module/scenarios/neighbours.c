// SPDX-License-Identifier: GPL-2.0
/* Sharing the counters with perf's users, and staying clear of tools that bypass perf. */
#include <strings.h>
#include <unistd.h>

#include "perf.h"
#include "scenario.h"
#include "system.h"

/* Retired instructions in user mode, as LIKWID would program it. */
#define FOREIGN_SELECTOR (SELECTOR_EN | SELECTOR_USR | 0xc0)

static unsigned int foreign_counters(struct client *client, int cpu)
{
	struct description description;

	check_equal(client_get(client, cpu, &description), 0);
	return description.foreign;
}

SCENARIO(with_all_counters_taken_the_lease_waits)
{
	struct client leased = open_leased(WORK_KINDS), late = client_open();
	struct perf_events taken = perf_take_all(0);

	check_refused(&late, work_lease(&late, 1), ENOSPC);
	check_refused(&leased, client_window(&leased, BEGIN, NULL), EAGAIN);

	perf_give_back(&taken);
	work_check_counts(&leased, ROUNDS);
}

SCENARIO(perf_counts_the_same_work_inside_a_window)
{
	int fd = perf_open_pinned(0, work_event(PACKED_ADDS));
	struct client client = open_leased(1);
	uint64_t count, windows = 0;
	int exact = 0;

	for (; exact < 100; windows++) {
		int outcome = work_try_window(&client, ROUNDS);

		check(outcome >= 0 && windows < MAX_ATTEMPTS);
		exact += outcome;
	}

	check_equal(read(fd, &count, sizeof(count)), sizeof(count));
	check_equal(count, windows * work_expected(PACKED_ADDS, ROUNDS));
}

SCENARIO(foreign_counters_are_left_alone)
{
	unsigned int counter = counter_count() - 1;
	struct client client = client_open();
	uint64_t before[MAX_COUNTERS] = {}, first_id = perf_next_event_id();

	write_selector(0, counter, FOREIGN_SELECTOR);
	for (unsigned int i = 0; i < counter_count(); i++)
		before[i] = read_selector(0, i);

	check_equal(foreign_counters(&client, 0), 1U << counter);
	check_refused(&client, work_lease(&client, 1), EBUSY);
	check_equal(perf_next_event_id(), first_id + 1);
	for (unsigned int i = 0; i < counter_count(); i++)
		check_equal(read_selector(0, i), before[i]);

	pin_to(1);
	check_equal(foreign_counters(&client, 1), 0);
	check_equal(work_lease(&client, WORK_KINDS), 0);
	work_check_counts(&client, ROUNDS);

	check_equal(read_selector(0, counter), FOREIGN_SELECTOR);
	write_selector(0, counter, 0);
}

SCENARIO(a_tool_that_arrives_later_ends_the_lease)
{
	struct client client = open_leased(1);
	int err = 0;

	/* A context switch between the write and the begin gives the counter back to perf. */
	for (int attempt = 0; attempt < MAX_ATTEMPTS && !err; attempt++) {
		unsigned int counter = ffs(begin_armed(&client)) - 1;

		check_equal(client_window(&client, END, NULL), 0);
		write_selector(0, counter, FOREIGN_SELECTOR);
		err = client_window(&client, BEGIN, NULL);
		if (!err)
			check_equal(client_window(&client, END, NULL), 0);
	}

	check_refused(&client, err, EBUSY);
	check_refused(&client, client_window(&client, BEGIN, NULL), EBADFD);
}

SCENARIO(recovery_leaves_foreign_counters_alone)
{
	struct client client = open_leased(1);
	struct perf_events taken = perf_take_all(0);

	perf_give_back(&taken);
	write_selector(0, 1, FOREIGN_SELECTOR);
	check_refused(&client, client_window(&client, BEGIN, NULL), EBUSY);
	check_equal(read_selector(0, 1), FOREIGN_SELECTOR);
	write_selector(0, 1, 0);
}

static void *check_cpu_0_has_no_foreigner(void *)
{
	struct client client = client_open();

	for (int i = 0; i < 200; i++)
		check_equal(foreign_counters(&client, 0), 0);
	return NULL;
}

SCENARIO(perfs_pairs_and_our_windows_are_not_foreign)
{
	struct client client = open_leased(1);
	pthread_t observer;

	check(perf_open_pinned(0, work_event(PACKED_ADDS)) >= 0);
	observer = start_thread_on(1, check_cpu_0_has_no_foreigner, NULL);
	while (pthread_tryjoin_np(observer, NULL))
		work_check_counts(&client, 10 * ROUNDS);
}
