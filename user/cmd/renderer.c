// SPDX-License-Identifier: GPL-2.0
/* The list of output formats. A new one adds its entry here. */
#include "cmd/renderer.h"
#include "output/text.h"

const struct renderer renderers[OUTPUT_COUNT] = {
	[OUTPUT_TEXT] = { "text", false, result_print_text, fleet_print_text, trial_print_text,
			  info_print_text, count_print_text, work_print_text,
			  workloads_print_text },
	[OUTPUT_JSON] = { "json", true, result_print_json, fleet_print_json, trial_print_json,
			  info_print_json, count_print_json, work_print_json,
			  workloads_print_json },
	[OUTPUT_GITHUB] = { "github", false, result_print_github, fleet_print_github },
	[OUTPUT_PROMETHEUS] = { "prometheus", false, result_print_prometheus,
				fleet_print_prometheus },
};
