// SPDX-License-Identifier: GPL-2.0
#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "check.h"
#include "system.h"

pid_t start_child(void (*run)(void *context), void *context)
{
	pid_t child = fork();

	check(child >= 0);
	if (!child) {
		run(context);
		exit(0);
	}
	return child;
}

void check_child_passed(pid_t child)
{
	int status;

	check_equal(waitpid(child, &status, 0), child);
	check_equal(status, 0);
}

void run_in_child(void (*run)(void *context), void *context)
{
	check_child_passed(start_child(run, context));
}

pthread_t start_thread_on(int cpu, void *(*run)(void *context), void *context)
{
	pthread_attr_t attributes;
	pthread_t thread;
	cpu_set_t set;

	CPU_ZERO(&set);
	CPU_SET(cpu, &set);
	pthread_attr_init(&attributes);
	pthread_attr_setaffinity_np(&attributes, sizeof(set), &set);
	check(!pthread_create(&thread, &attributes, run, context));
	pthread_attr_destroy(&attributes);
	return thread;
}

void run_in_thread(void *(*run)(void *context), void *context)
{
	check(!pthread_join(start_thread_on(sched_getcpu(), run, context), NULL));
}

int64_t milliseconds(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

void write_setting(const char *path, const char *value)
{
	int fd = open(path, O_WRONLY);

	check_at(path, 0, "writing", write(fd, value, strlen(value)) > 0);
	close(fd);
}

void write_number(const char *path, long value)
{
	char text[32];

	snprintf(text, sizeof(text), "%ld", value);
	write_setting(path, text);
}
