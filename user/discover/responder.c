// SPDX-License-Identifier: GPL-2.0
/* Measures every umask of the event codes that respond to FP work. */
#include <errno.h>

#include "discover/discover.h"
#include "util/terminal.h"

/*
 * If each of these counts the sum of its bits, so do all umasks. A formula is measured again
 * anyway.
 */
static const uint8_t first_umasks[] = { 0x01, 0x02, 0x04, 0x08, 0x10, 0x20, 0x40,
					0x80, 0xff, 0x0f, 0xf0, 0x55, 0xaa, 0x33 };

static int measure(struct discovery *discovery, struct responder *responder, const uint8_t *umasks,
		   size_t count)
{
	g_autofree struct probe *probes = g_new(struct probe, count);
	int error;

	for (size_t i = 0; i < count; i++)
		probe_init(&probes[i], event_config((struct event){ responder->code, umasks[i] }));
	error = survey(&discovery->counter, &discovery->rows, discovery->isa, probes, count);
	for (size_t i = 0; i < count; i++) {
		bool exact = !probes[i].column.cells[WORKLOAD_NONE_INTEGER_SCALAR_PLAIN];

		for_each_workload(w) {
			const int32_t cell = discovery->rows.has[w] ? probes[i].column.cells[w] : 0;

			exact &= cell >= 0 && cell % CELL_SCALE == 0;
			responder->counts[umasks[i]][w] = cell / CELL_SCALE;
		}
		responder->exact[umasks[i]] = exact;
	}
	return error == -EINVAL ? 0 : error;
}

static bool counts_fp(const struct responder *responder, uint8_t umask)
{
	for_each_workload(w)
		if (responder->counts[umask][w] && !(workloads[w].kind.ops & OPS_CONTROL))
			return responder->exact[umask];
	return false;
}

static int32_t sum_of_bits(const struct responder *responder, unsigned int umask, int w)
{
	int32_t sum = 0;

	for (unsigned int bit = 1; bit < UMASK_COUNT; bit <<= 1)
		sum += umask & bit ? responder->counts[bit][w] : 0;
	return sum;
}

static bool bits_add_up(const struct responder *responder)
{
	for (size_t i = 0; i < ARRAY_SIZE(first_umasks); i++)
		for_each_workload(w)
			if (!responder->exact[first_umasks[i]] ||
			    responder->counts[first_umasks[i]][w] !=
				    sum_of_bits(responder, first_umasks[i], w))
				return false;
	return true;
}

static int measure_umasks(struct discovery *discovery, struct responder *responder)
{
	uint8_t every[UMASK_COUNT];
	const int error = measure(discovery, responder, first_umasks, ARRAY_SIZE(first_umasks));

	responder->additive = bits_add_up(responder);
	for (unsigned int umask = 0; umask < UMASK_COUNT && !error; umask++) {
		every[umask] = umask;
		if (!responder->additive)
			continue;
		responder->exact[umask] = true;
		for_each_workload(w)
			responder->counts[umask][w] = sum_of_bits(responder, umask, w);
	}
	return error || responder->additive ? error :
					      measure(discovery, responder, every, UMASK_COUNT);
}

int discover_responders(struct discovery *discovery, const GArray *events)
{
	uint16_t last_kept = 0;

	for (guint i = 0; i < events->len; i++) {
		const struct event event = g_array_index(events, struct event, i);
		g_autofree struct responder *responder = NULL;
		int error;

		if (event.code == last_kept)
			continue;
		progress("measuring umasks", i, events->len);
		responder = g_new0(struct responder, 1);
		responder->code = event.code;
		error = measure(discovery, responder, &(uint8_t){ event.umask }, 1);
		if (!error && !counts_fp(responder, event.umask))
			continue;
		error = error ?: measure_umasks(discovery, responder);
		if (error)
			return error;
		last_kept = event.code;
		g_ptr_array_add(discovery->responders, g_steal_pointer(&responder));
	}
	return 0;
}
