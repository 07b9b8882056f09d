// SPDX-License-Identifier: GPL-2.0
/* Works out an event's documented counts, and converts its raw code. */
#include <inttypes.h>
#include <string.h>

#include "cpu/event.h"

/* AMD keeps bits 11:8 of the event code in bits 35:32. */
#define HIGH_CODE_SHIFT 24
#define HIGH_CODE_MASK 0xf00
#define SECOND_UMASK_SHIFT 40

/* User, kernel, pin control, interrupt and enable. perf sets these itself. */
#define MODE_BITS UINT64_C(0x5b0000)

static void lower_certainty(uint8_t certainty[WORKLOAD_COUNT], struct work work, enum certainty to)
{
	for_each_workload(w)
		if (certainty[w] > to && work_includes(work, w))
			certainty[w] = to;
}

static void event_certainty(const struct event_table *table, uint8_t umask,
			    uint8_t certainty[WORKLOAD_COUNT])
{
	const enum certainty best = umask & table->undefined ?
					    MIN(table->certainty, CERTAINTY_READ) :
					    table->certainty;

	for_each_workload(w)
		certainty[w] = workload_is_judged(w) ? best : CERTAINTY_NONE;
	/* Vendors give figures for SP and DP arithmetic only; the rest follows from definitions. */
	lower_certainty(certainty,
			(struct work){ PRECISIONS_ALL & ~PRECISIONS_SP_DP, OPS_ALL, WIDTHS_ALL },
			CERTAINTY_READ);
	for (const struct doubt *doubt = table->doubts; doubt && doubt->work.ops; doubt++)
		if ((umask & doubt->mask) == doubt->value)
			lower_certainty(certainty, doubt->work, doubt->certainty);
}

void event_counts(const struct event_table *table, uint8_t umask, int32_t counts[WORKLOAD_COUNT],
		  uint8_t certainty[WORKLOAD_COUNT])
{
	memset(counts, 0, WORKLOAD_COUNT * sizeof(*counts));
	for (const struct count_rule *rule = table->rules; rule->work.ops; rule++) {
		if ((umask & rule->mask) != rule->value)
			continue;
		for (int w = 0; w < WORKLOAD_JUDGED_END; w++)
			if (work_includes(rule->work, w))
				counts[w] += workload_weight(w, rule->unit);
	}
	if (certainty)
		event_certainty(table, umask, certainty);
}

uint64_t event_config(struct event event)
{
	return (uint64_t)(event.code & HIGH_CODE_MASK) << HIGH_CODE_SHIFT |
	       (uint64_t)(event.umask >> 8) << SECOND_UMASK_SHIFT | (event.umask & 0xff) << 8 |
	       (event.code & 0xff);
}

char *event_format(struct event event)
{
	return g_strdup_printf("r%04" PRIx64, event_config(event));
}

bool event_from_config(struct event *event, uint64_t config)
{
	event->code = (config >> HIGH_CODE_SHIFT & HIGH_CODE_MASK) | (config & 0xff);
	event->umask = config >> 8 & 0xff;
	return event_config(*event) == config;
}

bool event_from_selector(struct event *event, uint64_t selector)
{
	return event_from_config(event, selector & ~MODE_BITS);
}

bool event_parse_raw(const char *text, uint64_t *config)
{
	if (g_ascii_tolower(*text++) != 'r')
		return false;
	if (!g_ascii_strncasecmp(text, "0x", 2))
		text += 2;
	return g_ascii_string_to_unsigned(text, 16, 0, UINT64_MAX, config, NULL);
}

int events_find(const struct event *events, size_t count, struct event event)
{
	for (size_t i = 0; i < count; i++)
		if (event_equal(events[i], event))
			return (int)i;
	return -1;
}
