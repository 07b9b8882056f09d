// SPDX-License-Identifier: GPL-2.0
/* Says what each bit or field of a discovered event's umask counts. */
#include <string.h>

#include "discover/discover.h"

#define LOW_NIBBLE 0x0f
#define HIGH_NIBBLE 0xf0

static void widen(struct work *class, int w)
{
	class->precisions |= workloads[w].kind.precisions;
	class->ops |= workloads[w].kind.ops;
	class->widths |= workloads[w].kind.widths;
}

static bool counts_in_unit(const int32_t counts[WORKLOAD_COUNT], const struct workload_set *rows,
			   struct work class, enum unit unit)
{
	for_each_workload(w)
		if (rows->has[w] && !(workloads[w].kind.ops & OPS_CONTROL) &&
		    counts[w] != work_includes(class, w) * workload_weight(w, unit))
			return false;
	return true;
}

/* "FLOPs of DP add/sub"; NULL if it counts no arithmetic. */
static char *describe(const int32_t counts[WORKLOAD_COUNT], const struct workload_set *rows)
{
	static const struct {
		enum unit unit;
		const char *text;
	} units[] = {
		{ UNIT_INSTRUCTIONS, "instructions" },
		{ UNIT_FLOPS, "FLOPs" },
		{ UNIT_FMA_TWICE, "instructions, an FMA as two," },
	};
	struct work class = { 0 }, whole_class = { 0 };
	const char *unit = "an irregular part";
	g_autofree char *work = NULL;
	bool controls = false;

	for_each_workload(w) {
		if (workloads[w].kind.ops & OPS_CONTROL) {
			controls |= counts[w];
		} else if (rows->has[w]) {
			widen(&whole_class, w);
			if (counts[w])
				widen(&class, w);
		}
	}
	if (!class.ops)
		return NULL;
	/* "DP" needs no list of operations just because BF16 has one that DP lacks. */
	whole_class.ops = 0;
	for_each_workload(w)
		if (rows->has[w] && workloads[w].kind.precisions & class.precisions)
			whole_class.ops |= workloads[w].kind.ops;
	for (size_t i = ARRAY_SIZE(units); i--;)
		if (counts_in_unit(counts, rows, class, units[i].unit))
			unit = units[i].text;
	work = work_describe(class, whole_class);
	return g_strdup_printf("%s of %s%s", unit, work,
			       controls ? ", and moves or integer SIMD too" : "");
}

/* Bits that can lower a count when set. They form a numeric field, not separate flags. */
static unsigned int number_bits(const struct responder *responder)
{
	unsigned int bits = 0;

	for (unsigned int umask = 0; umask < UMASK_COUNT; umask++)
		for (unsigned int bit = 1; bit < UMASK_COUNT; bit <<= 1)
			for_each_workload(w)
				if (responder->counts[umask | bit][w] <
					    responder->counts[umask][w] &&
				    responder->exact[umask] && responder->exact[umask | bit])
					bits |= bit;
	return bits;
}

static bool nibbles_add_up(const struct responder *responder)
{
	for (unsigned int umask = 0; umask < UMASK_COUNT; umask++)
		for_each_workload(w)
			if (responder->counts[umask][w] !=
			    responder->counts[umask & LOW_NIBBLE][w] +
				    responder->counts[umask & HIGH_NIBBLE][w])
				return false;
	return true;
}

static void add_field(json_t *fields, const struct discovery *discovery,
		      const struct responder *responder, unsigned int mask, unsigned int value,
		      unsigned int others)
{
	g_autofree char *text = responder->exact[value | others] ?
					describe(responder->counts[value | others],
						 &discovery->rows) :
					NULL;

	if (text)
		json_array_append_new(fields,
				      json_pack("{si si si ss}", "event", responder->code, "mask",
						mask, "value", value, "counts", text));
}

static void add_number(json_t *fields, const struct discovery *discovery,
		       const struct responder *responder, unsigned int mask, unsigned int others)
{
	for (unsigned int value = 0; value <= mask && mask; value++)
		if (!(value & ~mask))
			add_field(fields, discovery, responder, mask, value, others);
}

json_t *discover_fields(const struct discovery *discovery)
{
	const struct responder *responder;
	json_t *fields = json_array();

	for_each_item(responder, discovery->responders) {
		const unsigned int number = responder->additive ? 0 : number_bits(responder);

		if (number && nibbles_add_up(responder)) {
			add_number(fields, discovery, responder, LOW_NIBBLE, 0);
			add_number(fields, discovery, responder, HIGH_NIBBLE, 0);
			continue;
		}
		for (unsigned int bit = 1; bit < UMASK_COUNT; bit <<= 1)
			if (!(bit & number))
				add_field(fields, discovery, responder, bit, bit, 0);
		add_number(fields, discovery, responder, number, (UMASK_COUNT - 1) & ~number);
	}
	return fields;
}
