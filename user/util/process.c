// SPDX-License-Identifier: GPL-2.0
/* Remembers what the caller gave this process, so that a child can be given the same. */
#include <errno.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "util/process.h"

static const int ignored_signals[] = { SIGPIPE, SIGXFSZ };

static struct {
	bool saved;
	struct sigaction actions[ARRAY_SIZE(ignored_signals)];
	struct rlimit files;
	struct cpuset cpus;
} inherited;

void process_init(void)
{
	const struct sigaction ignore = { .sa_handler = SIG_IGN };

	for (size_t i = 0; i < ARRAY_SIZE(ignored_signals); i++)
		sigaction(ignored_signals[i], &ignore, &inherited.actions[i]);
	getrlimit(RLIMIT_NOFILE, &inherited.files);
	cpuset_allowed(&inherited.cpus);
	inherited.saved = true;
}

void process_allow_many_files(void)
{
	struct rlimit limit;

	if (getrlimit(RLIMIT_NOFILE, &limit))
		return;
	limit.rlim_cur = limit.rlim_max;
	setrlimit(RLIMIT_NOFILE, &limit);
}

static void restore_inherited(bool with_affinity)
{
	for (size_t i = 0; i < ARRAY_SIZE(ignored_signals); i++)
		sigaction(ignored_signals[i], &inherited.actions[i], NULL);
	setrlimit(RLIMIT_NOFILE, &inherited.files);
	if (with_affinity)
		cpuset_confine(&inherited.cpus);
}

pid_t process_fork(const struct cpuset *cpus)
{
	struct cpuset own;
	int fork_errno;
	pid_t child;

	cpuset_allowed(&own);
	if (cpus && cpuset_confine(cpus))
		return -1;
	child = fork();
	fork_errno = errno;
	if (child)
		cpuset_confine(&own);
	else if (inherited.saved)
		restore_inherited(!cpus);
	errno = fork_errno;
	return child;
}
