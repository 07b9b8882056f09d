/* SPDX-License-Identifier: GPL-2.0 */
/* What a metric should read on each workload. */
#ifndef FPMSR_MODEL_MEANING_H
#define FPMSR_MODEL_MEANING_H

#include "cpu/pmu.h"

/* Any count is accepted, since the metric's documentation does not say. */
#define MEANING_OPEN INT32_MIN

struct meaning {
	struct work counted;
	enum unit unit;
	uint16_t open_ops;
	uint8_t open_precisions;
	bool simd_controls_open; /* moves and integer SIMD may count */
	struct event like; /* if it has a code, the meaning is that event's documented count */
};

bool meaning_equal(const struct meaning *a, const struct meaning *b);
/* What one instruction of each workload should add, allowing for @limits of the hardware. */
void meaning_counts(const struct meaning *meaning, const struct pmu *pmu, unsigned int limits,
		    int32_t counts[WORKLOAD_COUNT]);

/* @limits in words; the caller frees it. */
char *limits_describe(unsigned int limits);

/* Those of @pmu's limits that change @meaning. */
unsigned int meaning_limits(const struct meaning *meaning, const struct pmu *pmu);

/* One of PAPI's FP presets. */
struct preset {
	const char *name;
	struct meaning meaning;
	bool recent; /* unknown to PAPI 7.2.0 and before */
};

#define PRESET_COUNT 14
extern const struct preset presets[PRESET_COUNT];
/* The first of them count FLOPs. */
enum {
	PRESET_FP_OPS,
	PRESET_SP_OPS,
	PRESET_DP_OPS,
	FLOP_PRESETS
};

/* By name, with its PAPI_; NULL for a preset that makes no FP claim. */
const struct preset *preset_find(const char *name);
/* The same, as users type it: with or without the PAPI_. */
const struct preset *preset_named(const char *name);
/* Sets @error for a --metric that names no preset, and returns false. */
bool preset_refuse(const char *typed, GError **error);
/* What follows PAPI_ in any letter case, or all of @name. */
const char *without_papi_prefix(const char *name);
const char *preset_short_name(const struct preset *preset);

#endif
