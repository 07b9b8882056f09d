// SPDX-License-Identifier: GPL-2.0
/*
 * Prints what one PAPI event counts for a command, for `fpmsr-check profiler` to judge.
 *
 * Build: cc -o papi-count papi-count.c -lpapi
 * Usage: papi-count PAPI_DP_OPS COMMAND...
 */
#include <papi.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static void check(int code, const char *what)
{
	if (code < PAPI_OK) {
		fprintf(stderr, "papi-count: %s: %s\n", what, PAPI_strerror(code));
		exit(EXIT_FAILURE);
	}
}

int main(int argc, char **argv, char **environment)
{
	PAPI_option_t option = { .inherit = { .inherit = PAPI_INHERIT_ALL } };
	int events = PAPI_NULL, status;
	long long count;
	pid_t child;

	if (argc < 3) {
		fputs("usage: papi-count EVENT COMMAND...\n", stderr);
		return EXIT_FAILURE;
	}
	check(PAPI_library_init(PAPI_VER_CURRENT), "initialising");
	check(PAPI_create_eventset(&events), "creating the event set");
	check(PAPI_assign_eventset_component(events, 0), "choosing the CPU's counters");
	option.inherit.eventset = events;
	check(PAPI_set_opt(PAPI_INHERIT, &option), "counting children");
	check(PAPI_add_named_event(events, argv[1]), argv[1]);
	check(PAPI_start(events), "starting");
	if (posix_spawnp(&child, argv[2], NULL, NULL, argv + 2, environment) ||
	    waitpid(child, &status, 0) < 0 || status) {
		fprintf(stderr, "papi-count: %s failed\n", argv[2]);
		return EXIT_FAILURE;
	}
	check(PAPI_stop(events, &count), "stopping");
	printf("%lld\n", count);
	return EXIT_SUCCESS;
}
