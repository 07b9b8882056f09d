/* SPDX-License-Identifier: GPL-2.0 */
/* An output format: how each kind of report is printed. */
#ifndef FPMSR_CMD_RENDERER_H
#define FPMSR_CMD_RENDERER_H

#include "fleet/fleet.h"
#include "output/info.h"
#include "output/numerics.h"
#include "output/program.h"

/* A kind of report that it has no function for cannot be printed in this format. */
struct renderer {
	const char *name;
	bool saves_run; /* a live check's output is read back later, so it needs the whole basis */
	void (*result)(const struct result *result);
	void (*fleet)(const struct fleet *fleet);
	void (*numerics)(const struct trial *trial);
	void (*info)(const struct info *info);
	void (*count)(const struct count *count);
	void (*work)(int w, int64_t instructions);
	void (*workloads)(unsigned int isa);
};

enum output_format {
	OUTPUT_TEXT,
	OUTPUT_JSON,
	OUTPUT_GITHUB,
	OUTPUT_PROMETHEUS,
	OUTPUT_COUNT,
};

extern const struct renderer renderers[OUTPUT_COUNT];

#endif
