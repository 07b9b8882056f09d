// SPDX-License-Identifier: GPL-2.0
/* Works out how many counters "perf stat -M" needs for a metric. */
#include <string.h>

#include "cpu/names.h"
#include "formats/perf/perf.h"

#define MAX_NAMES 64
#define NO_COUNTER "duration_time user_time system_time cpu-clock task-clock TSC"

/* The first event of each of these takes one of Intel's fixed counters. */
enum {
	FIXED_INSTRUCTIONS,
	FIXED_CYCLES,
	FIXED_REFERENCE_CYCLES,
	FIXED_COUNT
};
static const char *const fixed_events[FIXED_COUNT] = {
	"instructions INST_RETIRED.ANY INST_RETIRED.ANY_P",
	"cycles cpu-cycles CPU_CLK_UNHALTED.CORE CPU_CLK_UNHALTED.CORE_P CPU_CLK_UNHALTED.THREAD CPU_CLK_UNHALTED.THREAD_P CPU_CLK_UNHALTED.THREAD_ANY CPU_CLK_UNHALTED.THREAD_P_ANY",
	"ref-cycles CPU_CLK_UNHALTED.REF_TSC",
};

struct census {
	const struct target *target;
	GPtrArray *names; /* the index of each is its bit in a value's reads */
};

static bool enter_name(__maybe_unused const struct formula *formula, char *name,
		       struct value *value, void *data)
{
	const struct census *census = data;
	guint at = census->names->len;

	value_context(value);
	/* One program's counts cover a whole core only if the core has one thread. */
	if (name_listed("#smt_on #core_wide", name))
		value->truth = census->target->smt == same_name(name, "#smt_on") ? TRUTH_TRUE :
										   TRUTH_FALSE;
	if (*name == '#')
		return true;
	if (!g_ptr_array_find_with_equal_func(census->names, name, name_equal, &at))
		g_ptr_array_add(census->names, g_strdup(name));
	value->reads = at < MAX_NAMES ? UINT64_C(1) << at : UINT64_MAX;
	return true;
}

/* The event of "NAME:u" or "cpu@NAME,cmask=1@"; NULL if it is another PMU's. This cuts @text. */
static const char *core_event(char *text)
{
	char *open = strchr(text, '@');

	if ((open && !g_str_has_prefix(text, "cpu")) ||
	    !g_ascii_strncasecmp(text, "UNC_", strlen("UNC_")))
		return NULL;
	text = open ? open + 1 : text;
	text[strcspn(text, ":,@")] = 0;
	return text;
}

static unsigned int counters_for(const struct pmu *pmu, const char *name, unsigned int *fixed_taken)
{
	struct event event;

	/* Slots, and the shares of them, have a register of their own. */
	if (!name || name_listed(NO_COUNTER " slots TOPDOWN.SLOTS", name) ||
	    g_str_has_prefix(name, "topdown-"))
		return 0;
	for (size_t i = 0; i < FIXED_COUNT && pmu->vendor == VENDOR_INTEL; i++) {
		if (!(*fixed_taken & BIT(i)) && name_listed(fixed_events[i], name)) {
			*fixed_taken |= BIT(i);
			return 0;
		}
	}
	return names_lookup(pmu, DIALECT_PERF, name, &event) == LOOKUP_FOUND ?
		       pmu_counters_needed(pmu, &event, 1) :
		       1;
}

void perf_check_room(struct mapping *mapping, const struct target *target, struct metric *metric)
{
	const struct perf_entry *entry = metric->origin;
	/* perf counts the events of the threshold too, to colour the result. */
	const char *const texts[] = { entry->expression, entry->threshold };
	g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
	unsigned int needed = 0, fixed_taken = target->watchdog ? BIT(FIXED_CYCLES) : 0;
	struct metric scratch = { .pmu = metric->pmu };
	struct census census = { target, names };
	uint64_t reads = 0;
	char *name;

	for (size_t i = 0; i < ARRAY_SIZE(texts) && texts[i]; i++) {
		struct value value;

		if (perf_walk(&(struct formula){ mapping, &scratch }, texts[i], enter_name, &census,
			      &value))
			reads |= value.reads;
	}
	metric_clear(&scratch);
	for_each_item(name, names)
		if (name_at >= MAX_NAMES || reads >> name_at & 1)
			needed += counters_for(metric->pmu, core_event(name), &fixed_taken);
	mapping_check_room(mapping, metric, needed, target->free_counters);
}
