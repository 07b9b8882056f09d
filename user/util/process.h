/* SPDX-License-Identifier: GPL-2.0 */
/* The changes that the checker makes to its own process, and starting a child without them. */
#ifndef FPMSR_UTIL_PROCESS_H
#define FPMSR_UTIL_PROCESS_H

#include <sys/types.h>

#include "util/cpuset.h"
#include "util/file.h"

#define EXIT_NOT_EXECUTABLE 126
#define EXIT_NOT_FOUND 127
#define MAX_CAPTURED_BYTES (64 * MIB)

/* Has a closed pipe or a file size limit fail the write, not kill us. Call it first of all. */
void process_init(void);
/* Raises the limit on open files as far as it goes: each CPU needs one for each counter. */
void process_allow_many_files(void);

/* Zeroed memory that stays shared with the children forked later. munmap() frees it. */
void *process_shared_memory(size_t size);

/* From now on a child gets these CPUs, in place of the caller's affinity. */
void process_confine_children(const struct cpuset *cpus);

/*
 * As fork(), but the child has the signals, limits and affinity that process_init() found.
 * With @cpus, the child runs only on those, from its first instruction on.
 */
pid_t process_fork(const struct cpuset *cpus);

/* In such a child: asks for @signal when the parent ends, and exits if it has ended already. */
void process_end_with_parent(int signal);
/* In such a child: runs the command, or says why not and returns the status that a shell would give. */
int process_exec(char *const *argv);
/*
 * Runs the command with no input, and returns its output, @with_errors or without. If it fails,
 * the result is NULL and @error says how, with the first line of its errors.
 */
GString *process_capture(char *const *argv, bool with_errors, GError **error);

/* The same in two steps, so that the program runs meanwhile. It must be finished or cancelled. */
struct capture {
	pid_t child; /* a negative errno if it could not be started */
	int output, errors;
};

struct capture capture_start(char *const *argv, bool with_errors);
GString *capture_finish(struct capture capture, GError **error);
void capture_cancel(struct capture capture);

#endif
