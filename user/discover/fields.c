// SPDX-License-Identifier: GPL-2.0
/* Says what each bit or field of a discovered event's umask counts. */
#include <string.h>

#include "discover/discover.h"
#include "model/describe.h"

#define LOW_NIBBLE 0x0f
#define HIGH_NIBBLE 0xf0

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
					counts_describe(responder->counts[value | others],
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
