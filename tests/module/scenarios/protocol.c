// SPDX-License-Identifier: GPL-2.0
/* Requests, their order, and what is refused. */
#include <stdio.h>
#include <sys/socket.h>

#include "perf.h"
#include "scenario.h"
#include "system.h"

static void print_description(struct attributes reply, void *)
{
	struct description it;

	read_description(reply, &it);
	printf("version=%s cpu=%u vendor=%u counters=%u width=%u core-type=%u foreign=%u\n",
	       it.version, it.cpu, it.vendor, it.counters, it.width, it.core_type, it.foreign);
}

SCENARIO(print_dump)
{
	struct client client = client_open();

	check_equal(client_dump(&client, print_description, NULL), 0);
}

SCENARIO(get_describes_one_cpu)
{
	struct client client = client_open();
	struct description description;

	for (int cpu = 0; cpu < cpu_count(); cpu++) {
		check_equal(client_get(&client, cpu, &description), 0);
		check_equal(description.cpu, cpu);
		check_equal(description.counters, counter_count());
	}

	pin_to(1);
	check_equal(client_get(&client, CALLERS_CPU, &description), 0);
	check_equal(description.cpu, 1);

	check_refused(&client, client_get(&client, cpu_count(), &description), ENODEV);
	check_refused(&client, client_get(&client, -2, &description), ENODEV);
}

static void check_is_cpu_0(struct attributes reply, void *replies)
{
	check_equal(attribute_number(attributes_find(reply, FPMSR_A_CPU)), 0);
	++*(int *)replies;
}

/* For a machine of two CPUs. */
SCENARIO(an_offline_cpu_is_not_described)
{
	struct client client = client_open();
	struct description description;
	int replies = 0;

	write_number("/sys/devices/system/cpu/cpu1/online", 0);
	check_refused(&client, client_get(&client, 1, &description), ENODEV);
	check_equal(client_dump(&client, check_is_cpu_0, &replies), 0);
	check_equal(replies, 1);
	write_number("/sys/devices/system/cpu/cpu1/online", 1);
}

SCENARIO(without_a_pmu_nothing_is_offered)
{
	struct client client = client_open();
	struct description description;

	check_refused(&client, client_get(&client, CALLERS_CPU, &description), EOPNOTSUPP);
	check_refused(&client, client_dump(&client, NULL, NULL), EOPNOTSUPP);
	check_refused(&client, work_lease(&client, 1), EOPNOTSUPP);
}

SCENARIO(requests_out_of_order_are_refused)
{
	struct client client = client_open();

	check_refused(&client, client_window(&client, BEGIN, NULL), EBADFD);
	check_equal(client_release(&client), 0);

	check_equal(work_lease(&client, 1), 0);
	check_refused(&client, client_window(&client, 0, NULL), EINVAL);
	check_refused(&client, client_window(&client, END, NULL), EBADFD);
	check_refused(&client, client_window(&client, END | BEGIN, NULL), EBADFD);

	check_equal(client_window(&client, BEGIN, NULL), 0);
	check_refused(&client, client_window(&client, BEGIN, NULL), EALREADY);
	check_equal(client_window(&client, END, NULL), 0);
	check_equal(counters_not_perfs(0), 0);

	check_equal(client_release(&client), 0);
	check_refused(&client, client_window(&client, BEGIN, NULL), EBADFD);
}

SCENARIO(lease_and_release_abandon_a_window)
{
	unsigned int room = perf_free_counters();
	struct client client = open_leased(WORK_KINDS);

	begin_armed(&client);
	check_equal(work_lease(&client, 1), 0);
	check_equal(counters_not_perfs(0), 0);
	check_refused(&client, client_window(&client, END, NULL), EBADFD);

	begin_armed(&client);
	check_equal(client_release(&client), 0);
	check_equal(counters_not_perfs(0), 0);
	check_equal(perf_free_counters(), room);
}

static void check_invalid(struct client *client, const struct message *request)
{
	int err = client_send(client, request);

	check(err == -EINVAL || err == -ERANGE);
	check(client->error_text[0]);
}

/* A lease of one event, which has a code unless @type is that of the code. */
static void check_event_invalid(struct client *client, int type, uint64_t value, size_t size)
{
	uint16_t code = branch_misses().code;
	struct message request;
	struct nlattr *nest;

	message_init(&request, client->family, FPMSR_CMD_LEASE, NLM_F_ACK);
	nest = message_begin_nest(&request, FPMSR_A_EVENT);
	if (type != FPMSR_A_EVENT_CODE)
		message_put(&request, FPMSR_A_EVENT_CODE, &code, sizeof(code));
	if (size)
		message_put(&request, type, &value, size);
	message_end_nest(&request, nest);
	check_invalid(client, &request);
}

SCENARIO(malformed_requests_change_nothing)
{
	struct client client = open_leased(WORK_KINDS);
	struct event events[FPMSR_MAX_EVENTS + 1] = {};
	struct message request;

	check_refused(&client, client_lease(&client, events, 0), EINVAL);
	check_refused(&client, client_lease(&client, events, ARRAY_SIZE(events)), EINVAL);
	check_event_invalid(&client, FPMSR_A_EVENT_CODE, 0, 0);
	check_event_invalid(&client, FPMSR_A_EVENT_COUNTERS, 0, sizeof(uint32_t));
	check_event_invalid(&client, FPMSR_A_EVENT_MAX + 1, 0, sizeof(uint32_t));

	for (int command = 1; command <= FPMSR_CMD_MAX; command++) {
		message_init(&request, client.family, command, NLM_F_ACK);
		message_put_u32(&request, FPMSR_A_WIDTH, 0);
		check_invalid(&client, &request);
	}

	message_init(&request, client.family, FPMSR_CMD_GET, NLM_F_DUMP);
	message_put_u32(&request, FPMSR_A_CPU, 0);
	check_equal(client_send(&client, &request), -EINVAL);

	work_check_counts(&client, ROUNDS);
}

SCENARIO(no_request_reaches_other_selector_bits)
{
	struct client client = client_open();

	check_event_invalid(&client, FPMSR_A_EVENT_CODE, 0x7300c0, sizeof(uint32_t));
	check_event_invalid(&client, FPMSR_A_EVENT_UMASK, 0x7300, sizeof(uint16_t));
	for (int bit = cpu_is_amd() ? 12 : 8; bit < 16; bit++)
		check_event_invalid(&client, FPMSR_A_EVENT_CODE, 1 << bit, sizeof(uint16_t));
	check_event_invalid(&client, FPMSR_A_EVENT_CODE, 0xfff, sizeof(uint16_t));
}

SCENARIO(the_widest_event_stays_in_its_fields)
{
	struct event event = { .code = cpu_is_amd() ? 0xffe : 0xff, .umask = 0xff, .counters = 4 };
	uint64_t expected = cpu_is_amd() ? 0xf0041fffe : 0x41ffff, selector = 0;
	struct client client = client_open();

	for (int attempt = 0; attempt < MAX_ATTEMPTS && selector != expected; attempt++) {
		check_equal(client_lease(&client, &event, 1), 0);
		begin_armed(&client);
		selector = read_selector(0, 2);
	}
	check_equal(selector, expected);
}

/* For Haswell. */
SCENARIO(corrupting_events_are_refused)
{
	struct client client = client_open();

	for (struct event event = { .code = 0xcf }; event.code <= 0xd4; event.code++) {
		if (event.code >= 0xd0 && event.code <= 0xd3)
			check_refused(&client, client_lease(&client, &event, 1), EINVAL);
		else
			check_equal(client_lease(&client, &event, 1), 0);
	}
}

SCENARIO(a_lost_reply_leaves_no_window_open)
{
	struct client client = open_leased(1);
	struct message get, begin;
	int smallest = 0;

	message_init(&get, client.family, FPMSR_CMD_GET, 0);
	message_init(&begin, client.family, FPMSR_CMD_WINDOW, 0);
	message_put(&begin, FPMSR_A_BEGIN, NULL, 0);

	check(!setsockopt(client.fd, SOL_SOCKET, SO_RCVBUF, &smallest, sizeof(smallest)));
	for (int unread = 0; unread < 20; unread++)
		check(send(client.fd, &get, get.header.nlmsg_len, 0) > 0);
	check(send(client.fd, &begin, begin.header.nlmsg_len, 0) > 0);
	check_equal(counters_not_perfs(0), 0);

	client_discard_unread(&client);
	work_check_counts(&client, ROUNDS);
}
