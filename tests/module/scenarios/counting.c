// SPDX-License-Identifier: GPL-2.0
/* What the module writes to the counters, and what it reads from them. */
#include <strings.h>

#include "perf.h"
#include "scenario.h"

SCENARIO(counts_are_exact)
{
	struct client client = client_open();

	for (int cpu = 0; cpu < cpu_count(); cpu++) {
		pin_to(cpu);
		check_equal(work_lease(&client, WORK_KINDS), 0);
		for (unsigned long rounds = 1; rounds < 20000; rounds *= 7)
			work_check_counts(&client, rounds);
	}
}

/* Returns false if the counter is not to be had. */
static bool check_on_counter(struct client *client, unsigned int counter)
{
	struct event event = work_event(PACKED_ADDS);
	uint64_t selector = SELECTOR_EN | SELECTOR_USR | event.umask << 8 | event.code;
	bool seen = false;
	int err;

	event.counters = 1U << counter;
	err = client_lease(client, &event, 1);
	if (err == -ENOSPC)
		return false;
	check_equal(err, 0);

	for (int attempt = 0; attempt < MAX_ATTEMPTS && !seen; attempt++) {
		check_equal(begin_armed(client), (cpu_is_amd() ? 3U : 1U) << counter);
		seen = read_selector(0, counter) == selector &&
		       (!cpu_is_amd() || read_selector(0, counter + 1) == SELECTOR_MERGE);
		check_equal(client_window(client, END, NULL), 0);
		check_equal(counters_not_perfs(0), 0);
	}
	check(seen);

	work_check_counts(client, ROUNDS);
	return true;
}

SCENARIO(each_counter_gets_a_user_only_selector)
{
	struct client client = client_open();
	unsigned int usable = 0;

	for (unsigned int counter = 0; counter < counter_count(); counter++)
		usable |= check_on_counter(&client, counter) << counter;

	/* On AMD the watchdog has counter 0, and pairs start on even counters. */
	check_equal(usable, cpu_is_amd() ? 0x14 : (1U << counter_count()) - 1);
}

/* Giving the first event the first counter that it allows would leave none for the second. */
SCENARIO(placement_finds_the_only_fit)
{
	struct event events[] = { work_event(PACKED_ADDS), work_event(SCALAR_MULTIPLIES) };
	struct client client = client_open();

	events[0].counters = cpu_is_amd() ? 0x14 : 0x0c;
	events[1].counters = 0x04;
	check_equal(client_lease(&client, events, 2), 0);
	work_check_counts(&client, ROUNDS);

	events[0].counters = 0x04;
	check_refused(&client, client_lease(&client, events, 2), ENOSPC);
}

SCENARIO(every_free_counter_can_be_leased)
{
	unsigned int room = perf_free_counters(), fitting = cpu_is_amd() ? room / 2 : room;
	struct event events[FPMSR_MAX_EVENTS];
	struct client client = client_open();
	struct result result;
	int attempt = 0;

	for (unsigned int i = 0; i < FPMSR_MAX_EVENTS; i++)
		events[i] = work_event(i % WORK_KINDS);

	if (fitting < FPMSR_MAX_EVENTS) {
		check_refused(&client, client_lease(&client, events, fitting + 1), ENOSPC);
		check_equal(perf_free_counters(), room);
	}

	check_equal(client_lease(&client, events, fitting), 0);
	do {
		check(attempt++ < MAX_ATTEMPTS);
		check_equal(client_window(&client, BEGIN, NULL), 0);
		work_run(ROUNDS);
		check_equal(client_window(&client, END, &result), 0);
	} while (result.disturbance);

	check_equal(result.event_count, fitting);
	for (unsigned int i = 0; i < fitting; i++)
		check_equal(result.counts[i], work_expected(i % WORK_KINDS, ROUNDS));
}

SCENARIO(changing_events_keeps_the_counters)
{
	struct client client = open_leased(WORK_KINDS);
	uint64_t first_id = perf_next_event_id();

	for (int i = 0; i < 20; i++) {
		check_equal(work_lease(&client, 1 + i % WORK_KINDS), 0);
		work_check_counts(&client, ROUNDS);
	}

	check_equal(perf_next_event_id(), first_id + 1);
}

SCENARIO(counts_survive_a_wrap)
{
	struct client client = open_leased(1);
	struct result result;
	int attempt = 0;

	/* The counter is set inside one window, so that the next starts just below the wrap. */
	do {
		struct result first;

		check(attempt++ < MAX_ATTEMPTS);
		write_counter(0, ffs(begin_armed(&client)) - 1, (1ULL << COUNTER_WIDTH) - 100);
		check_equal(client_window(&client, END | BEGIN, &first), 0);
		work_run(ROUNDS);
		check_equal(client_window(&client, END, &result), 0);
		result.disturbance |= first.disturbance;
	} while (!work_check_result(&result, ROUNDS));
}

/* For cores whose FP events work.c does not know. */
SCENARIO(every_cpu_opens_a_window)
{
	struct event event = branch_misses();
	struct client client = client_open();

	for (int cpu = 0; cpu < cpu_count(); cpu++) {
		pin_to(cpu);
		check_equal(client_lease(&client, &event, 1), 0);
		check_equal(__builtin_popcount(begin_armed(&client)), 1);
	}
}
