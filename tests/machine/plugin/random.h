/* SPDX-License-Identifier: GPL-2.0 */
/* A seeded generator, so that a run can be repeated: SplitMix64. */
#ifndef MACHINE_RANDOM_H
#define MACHINE_RANDOM_H

#include <stdint.h>

static inline unsigned int random_below(uint64_t *state, unsigned int limit)
{
	uint64_t mixed;

	*state += 0x9e3779b97f4a7c15;
	mixed = (*state ^ *state >> 30) * 0xbf58476d1ce4e5b9;
	mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
	return (mixed ^ mixed >> 31) % limit;
}

#endif
