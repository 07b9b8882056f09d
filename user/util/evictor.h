/* SPDX-License-Identifier: GPL-2.0 */
/* Moves pinned threads off a CPU that another task holds, so that they can end. */
#ifndef FPMSR_UTIL_EVICTOR_H
#define FPMSR_UTIL_EVICTOR_H

#include <sys/types.h>

#include "util/base.h"

/*
 * It is a process of its own. A starved thread may hold a lock, such as the kernel's on the address
 * space, that stops every other thread of its process.
 */
struct evictor {
	pid_t pid;
	gint *evicted; /* for each CPU: set before its thread is moved */
};

/* Watches the threads that the caller starts from now on. There must be a deadline. */
void evictor_start(struct evictor *evictor);
void evictor_stop(struct evictor *evictor);

/*
 * Returns the child's wait status. Even a killed thread must run in order to end, so under a
 * deadline its threads are moved to the caller's CPU.
 */
int kill_and_reap(pid_t child);

#endif
