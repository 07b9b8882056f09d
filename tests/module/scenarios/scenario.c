// SPDX-License-Identifier: GPL-2.0
/* Usage: scenario NAME [AMOUNT] */
#include <error.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

#include "scenario.h"

#define MAX_SCENARIOS 100

static struct scenario {
	const char *name;
	void (*run)(void);
} scenarios[MAX_SCENARIOS];
static unsigned int scenario_count;

long amount;

void register_scenario(const char *name, void (*run)(void))
{
	check(scenario_count < MAX_SCENARIOS);
	scenarios[scenario_count++] = (struct scenario){ name, run };
}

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
	amount = argc > 2 ? checked_number(argv[2]) : 1;

	for (unsigned int i = 0; i < scenario_count; i++) {
		if (argc > 1 && !strcmp(argv[1], scenarios[i].name)) {
			pin_to(0);
			scenarios[i].run();
			return 0;
		}
	}

	error(2, 0, "no such scenario");
}
