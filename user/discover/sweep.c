// SPDX-License-Identifier: GPL-2.0
/* Tries every event code, to find those that respond to FP work. */
#include <errno.h>

#include "discover/discover.h"
#include "util/terminal.h"

#define INTEL_CODES 0x100
#define AMD_CODES 0xfff /* the last one is Merge */
#define MIX_ITERATIONS 2

/*
 * A umask is either a set of flags or a number that selects. 0xff finds events of the first kind;
 * the nibbles and single bits find the second. AMD's many codes above 0xff get only the first
 * three.
 */
static const uint8_t trial_umasks[] = { 0xff, 0x0f, 0xf0, 0x01, 0x02, 0x04,
					0x08, 0x10, 0x20, 0x40, 0x80 };
#define HIGH_CODE_TRIALS 3

static void run_mix(void *data)
{
	const struct discovery *discovery = data;

	for_each_workload(w)
		if (discovery->rows.has[w] && !(workloads[w].kind.ops & OPS_CONTROL))
			workload_run(w, discovery->isa, MIX_ITERATIONS);
}

static void run_control(void *data)
{
	const struct discovery *discovery = data;

	for_each_workload(w)
		if (discovery->rows.has[w])
			workload_run(WORKLOAD_NONE_INTEGER_SCALAR_PLAIN, discovery->isa,
				     MIX_ITERATIONS);
}

static int try_selected(struct discovery *discovery, const uint64_t *ids, GArray *events)
{
	struct counter *counter = &discovery->counter;
	int64_t mix[MAX_SELECTED], control[MAX_SELECTED];
	const int error = counter_window(counter, run_mix, discovery, mix) ?:
				  counter_window(counter, run_control, discovery, control);

	for (size_t i = 0; i < counter->selected && !error; i++) {
		struct event event;

		/* Loose on purpose: what passes is measured exactly afterwards. */
		if (mix[i] >= control[i] + control[i] / 2 + INSTRUCTIONS_PER_ITERATION &&
		    event_from_config(&event, ids[i]))
			g_array_append_val(events, event);
	}
	return error;
}

int discover_sweep(struct discovery *discovery, GArray *events)
{
	const bool intel = discovery->counter.context->identity.vendor == VENDOR_INTEL;
	g_autoptr(GArray) trials = g_array_new(false, false, sizeof(uint64_t));

	for (unsigned int code = 1; code < (intel ? INTEL_CODES : AMD_CODES); code++) {
		for (size_t i = 0;
		     i < (code < INTEL_CODES ? ARRAY_SIZE(trial_umasks) : HIGH_CODE_TRIALS); i++) {
			const uint64_t id = event_config((struct event){ code, trial_umasks[i] });

			g_array_append_val(trials, id);
		}
	}
	for (guint done = 0; done < trials->len; done += MAX(discovery->counter.selected, 1)) {
		const uint64_t *ids = &g_array_index(trials, uint64_t, done);
		int result = counter_select(&discovery->counter, ids, trials->len - done);

		progress("sweeping event codes", done, trials->len);
		if (result > 0)
			result = try_selected(discovery, ids, events);
		if (result && result != -EINVAL)
			return result;
	}
	return 0;
}
