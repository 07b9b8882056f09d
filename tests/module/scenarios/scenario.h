/* SPDX-License-Identifier: GPL-2.0 */
#ifndef SCENARIO_H
#define SCENARIO_H

#include <errno.h>

#include "check.h"
#include "client.h"
#include "cpu.h"
#include "work.h"

/* Short enough that few windows meet a timer tick. */
#define ROUNDS 1000

struct scenario {
	const char *name;
	void (*run)(long amount);
};

/* Defines what "scenario NAME [AMOUNT]" runs. It starts pinned to CPU 0, and passes by returning. */
#define SCENARIO(name)                                                                           \
	static void name(long amount);                                                           \
	static const struct scenario scenario_##name                                             \
		__attribute__((used, section("scenarios"), aligned(sizeof(void *)))) = { #name,  \
											 name }; \
	static void name(long amount __attribute__((unused)))

/* A refusal must come with its reason. */
#define check_refused(client, call, error)      \
	do {                                    \
		check_equal(call, -(error));    \
		check((client)->error_text[0]); \
	} while (0)

/* A socket that holds a lease of the first @kinds work events. */
struct client open_leased(unsigned int kinds);

/* Opens a window that is still armed on return, and gives the counters that it took. */
unsigned int begin_armed(struct client *client);

#endif
