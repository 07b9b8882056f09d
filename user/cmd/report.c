// SPDX-License-Identifier: GPL-2.0
/* The report command: merges the saved runs of many hosts. */
#include <unistd.h>

#include "cmd/cmd.h"
#include "fleet/fleet.h"
#include "util/terminal.h"

static bool read_operand(const char *operand, const struct stream_sink *sink)
{
	g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
	g_autoptr(GError) error = NULL;
	const char *path;

	if (!g_file_test(operand, G_FILE_TEST_IS_DIR))
		return stream_read(operand, sink);
	/* Any name will do: clush --outdir calls each file after its host. */
	if (folder_list(operand, NULL, paths, &error) && !paths->len)
		fail(&error, "%s: there is no file in this folder", operand);
	if (error && !sink->damage(error, sink->data))
		return false;
	for_each_item(path, paths)
		if (!stream_read(path, sink))
			return false;
	return true;
}

enum status report_main(const struct options *options)
{
	struct fleet fleet;
	struct intake *intake;
	struct stream_sink sink;
	const char *operand;
	enum status status;

	if (!options->files->len && isatty(STDIN_FILENO)) {
		say("report needs saved runs: files, a folder, or a stream on standard input");
		return STATUS_BAD_INPUT;
	}
	fleet_init(&fleet);
	fleet.verbose = options->verbose;
	intake = intake_new(&fleet);
	sink = intake_sink(intake);
	if (!options->files->len)
		stream_read("-", &sink);
	for_each_item(operand, options->files)
		if (!read_operand(operand, &sink))
			break;
	intake_finish(intake);
	fleet_settle(&fleet, options->fail_on);
	status = fleet.status;
	if (fleet.hosts->len)
		options->renderer->fleet(&fleet);
	fleet_clear(&fleet);
	return status;
}
