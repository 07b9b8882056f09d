// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: fuzz-netlink SEED SECONDS
 *
 * One thread per CPU sends valid and damaged requests to the fpmsr family, over sockets that the
 * threads share and replace. The kernel must survive, and go on counting exactly.
 */
#include <errno.h>
#include <error.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "check.h"
#include "cpu.h"
#include "system.h"
#include "work.h"

#define SOCKETS 3
#define MAX_THREADS 8
#define REQUESTS_PER_BURST 200

struct fuzzer {
	unsigned int seed;
	uint64_t accepted, refused;
};

static struct client sockets[SOCKETS];

static unsigned int below(struct fuzzer *fuzzer, unsigned int limit)
{
	return rand_r(&fuzzer->seed) % limit;
}

static bool one_in(struct fuzzer *fuzzer, unsigned int chances)
{
	return !below(fuzzer, chances);
}

/* Small numbers and values at the edge of a field are the interesting ones. */
static uint32_t random_value(struct fuzzer *fuzzer)
{
	uint32_t power = 1U << below(fuzzer, 32);

	switch (below(fuzzer, 4)) {
	case 0:
		return below(fuzzer, 8);
	case 1:
		return power;
	case 2:
		return power - 1;
	default:
		return below(fuzzer, 0x100);
	}
}

static void put_random_event(struct fuzzer *fuzzer, struct message *request)
{
	struct event event = work_event(below(fuzzer, WORK_KINDS));

	if (one_in(fuzzer, 2))
		event.code = random_value(fuzzer);
	if (one_in(fuzzer, 2))
		event.umask = random_value(fuzzer);
	if (one_in(fuzzer, 3))
		event.counters = random_value(fuzzer);
	put_event(request, &event);
}

static void build(struct fuzzer *fuzzer, struct message *request)
{
	int command = one_in(fuzzer, 2) ? FPMSR_CMD_WINDOW : below(fuzzer, FPMSR_CMD_MAX + 2);

	message_init(request, sockets[0].family, command, NLM_F_ACK);

	if (command == FPMSR_CMD_GET && one_in(fuzzer, 2))
		message_put_u32(request, FPMSR_A_CPU, random_value(fuzzer));
	if (command == FPMSR_CMD_LEASE) {
		for (int left = one_in(fuzzer, 4) ? below(fuzzer, 11) : 1; left; left--)
			put_random_event(fuzzer, request);
	}
	if (command == FPMSR_CMD_WINDOW && one_in(fuzzer, 2))
		message_put(request, FPMSR_A_END, NULL, 0);
	if (command == FPMSR_CMD_WINDOW && !one_in(fuzzer, 4))
		message_put(request, FPMSR_A_BEGIN, NULL, 0);
}

/* The message type stays, so that nothing reaches another family. */
static void damage(struct fuzzer *fuzzer, struct message *request)
{
	unsigned int payload_size = request->header.nlmsg_len - NLMSG_HDRLEN;
	uint32_t junk[2] = { random_value(fuzzer), random_value(fuzzer) };
	unsigned char *payload = (unsigned char *)request + NLMSG_HDRLEN;
	int type = below(fuzzer, FPMSR_A_MAX + 2);

	switch (below(fuzzer, 5)) {
	case 0:
		message_put(request, type, junk, below(fuzzer, sizeof(junk) + 1));
		break;
	case 1:
		message_put(request, type | NLA_F_NESTED, junk, below(fuzzer, sizeof(junk) + 1));
		break;
	case 2:
		payload[below(fuzzer, payload_size)] = junk[0];
		break;
	case 3:
		request->header.nlmsg_flags ^= one_in(fuzzer, 2) ? NLM_F_DUMP : junk[0];
		break;
	default:
		request->header.nlmsg_len -= below(fuzzer, payload_size + 1);
	}
}

/* With shared sockets, the answers read here may be another thread's. */
static void send_and_tally(struct fuzzer *fuzzer, int fd, const struct message *request)
{
	struct {
		struct nlmsghdr header;
		struct nlmsgerr ack;
	} answer;

	check(send(fd, request, request->header.nlmsg_len, 0) > 0);

	while (recv(fd, &answer, sizeof(answer), MSG_DONTWAIT) > 0) {
		if (answer.header.nlmsg_type == NLMSG_ERROR)
			++*(answer.ack.error ? &fuzzer->refused : &fuzzer->accepted);
	}
}

/* Closes a socket under the other threads, and keeps its descriptor valid. */
static void replace_socket(struct client *victim)
{
	struct client fresh = client_open();

	check(dup2(fresh.fd, victim->fd) >= 0);
	client_close(&fresh);
}

static void *send_burst(void *context)
{
	struct fuzzer *fuzzer = context;
	struct client *client = &sockets[below(fuzzer, SOCKETS)];

	for (int i = 0; i < REQUESTS_PER_BURST; i++) {
		struct message request;

		if (one_in(fuzzer, 20))
			client = &sockets[below(fuzzer, SOCKETS)];
		if (one_in(fuzzer, 200))
			replace_socket(client);
		if (one_in(fuzzer, 200))
			pin_to(below(fuzzer, cpu_count()));

		build(fuzzer, &request);
		if (one_in(fuzzer, 3))
			damage(fuzzer, &request);
		send_and_tally(fuzzer, client->fd, &request);
	}
	return NULL;
}

static void check_still_exact(void)
{
	struct client client = client_open();

	for (int cpu = 0; cpu < cpu_count(); cpu++)
		check_equal(counters_not_perfs(cpu), 0);

	check_equal(work_lease(&client, WORK_KINDS), 0);
	work_check_counts(&client, 100);
	client_close(&client);
}

int main(int argc, char **argv)
{
	int thread_count = cpu_count() < MAX_THREADS ? cpu_count() : MAX_THREADS;
	struct fuzzer fuzzers[MAX_THREADS] = {};
	uint64_t accepted = 0, refused = 0;
	pthread_t threads[MAX_THREADS];
	int64_t deadline;

	if (argc != 3)
		error(2, 0, "usage: fuzz-netlink SEED SECONDS");

	deadline = milliseconds() + 1000 * checked_number(argv[2]);
	pin_to(0);
	for (int i = 0; i < SOCKETS; i++)
		sockets[i] = client_open();
	for (int i = 0; i < thread_count; i++)
		fuzzers[i].seed = checked_number(argv[1]) * MAX_THREADS + i;

	/* Each burst's threads exit with whatever leases they hold. */
	do {
		for (int i = 0; i < thread_count; i++)
			threads[i] = start_thread_on(i, send_burst, &fuzzers[i]);
		for (int i = 0; i < thread_count; i++)
			check(!pthread_join(threads[i], NULL));
		check_still_exact();
	} while (milliseconds() < deadline);

	for (int i = 0; i < thread_count; i++) {
		accepted += fuzzers[i].accepted;
		refused += fuzzers[i].refused;
	}
	printf("seed %s: %" PRIu64 " requests accepted, %" PRIu64 " refused\n", argv[1], accepted,
	       refused);
	check(accepted && refused);
	return 0;
}
