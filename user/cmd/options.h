/* SPDX-License-Identifier: GPL-2.0 */
/* The command line of every command. */
#ifndef FPMSR_CMD_OPTIONS_H
#define FPMSR_CMD_OPTIONS_H

#include "cmd/renderer.h"

enum command {
	COMMAND_CHECK,
	COMMAND_AUDIT,
	COMMAND_COUNT_FLOPS,
	COMMAND_WORK,
	COMMAND_PROFILER,
	COMMAND_DISCOVER,
	COMMAND_NUMERICS,
	COMMAND_REPORT,
	COMMAND_INFO,
	COMMAND_COUNT,
};

struct options {
	enum command command;
	struct cpuset cpus; /* to run on: -C, or all that the caller's cpuset allows */
	struct cpuset not_checked; /* asked for or online, but outside the caller's cpuset */
	GPtrArray *files; /* operands, or --mapping */
	GPtrArray *metrics;
	GPtrArray *events;
	GPtrArray *functions;
	GPtrArray *cpu_names;
	GPtrArray *formulas;
	const char *run;
	const char *output; /* -o */
	const char *read, *seconds; /* regular expressions */
	char **operands; /* a command to run, or NULL */
	const char *papi;
	const char *fix;
	const char *baseline;
	unsigned int fail_on; /* see FAIL_ON_DEFAULT */
	unsigned int tools; /* a bit for each source */
	bool tools_named;
	bool verbose;
	unsigned int matmul;
	double max_ulp;
	double scale;
	bool cpus_named;
	bool quiet;
	bool list;
	bool force;
	bool ftz;
	bool matrix;
	const struct renderer *renderer;
	bool answered; /* --help or --version: nothing is left to do */
};

bool options_parse(struct options *options, int argc, char **argv, GError **error);
void options_clear(struct options *options);

#endif
