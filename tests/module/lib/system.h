/* SPDX-License-Identifier: GPL-2.0 */
/* Processes, threads, time and kernel settings. */
#ifndef SYSTEM_H
#define SYSTEM_H

#include <pthread.h>
#include <stdint.h>
#include <sys/types.h>

pid_t start_child(void (*run)(void *context), void *context);
void check_child_passed(pid_t child);
void run_in_child(void (*run)(void *context), void *context);
pthread_t start_thread_on(int cpu, void *(*run)(void *context), void *context);
void run_in_thread(void *(*run)(void *context), void *context);

int64_t milliseconds(void);

void write_setting(const char *path, const char *value);
void write_number(const char *path, long value);

#endif
