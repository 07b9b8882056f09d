// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "invented.h"
#include "random.h"

#define INTEL_EVENT_FP_ARITH 0xc7

static struct invention invention;

static unsigned int draw_code(uint64_t *state, unsigned int taken)
{
	/* The real FP events, and codes that Linux or this PMU give a meaning of their own. */
	static const char reserved[] = "\x02\x03\x2e\x3c\x76\xa4\xb7\xbb\xc0\xc2\xc3\xc4\xc5\xc7"
				       "\xcb\xcd\xd0\xd1\xd2\xd3";
	/* From here on, AMD's codes belong to the northbridge. */
	const unsigned int limit = 0xe0;
	unsigned int code;

	do {
		code = random_below(state, limit);
	} while (!code || code == taken || strchr(reserved, (int)code));
	return code;
}

const struct invention *invent(uint64_t seed)
{
	invention.arithmetic_code = draw_code(&seed, 0);
	invention.decoy_code = draw_code(&seed, invention.arithmetic_code);
	invention.decoy_umask = BIT(random_below(&seed, UMASK_BITS));
	for (unsigned int bit = 0; bit < UMASK_BITS; bit++) {
		unsigned int other = random_below(&seed, bit + 1);

		invention.position[bit] = invention.position[other];
		invention.position[other] = bit;
	}
	return &invention;
}

static unsigned int weight_as(weight_fn *weight, unsigned int code, struct event event,
			      struct work work)
{
	struct event original = { .code = code };

	if (event.code == invention.decoy_code)
		return (event.umask & invention.decoy_umask) && work.width <= WIDTH_512;
	if (event.code != invention.arithmetic_code)
		return 0;
	for (unsigned int bit = 0; bit < UMASK_BITS; bit++)
		if (event.umask & BIT(invention.position[bit]))
			original.umask |= BIT(bit);
	return weight(original, work);
}

unsigned int invented_amd_weight(struct event event, struct work work)
{
	return weight_as(zen1_weight, AMD_EVENT_FLOPS, event, work);
}

unsigned int invented_intel_weight(struct event event, struct work work)
{
	return weight_as(skylake_weight, INTEL_EVENT_FP_ARITH, event, work);
}
