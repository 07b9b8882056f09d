// SPDX-License-Identifier: GPL-2.0
/* Usage: scenario NAME [AMOUNT] */
#include <error.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

#include "scenario.h"

extern const struct scenario __start_scenarios[], __stop_scenarios[];

struct client open_leased(unsigned int kinds)
{
	struct client client = client_open();

	check_equal(work_lease(&client, kinds), 0);
	return client;
}

unsigned int begin_armed(struct client *client)
{
	for (int attempt = 0;; attempt++) {
		unsigned int armed;

		check(attempt < MAX_ATTEMPTS);
		check_equal(client_window(client, BEGIN, NULL), 0);

		/* A switch during the first scan could leave it incomplete. */
		armed = counters_not_perfs(sched_getcpu());
		if (armed && armed == counters_not_perfs(sched_getcpu()))
			return armed;

		check_equal(client_window(client, END, NULL), 0);
	}
}

int main(int argc, char **argv)
{
	for (const struct scenario *each = __start_scenarios; each < __stop_scenarios; each++) {
		if (argc > 1 && !strcmp(argv[1], each->name)) {
			pin_to(0);
			each->run(argc > 2 ? atol(argv[2]) : 1);
			return 0;
		}
	}

	error(2, 0, "no such scenario");
}
