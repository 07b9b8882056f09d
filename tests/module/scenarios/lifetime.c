// SPDX-License-Identifier: GPL-2.0
/* A lease ends with its socket or the module, and serves only its own thread. */
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "perf.h"
#include "scenario.h"
#include "system.h"

#define LEASES_PER_CPU 16
#define INHERITED_FD 100
#define PORT_ID 0x7e57

SCENARIO(closing_releases)
{
	unsigned int room = perf_free_counters();
	struct client client = open_leased(WORK_KINDS);

	check(perf_free_counters() < room);
	begin_armed(&client);
	client_close(&client);
	check_equal(counters_not_perfs(0), 0);
	check_equal(perf_free_counters(), room);
}

static void check_not_the_owner(void *client)
{
	check_refused((struct client *)client, client_window(client, END, NULL), EPERM);
	check_refused((struct client *)client, client_window(client, BEGIN, NULL), EPERM);
}

static void *check_thread_is_not_the_owner(void *client)
{
	check_not_the_owner(client);
	return NULL;
}

SCENARIO(children_and_threads_cannot_use_a_lease)
{
	struct client client = open_leased(WORK_KINDS);

	begin_armed(&client);
	run_in_child(check_not_the_owner, &client);
	run_in_thread(check_thread_is_not_the_owner, &client);
	check_equal(client_window(&client, END, NULL), 0);
	work_check_counts(&client, ROUNDS);
}

static void *lease_and_begin(void *client)
{
	check_equal(work_lease(client, WORK_KINDS), 0);
	begin_armed(client);
	return NULL;
}

static void check_taking_over(struct client *client)
{
	check_equal(counters_not_perfs(0), 0);
	check_not_the_owner(client);
	check_equal(work_lease(client, WORK_KINDS), 0);
	work_check_counts(client, ROUNDS);
}

SCENARIO(a_lease_outlives_its_thread_harmlessly)
{
	struct client client = client_open();

	run_in_thread(lease_and_begin, &client);
	check_taking_over(&client);
}

/* Sends or receives one descriptor. */
static int transfer(int channel, int fd)
{
	alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(fd))] = {};
	struct msghdr message = { .msg_control = control, .msg_controllen = sizeof(control) };
	struct cmsghdr *header = CMSG_FIRSTHDR(&message);

	*header = (struct cmsghdr){ CMSG_LEN(sizeof(fd)), SOL_SOCKET, SCM_RIGHTS };
	memcpy(CMSG_DATA(header), &fd, sizeof(fd));
	check_equal(fd < 0 ? recvmsg(channel, &message, 0) : sendmsg(channel, &message, 0), 0);
	memcpy(&fd, CMSG_DATA(header), sizeof(fd));
	return fd;
}

static void pass_an_open_window(void *channel)
{
	struct client client = client_open();

	lease_and_begin(&client);
	transfer(*(int *)channel, client.fd);
}

SCENARIO(a_passed_socket_needs_a_new_lease)
{
	struct client client = client_open();
	int channel[2];

	check(!socketpair(AF_UNIX, SOCK_DGRAM, 0, channel));
	run_in_child(pass_an_open_window, &channel[0]);
	client.fd = transfer(channel[1], -1);
	check_taking_over(&client);
}

static void *release(void *client)
{
	check_equal(client_release(client), 0);
	return NULL;
}

SCENARIO(another_cpu_can_release_an_open_window)
{
	unsigned int room = perf_free_counters();
	struct client client = client_open();

	for (int i = 0; i < 10; i++) {
		pthread_t thread;

		check_equal(work_lease(&client, WORK_KINDS), 0);
		begin_armed(&client);
		thread = start_thread_on(1, release, &client);

		/* Spinning keeps the window armed until the other CPU takes it away. */
		while (pthread_tryjoin_np(thread, NULL))
			;
		check_equal(counters_not_perfs(0), 0);
		check_equal(perf_free_counters(), room);
	}
}

SCENARIO(a_lease_survives_exec)
{
	struct client client = open_leased(WORK_KINDS);

	check_equal(dup2(client.fd, INHERITED_FD), INHERITED_FD);
	begin_armed(&client);
	check(!execl("/proc/self/exe", "scenario", "after_exec", NULL));
}

/* An exec that makes the process undumpable detaches its perf events. */
SCENARIO(a_lease_survives_a_setuid_exec)
{
	check(!setresuid(65534, 0, 0));
	a_lease_survives_exec();
}

SCENARIO(after_exec)
{
	struct client client = client_open();

	client.fd = INHERITED_FD;
	check_equal(client_window(&client, END, NULL), 0);
	check_equal(counters_not_perfs(0), 0);
	work_check_counts(&client, ROUNDS);
}

/* The other CPU binds the id the moment that it is free, before the old lease is reaped. */
static void *reuse_port_id(void *times)
{
	for (long i = 0; i < *(long *)times; i++) {
		struct client client;
		int err;

		while ((err = client_try_open(&client, PORT_ID)) == -EADDRINUSE)
			;
		check_equal(err, 0);
		check_refused(&client, client_window(&client, BEGIN, NULL), EBADFD);
		check_equal(work_lease(&client, 1), 0);
		work_check_counts(&client, ROUNDS);
		client_close(&client);
	}
	return NULL;
}

SCENARIO(a_reused_port_id_inherits_nothing)
{
	pthread_t rival = start_thread_on(1, reuse_port_id, &amount);

	reuse_port_id(&amount);
	check(!pthread_join(rival, NULL));
}

SCENARIO(namespaces_keep_equal_port_ids_apart)
{
	struct client outer, inner;

	check_equal(client_try_open(&outer, PORT_ID), 0);
	check_equal(work_lease(&outer, 1), 0);

	check(!unshare(CLONE_NEWNET));
	check_equal(client_try_open(&inner, PORT_ID), 0);
	check_refused(&inner, client_window(&inner, BEGIN, NULL), EBADFD);
	check_equal(work_lease(&inner, 1), 0);
	work_check_counts(&inner, ROUNDS);
	client_close(&inner);

	work_check_counts(&outer, ROUNDS);
}

SCENARIO(unloading_ends_an_open_window)
{
	unsigned int room = perf_free_counters();
	struct client client = open_leased(WORK_KINDS);

	begin_armed(&client);
	check(!syscall(SYS_delete_module, "fpmsr", 0));
	check_equal(counters_not_perfs(0), 0);
	check_equal(perf_free_counters(), room);
	check_equal(client_window(&client, END, NULL), -ENOENT);
	client_close(&client);
}

static void lease_for_ever(void *)
{
	for (int cpu = 0;; cpu = (cpu + 1) % cpu_count()) {
		struct client client;

		pin_to(cpu);
		client = open_leased(WORK_KINDS);
		for (int i = 0; i < 3; i++)
			work_check_counts(&client, ROUNDS);
		client_close(&client);
	}
}

SCENARIO(sigkill_at_any_point)
{
	for (long i = 0; i < amount; i++) {
		pid_t victim = start_child(lease_for_ever, NULL);
		int status;

		usleep(random() % 20000);
		check(!kill(victim, SIGKILL));
		check_equal(waitpid(victim, &status, 0), victim);
		check_equal(status, SIGKILL);
		for (int cpu = 0; cpu < cpu_count(); cpu++)
			check_equal(counters_not_perfs(cpu), 0);
	}
}

static void *lease_one_counter(void *client)
{
	struct event event = branch_misses();

	check_equal(client_lease(client, &event, 1), 0);
	return NULL;
}

/* Exactly the whole quota must be free, so this tests the cap and finds any lease left behind. */
SCENARIO(nothing_is_left)
{
	struct client client;

	for (int cpu = 0; cpu < cpu_count(); cpu++)
		check_equal(counters_not_perfs(cpu), 0);

	for (int i = 0; i < LEASES_PER_CPU * cpu_count(); i++) {
		client = client_open();
		run_in_thread(lease_one_counter, &client);
	}

	client = client_open();
	check_refused(&client, work_lease(&client, 1), EDQUOT);
}
