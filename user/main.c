// SPDX-License-Identifier: GPL-2.0
/* fpmsr-check: parses the options and runs one command. */
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "cmd/cmd.h"
#include "util/process.h"
#include "util/terminal.h"

int main(int argc, char **argv)
{
	g_autoptr(GError) error = NULL;
	enum status failure, status = STATUS_OK;
	struct options options;

	process_init();
	options_parse(&options, argc, argv, &error);
	failure = commands[options.command].passes_status ? STATUS_CANNOT_COUNT : STATUS_BAD_INPUT;
	if (error) {
		say("%s; see --help", error->message);
		status = failure;
	} else if (!options.answered) {
		status = commands[options.command].main(&options);
	}
	options_clear(&options);
	if (fflush(stdout) || ferror(stdout)) {
		/* A reader such as head has all that it wants. */
		if (errno != EPIPE)
			say("cannot write the report: %s", strerror(errno));
		return failure;
	}
	return status;
}
