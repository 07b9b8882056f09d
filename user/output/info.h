/* SPDX-License-Identifier: GPL-2.0 */
/* What the info command reports, for people and as JSON. */
#ifndef FPMSR_OUTPUT_INFO_H
#define FPMSR_OUTPUT_INFO_H

#include "machine/machine.h"
#include "util/json.h"

struct info {
	const struct machine *machine;
	json_t *host;
	const GPtrArray *obstacles;
	const GPtrArray *tools;
};

void info_print_text(const struct info *info);
void info_print_json(const struct info *info);

#endif
