/* SPDX-License-Identifier: GPL-2.0 */
/* The commands: options in, report out, exit status back. */
#ifndef FPMSR_CMD_CMD_H
#define FPMSR_CMD_CMD_H

#include "check/check.h"
#include "cmd/options.h"

struct command_spec {
	const char *name;
	const char *operands;
	const char *help;
	enum status (*main)(const struct options *options);
	bool runs_command; /* its operands are another command, whose options are not ours */
	bool passes_status; /* it exits as that command does, so its own failures give 125 */
};

extern const struct command_spec commands[COMMAND_COUNT];

enum status check_main(const struct options *options);
enum status audit_main(const struct options *options);
enum status count_main(const struct options *options);
enum status work_main(const struct options *options);
enum status profiler_main(const struct options *options);
enum status discover_main(const struct options *options);
enum status numerics_main(const struct options *options);
enum status report_main(const struct options *options);
enum status info_main(const struct options *options);

/* Completes @request from the options that check and audit share, runs it and prints @result. */
enum status run_pipeline(const struct options *options, struct request *request,
			 struct result *result);

#endif
