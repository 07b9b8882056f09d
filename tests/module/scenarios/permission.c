// SPDX-License-Identifier: GPL-2.0
/* Who gets an answer. */
#include <linux/capability.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "scenario.h"

#define NOBODY 65534
#define CAPABILITY(number) (1ULL << (number))

static void set_effective(uint64_t capabilities)
{
	struct __user_cap_header_struct header = { .version = _LINUX_CAPABILITY_VERSION_3 };
	struct __user_cap_data_struct data[_LINUX_CAPABILITY_U32S_3];

	check(!syscall(SYS_capget, &header, data));
	data[0].effective = data[0].permitted & capabilities;
	data[1].effective = data[1].permitted & (capabilities >> 32);
	check(!syscall(SYS_capset, &header, data));
}

static void become_nobody(uint64_t capabilities)
{
	check(!prctl(PR_SET_KEEPCAPS, 1));
	check(!setresuid(NOBODY, NOBODY, NOBODY));
	set_effective(capabilities);
}

static void check_gets_nothing(struct client client)
{
	struct description description;

	check_refused(&client, client_get(&client, CALLERS_CPU, &description), EPERM);
	check_equal(client_dump(&client, NULL, NULL), -EPERM);
	check_refused(&client, work_lease(&client, 1), EPERM);
	check_refused(&client, client_window(&client, BEGIN, NULL), EPERM);
	check_refused(&client, client_release(&client), EPERM);
}

SCENARIO(an_ordinary_user_gets_nothing)
{
	become_nobody(0);
	check_gets_nothing(client_open());
}

SCENARIO(root_of_a_user_namespace_gets_nothing)
{
	become_nobody(0);
	check(!unshare(CLONE_NEWUSER | CLONE_NEWNET));
	check_gets_nothing(client_open());
}

SCENARIO(only_perfmon_and_sys_admin_count)
{
	const uint64_t sufficient[] = { CAPABILITY(CAP_PERFMON), CAPABILITY(CAP_SYS_ADMIN) };

	become_nobody(~(sufficient[0] | sufficient[1]));
	check_gets_nothing(client_open());

	for (unsigned int i = 0; i < ARRAY_SIZE(sufficient); i++) {
		struct client client;

		set_effective(sufficient[i]);
		client = open_leased(1);
		work_check_counts(&client, ROUNDS);
		client_close(&client);
	}
}

/* The second half is a privileged program that was handed a socket as its output. */
SCENARIO(both_opener_and_sender_need_the_right)
{
	struct client client = open_leased(1);

	set_effective(0);
	check_gets_nothing(client);

	client = client_open();
	set_effective(~0ULL);
	check_gets_nothing(client);
}
