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

/* The command line's AMOUNT, for the scenarios that take one. */
extern long amount;

void register_scenario(const char *name, void (*run)(void));

/* Defines what "scenario NAME" runs. It starts pinned to CPU 0, and passes by returning. */
#define SCENARIO(name)                                                 \
	static void name(void);                                        \
	__attribute__((constructor)) static void register_##name(void) \
	{                                                              \
		register_scenario(#name, name);                        \
	}                                                              \
	static void name(void)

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
