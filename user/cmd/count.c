// SPDX-License-Identifier: GPL-2.0
/* The count command: the exact FLOPs of any program. */
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "cmd/cmd.h"
#include "util/terminal.h"

/* It is opened before the program runs, so that a long run is not lost to a mistyped name. */
static int open_report(const char *path, GError **error)
{
	const int fd = path ? open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666) :
			      STDERR_FILENO;

	if (fd < 0)
		fail(error, "%s: %s", path, strerror(errno));
	return fd;
}

enum status count_main(const struct options *options)
{
	g_autoptr(GError) error = NULL;
	struct machine machine;
	struct cpuset cpus;
	struct count count;
	int report = -1, status;

	cpuset_allowed(&cpus);
	machine_probe(&machine, &cpus);
	count_init(&count, options->operands);
	if (count_plan(&count, &machine, options->metrics, options->formulas, &error) &&
	    count_prove(&count, &machine, &error))
		report = open_report(options->output, &error);
	if (error) {
		say("cannot count: %s", error->message);
	} else if (count_run(&count, &machine)) {
		/* The program has ended, so standard output is free to carry the report. */
		dup2(report, STDOUT_FILENO);
		options->renderer->count(&count);
	}
	status = error ? STATUS_CANNOT_COUNT : count.status;
	count_clear(&count);
	machine_clear(&machine);
	return status;
}
