// SPDX-License-Identifier: GPL-2.0
/* Compares a core's share of high readings with that of the other cores of its type. */
#include "judge/noise.h"

static double share(const struct noise *noise)
{
	return (double)noise->high / noise->readings;
}

bool noise_is_odd(const struct matrix *matrix, const GPtrArray *all)
{
	unsigned int others = 0, quiet = 0;
	const struct matrix *peer;

	if (!matrix->noise.high || matrix->noise.high * NOISY_ONE_IN < matrix->noise.readings)
		return false;
	for_each_item(peer, all) {
		if (peer == matrix || peer->pmu != matrix->pmu || !peer->noise.readings)
			continue;
		others++;
		quiet += NOISY_FACTOR * share(&peer->noise) < share(&matrix->noise);
	}
	return 2 * quiet > others;
}
