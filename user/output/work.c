// SPDX-License-Identifier: GPL-2.0
/* Prints what a right tool must report for a run of the work command. */
#include <inttypes.h>

#include "output/program.h"
#include "util/json.h"
#include "util/terminal.h"

/* False if no documentation says what @preset counts of @w, or if it is of no interest there. */
static bool right_count(const struct preset *preset, int w, int64_t instructions, int64_t *count)
{
	int32_t counts[WORKLOAD_COUNT];

	meaning_counts(&preset->meaning, NULL, 0, counts);
	*count = counts[w] == MEANING_OPEN ? 0 : counts[w] * instructions;
	return counts[w] != MEANING_OPEN && (preset < presets + FLOP_PRESETS || counts[w]);
}

void work_print_text(int w, int64_t instructions)
{
	int64_t count;

	print_line("%" PRId64 " instructions of %s. %s", instructions, workloads[w].name,
		   workload_is_judged(w) ? "A right tool reports:" :
					   "No document says how they count.");
	for (const struct preset *preset = presets; preset < presets + PRESET_COUNT; preset++)
		if (right_count(preset, w, instructions, &count))
			print_line("%-8s %" PRId64, preset_short_name(preset), count);
}

void work_print_json(int w, int64_t instructions)
{
	g_autoptr(json_t) document = json_document();
	json_t *counts = json_array();
	int64_t count;

	for (const struct preset *preset = presets; preset < presets + PRESET_COUNT; preset++)
		if (right_count(preset, w, instructions, &count))
			json_array_append_new(counts, json_pack("{ss sI}", "metric",
								preset_short_name(preset), "value",
								(json_int_t)count));
	json_set_text(document, "workload", workloads[w].name);
	json_object_set_new(document, "instructions", json_integer(instructions));
	json_object_set_new(document, "counts", counts);
	json_print(document);
}

void workloads_print_text(unsigned int isa)
{
	for_each_workload(w)
		if (workload_runs_on(w, isa))
			print_line("%s", workloads[w].name);
}

void workloads_print_json(unsigned int isa)
{
	g_autoptr(json_t) document = json_document();
	json_t *names = json_array();

	for_each_workload(w)
		if (workload_runs_on(w, isa))
			json_array_append_new(names, json_string(workloads[w].name));
	json_object_set_new(document, "workloads", names);
	json_print(document);
}
