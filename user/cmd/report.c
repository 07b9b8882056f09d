// SPDX-License-Identifier: GPL-2.0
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

static enum status status_of(const struct fleet *fleet, unsigned int fail_on)
{
	g_autoptr(GPtrArray) findings = g_ptr_array_new();
	const struct shared_finding *shared;

	for_each_item(shared, fleet->findings)
		g_ptr_array_add(findings, shared->finding);
	return fleet->damaged->len ? STATUS_BAD_INPUT : findings_status(findings, fail_on, true);
}

enum status report_main(const struct options *options)
{
	struct fleet fleet;
	const struct stream_sink sink = fleet_sink(&fleet);
	const char *operand;
	enum status status;

	if (!options->files->len && isatty(STDIN_FILENO)) {
		say("report needs saved runs: files, a folder, or a stream on standard input");
		return STATUS_BAD_INPUT;
	}
	fleet_init(&fleet);
	if (!options->files->len)
		stream_read("-", &sink);
	for_each_item(operand, options->files)
		if (!read_operand(operand, &sink))
			break;
	fleet_settle(&fleet);
	status = status_of(&fleet, options->fail_on);
	if (fleet.hosts->len && options->json) {
		g_autoptr(json_t) document = fleet_to_json(&fleet);

		json_print(document);
	} else if (fleet.hosts->len) {
		fleet_print(&fleet, status);
	}
	fleet_clear(&fleet);
	return status;
}
