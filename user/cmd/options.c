// SPDX-License-Identifier: GPL-2.0
/* Parses the command line, and prints --help from the same table of options. */
#include <getopt.h>
#include <math.h>
#include <string.h>

#include "cmd/cmd.h"
#include "model/finding.h"
#include "sources/source.h"
#include "util/deadline.h"
#include "util/nearest.h"
#include "util/terminal.h"

#define MAX_MATMUL 10000
#define MAX_DEADLINE_SECONDS 1e6
#define DEFAULT_MAX_ULP 16

#define CHECK BIT(COMMAND_CHECK)
#define AUDIT BIT(COMMAND_AUDIT)
#define COUNT BIT(COMMAND_COUNT_FLOPS)
#define WORK BIT(COMMAND_WORK)
#define PROFILER BIT(COMMAND_PROFILER)
#define DISCOVER BIT(COMMAND_DISCOVER)
#define NUMERICS BIT(COMMAND_NUMERICS)
#define REPORT BIT(COMMAND_REPORT)
#define EVERY (BIT(COMMAND_COUNT) - 1)

/* Values for getopt_long(); those of options without a letter lie beyond all characters. */
enum option_id {
	OPTION_CPUS = 'C',
	OPTION_OUTPUT = 'o',
	OPTION_VERSION = 'V',
	OPTION_HELP = 'h',
	OPTION_CPU = 256,
	OPTION_RUN,
	OPTION_TOOL,
	OPTION_METRIC,
	OPTION_MAPPING,
	OPTION_FORMULA,
	OPTION_EVENT,
	OPTION_MATRIX,
	OPTION_PAPI,
	OPTION_MATMUL,
	OPTION_FIX,
	OPTION_FORCE,
	OPTION_FAIL_ON,
	OPTION_BASELINE,
	OPTION_DEADLINE,
	OPTION_READ,
	OPTION_SECONDS,
	OPTION_SCALE,
	OPTION_QUIET,
	OPTION_LIST,
	OPTION_FUNCTION,
	OPTION_MAX_ULP,
	OPTION_FTZ,
	OPTION_VERBOSE,
	OPTION_FORMAT,
	OPTION_JSON,
};

static const struct option_spec {
	enum option_id id;
	unsigned int commands;
	const char *name;
	const char *value;
	const char *help;
} specs[] = {
	{ OPTION_CPUS, CHECK | PROFILER | DISCOVER | NUMERICS, "cpus", "LIST",
	  "run on these CPUs: 0,4-7" },
	{ OPTION_CPU, AUDIT, "cpu", "NAME", "judge for this CPU, such as zen4; may be repeated" },
	{ OPTION_RUN, AUDIT, "run", "SAVED.json", "judge against a saved run's measured matrix" },
	{ OPTION_TOOL, CHECK, "tool", "A,B", "judge only these: papi, perf, likwid, or none" },
	{ OPTION_METRIC, CHECK | AUDIT | COUNT | PROFILER, "metric", "A,B",
	  "the metrics to report, such as DP_OPS" },
	{ OPTION_MAPPING, CHECK, "mapping", "FILE|DIR",
	  "judge these files of definitions instead" },
	{ OPTION_FORMULA, CHECK | AUDIT | COUNT, "formula", "NAME=EXPR",
	  "use this formula: DP_OPS=r01c7+2*r04c7" },
	{ OPTION_EVENT, CHECK, "event", "NAME|rHEX", "add an event to the matrix, and print it" },
	{ OPTION_MATRIX, CHECK, "matrix", NULL, "print every FP event under every workload" },
	{ OPTION_PAPI, CHECK, "papi", "LIBRARY", "judge this libpapi" },
	{ OPTION_MATMUL, CHECK, "matmul", "N", "also count an N x N matrix product" },
	{ OPTION_FIX, CHECK | AUDIT, "fix", "OUT", "write the table again, wrong lines mended" },
	{ OPTION_FORCE, CHECK | AUDIT, "force", NULL,
	  "let --fix replace a file that would change" },
	{ OPTION_FAIL_ON, CHECK | AUDIT | REPORT, "fail-on", "WHAT,...",
	  "verdicts, or odd-cpu, that give exit 1" },
	{ OPTION_BASELINE, CHECK | AUDIT, "baseline", "SAVED.json",
	  "report only what is new since that run" },
	{ OPTION_DEADLINE, CHECK | DISCOVER, "deadline", "SECONDS",
	  "stop measuring after this time" },
	{ OPTION_OUTPUT, COUNT, "output", "FILE", "report there, and not on standard error" },
	{ OPTION_READ, PROFILER, "read", "REGEX", "its first group is the tool's number" },
	{ OPTION_SECONDS, PROFILER, "seconds", "REGEX",
	  "the same for the time, if that number is a rate" },
	{ OPTION_SCALE, PROFILER, "scale", "X", "what to multiply it by: 1e6 for MFLOP/s" },
	{ OPTION_QUIET, WORK, "quiet", NULL, "print nothing" },
	{ OPTION_LIST, WORK, "list", NULL, "list the workloads that can run here" },
	{ OPTION_FUNCTION, NUMERICS, "function", "NAME", "run only this check" },
	{ OPTION_MAX_ULP, NUMERICS, "max-ulp", "X", "the largest error that passes (16)" },
	{ OPTION_FTZ, NUMERICS, "ftz", NULL, "declare that denormals are flushed to zero" },
	{ OPTION_VERBOSE, CHECK | AUDIT | REPORT, "verbose", NULL,
	  "print every finding, with its proof and fix" },
	{ OPTION_FORMAT, CHECK | AUDIT | REPORT, "format", "FORMAT",
	  "text, json, prometheus or github" },
	{ OPTION_JSON, EVERY, "json", NULL, "print one JSON object" },
	{ OPTION_HELP, EVERY, "help", NULL, "print this help" },
	{ OPTION_VERSION, EVERY, "version", NULL, "print the version" },
};

static void print_help(enum command command)
{
	const struct command_spec *about = &commands[command];

	print_line("Usage: fpmsr-check%s%s [OPTION]...%s", *about->name ? " " : "", about->name,
		   about->operands);
	print_line("%c%s.", g_ascii_toupper(*about->help), about->help + 1);
	print_newline();
	for (const struct option_spec *spec = specs; spec < specs + ARRAY_SIZE(specs); spec++) {
		g_autofree char *form = g_strjoin(" ", spec->name, spec->value, NULL);
		const char letter[] = { '-', (char)spec->id, ',', 0 };

		if (spec->commands & BIT(command))
			print_line("  %3s --%-20s %s", spec->id < OPTION_CPU ? letter : "", form,
				   spec->help);
	}
	print_newline();
	if (command == COMMAND_CHECK) {
		print_line("Other commands, each with its own --help:");
		for (size_t i = COMMAND_CHECK + 1; i < COMMAND_COUNT; i++)
			print_line("  %-9s %s", commands[i].name, commands[i].help);
		print_newline();
	}
	if (about->passes_status)
		print_line(
			"Exit: the program's; 125 if it cannot count, 126 or 127 if it cannot be run.");
	else
		print_line(
			"Exit: 0 nothing wrong, 1 a fault, 2 bad usage or input, 77 not measured.");
}

static bool add_list(GPtrArray *items, const char *list)
{
	g_auto(GStrv) parts = g_strsplit(list, ",", -1);
	const guint before = items->len;

	for (char **part = parts; *part; part++)
		if (*g_strstrip(*part))
			g_ptr_array_add(items, g_strdup(*part));
	return items->len > before;
}

static bool parse_fail_on(unsigned int *fail_on, const char *list)
{
	g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
	const char *name;

	add_list(names, list);
	*fail_on = 0;
	for_each_item(name, names) {
		enum verdict verdict;

		if (same_name(name, "odd-cpu"))
			*fail_on |= FAIL_ON_ODD_CPU;
		else if (verdict_parse(name, &verdict))
			*fail_on |= BIT(verdict);
		else
			return false;
	}
	return *fail_on;
}

static bool parse_tools(struct options *options, const char *list)
{
	g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
	const char *name;

	options->tools_named = add_list(names, list);
	for_each_item(name, names) {
		if (!source_bit(source_named(name)))
			return same_name(name, "none") && names->len == 1;
		options->tools |= source_bit(source_named(name));
	}
	return options->tools_named;
}

static bool parse_format(struct options *options, const char *name)
{
	for (options->renderer = renderers; options->renderer < renderers + OUTPUT_COUNT;
	     options->renderer++)
		if (same_name(options->renderer->name, name))
			return true;
	return false;
}

static bool parse_real(double *real, const char *text)
{
	char *end;

	*real = g_ascii_strtod(text, &end);
	return end != text && !*end && isfinite(*real) && *real >= 0;
}

static const char *parse_deadline(const char *text)
{
	double seconds;

	if (!parse_real(&seconds, text) || seconds <= 0 || seconds > MAX_DEADLINE_SECONDS)
		return "a number of seconds above 0";
	deadline_set(seconds);
	return NULL;
}

static const char *parse_matmul(unsigned int *order, const char *text)
{
	guint64 number;

	if (!g_ascii_string_to_unsigned(text, 10, 1, MAX_MATMUL, &number, NULL))
		return "a whole number from 1 to " G_STRINGIFY(MAX_MATMUL);
	*order = number;
	return NULL;
}

/* Returns NULL, or what the option would have accepted. */
static const char *take_option(struct options *options, enum option_id id, const char *value)
{
	switch (id) {
	case OPTION_CPUS:
		options->cpus_named = true;
		return cpuset_parse(&options->cpus, value) ? NULL : "a CPU list such as 0,4-7";
	case OPTION_TOOL:
		return parse_tools(options, value) ? NULL :
						     "a list of papi, perf and likwid, or none";
	case OPTION_METRIC:
		return add_list(options->metrics, value) ? NULL : "metric names";
	case OPTION_FUNCTION:
		return add_list(options->functions, value) ? NULL : "a function's name";
	case OPTION_FAIL_ON:
		return parse_fail_on(&options->fail_on, value) ?
			       NULL :
			       "mis-mapped, miscounts, limited, estimated, unavailable, not-measured or odd-cpu";
	case OPTION_MAX_ULP:
		return parse_real(&options->max_ulp, value) ? NULL : "a number from 0 up";
	case OPTION_DEADLINE:
		return parse_deadline(value);
	case OPTION_MATMUL:
		return parse_matmul(&options->matmul, value);
	case OPTION_MAPPING:
		g_ptr_array_add(options->files, g_strdup(value));
		break;
	case OPTION_FORMULA:
		g_ptr_array_add(options->formulas, g_strdup(value));
		break;
	case OPTION_EVENT:
		g_ptr_array_add(options->events, g_strdup(value));
		break;
	case OPTION_CPU:
		return add_list(options->cpu_names, value) &&
				       options->cpu_names->len <= MAX_TARGETS ?
			       NULL :
			       "the names of up to " G_STRINGIFY(MAX_TARGETS) " CPUs";
	case OPTION_SCALE:
		return parse_real(&options->scale, value) && options->scale ? NULL :
									      "a number above 0";
	case OPTION_OUTPUT:
		options->output = value;
		break;
	case OPTION_READ:
		options->read = value;
		break;
	case OPTION_SECONDS:
		options->seconds = value;
		break;
	case OPTION_QUIET:
		options->quiet = true;
		break;
	case OPTION_LIST:
		options->list = true;
		break;
	case OPTION_RUN:
		options->run = value;
		break;
	case OPTION_PAPI:
		options->papi = value;
		break;
	case OPTION_FIX:
		options->fix = value;
		break;
	case OPTION_BASELINE:
		options->baseline = value;
		break;
	case OPTION_MATRIX:
		options->matrix = true;
		break;
	case OPTION_VERBOSE:
		options->verbose = true;
		break;
	case OPTION_FORCE:
		options->force = true;
		break;
	case OPTION_FTZ:
		options->ftz = true;
		break;
	case OPTION_FORMAT:
		return parse_format(options, value) ? NULL : "text, json, prometheus or github";
	case OPTION_JSON:
		options->renderer = &renderers[OUTPUT_JSON];
		break;
	case OPTION_HELP:
		print_help(options->command);
		options->answered = true;
		break;
	case OPTION_VERSION:
		print_line("fpmsr-check %s", FPMSR_VERSION);
		options->answered = true;
		break;
	}
	return value && !*value ? "a name" : NULL;
}

static const struct option_spec *find_spec(enum command command, int id)
{
	for (size_t i = 0; i < ARRAY_SIZE(specs); i++)
		if ((int)specs[i].id == id && specs[i].commands & BIT(command))
			return &specs[i];
	return NULL;
}

static bool read_options(struct options *options, int argc, char **argv, GError **error)
{
	struct option longs[ARRAY_SIZE(specs) + 1] = {};

	/* Those of other commands too, or --cpu would pass as short for --cpus. */
	for (size_t i = 0; i < ARRAY_SIZE(specs); i++)
		longs[i] = (struct option){ specs[i].name, !!specs[i].value, NULL, specs[i].id };
	optind = 0;
	while (!options->answered) {
		int index = -1;
		const int id = getopt_long(argc, argv,
					   commands[options->command].runs_command ? "+:C:o:hV" :
										     ":C:o:hV",
					   longs, &index);
		const struct option_spec *spec = find_spec(options->command, id);
		const char *accepted;

		if (id < 0)
			break;
		if (id == ':')
			return fail(error, "%s needs a value", argv[optind - 1]);
		if (!spec && index >= 0)
			return fail(error, "--%s is not an option of this command",
				    longs[index].name);
		if (!spec && (id != '?' || (optopt > 0 && optopt < OPTION_CPU)))
			return fail(error, "unknown option -%c", id == '?' ? optopt : id);
		if (!spec)
			return fail(error, "unknown option %s", argv[optind - 1]);
		accepted = take_option(options, spec->id, optarg);
		if (accepted)
			return fail(error, "--%s takes %s, not '%s'", spec->name, accepted, optarg);
	}
	return true;
}

static bool choose_cpus(struct options *options, GError **error)
{
	struct cpuset allowed, online, absent = options->cpus;
	g_autofree char *list = NULL;

	cpuset_reachable(&allowed);
	if (!cpuset_load(&online, "/sys/devices/system/cpu/online"))
		online = allowed;
	cpuset_remove(&absent, &online);
	list = cpuset_format(&absent);
	if (*list)
		return fail(error, "-C: CPU %s is not online", list);
	if (!cpuset_count(&options->cpus))
		options->cpus = online;
	options->not_checked = options->cpus;
	cpuset_remove(&options->not_checked, &allowed);
	cpuset_remove(&options->cpus, &options->not_checked);
	return cpuset_count(&options->cpus) ||
	       fail(error, "-C: none of these CPUs is in this process's cpuset");
}

static bool refuse_operand(const char *operand, GError **error)
{
	g_autoptr(GPtrArray) names = g_ptr_array_new();
	g_autofree char *hint = NULL;

	for (enum command command = COMMAND_CHECK + 1; command < COMMAND_COUNT; command++)
		if (!same_name(operand, commands[command].name))
			g_ptr_array_add(names, (void *)commands[command].name);
	hint = nearest_names(operand, names);
	return fail(error, "unexpected '%s'%s", operand, hint);
}

bool options_parse(struct options *options, int argc, char **argv, GError **error)
{
	*options = (struct options){
		.files = g_ptr_array_new_with_free_func(g_free),
		.metrics = g_ptr_array_new_with_free_func(g_free),
		.events = g_ptr_array_new_with_free_func(g_free),
		.cpu_names = g_ptr_array_new_with_free_func(g_free),
		.formulas = g_ptr_array_new_with_free_func(g_free),
		.functions = g_ptr_array_new_with_free_func(g_free),
		.renderer = &renderers[OUTPUT_TEXT],
		.fail_on = FAIL_ON_DEFAULT,
		.max_ulp = DEFAULT_MAX_ULP,
		.scale = 1,
	};
	for (enum command command = COMMAND_CHECK + 1; command < COMMAND_COUNT; command++)
		if (argc > 1 && same_name(argv[1], commands[command].name))
			options->command = command;
	if (options->command != COMMAND_CHECK) {
		argc--;
		argv++;
	}
	if (!read_options(options, argc, argv, error))
		return false;
	if (options->answered)
		return true;
	if (optind < argc && !*commands[options->command].operands)
		return refuse_operand(argv[optind], error);
	if (commands[options->command].runs_command && optind == argc)
		return fail(error, "%s needs a command to run", commands[options->command].name);
	options->operands = argv + optind;
	while (optind < argc)
		g_ptr_array_add(options->files, g_strdup(argv[optind++]));
	if (options->command == COMMAND_AUDIT && options->renderer == &renderers[OUTPUT_PROMETHEUS])
		return fail(
			error,
			"--format prometheus counts CPUs, so it is for the live check and report");
	if (options->force && !options->fix)
		return fail(error, "--force is only for --fix");
	if (options->tools_named && (options->files->len || options->formulas->len))
		return fail(
			error,
			"--mapping or --formula replaces the installed tools, so --tool does not go with it");
	if (options->cpu_names->len && options->run)
		return fail(error, "--cpu and --run exclude each other");
	return !find_spec(options->command, OPTION_CPUS) || choose_cpus(options, error);
}

void options_clear(struct options *options)
{
	g_ptr_array_unref(options->files);
	g_ptr_array_unref(options->metrics);
	g_ptr_array_unref(options->events);
	g_ptr_array_unref(options->cpu_names);
	g_ptr_array_unref(options->formulas);
	g_ptr_array_unref(options->functions);
}
