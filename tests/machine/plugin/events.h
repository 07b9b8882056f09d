/* SPDX-License-Identifier: GPL-2.0 */
/* The FP events of each core: what one instruction adds to a counter. */
#ifndef MACHINE_EVENTS_H
#define MACHINE_EVENTS_H

#include "work.h"

#define BIT(n) (1ULL << (n))

#define AMD_EVENT_FLOPS 0x03

struct event {
	unsigned int code;
	unsigned int umask;
};

typedef unsigned int weight_fn(struct event event, struct work work);

weight_fn zen1_weight, zen2_weight, zen4_weight, zen5_weight;
weight_fn ivy_bridge_weight, skylake_weight, sapphire_rapids_weight, crestmont_weight;

#endif
