// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "cores.h"
#include "invented.h"

static unsigned int no_weight(struct event, struct work)
{
	return 0;
}

static const struct core cores[] = {
	{ "zen1", VENDOR_AMD, 1, 6, 0, 0, .weight = zen1_weight },
	{ "zen2", VENDOR_AMD, 1, 6, 0, 0, .weight = zen2_weight },
	{ "zen4", VENDOR_AMD, 2, 6, 0, 0, .weight = zen4_weight },
	{ "zen5", VENDOR_AMD, 2, 6, 0, 0, .weight = zen5_weight },
	{ "invented-amd", VENDOR_AMD, 2, 6, 0, 0, .weight = invented_amd_weight },
	{ "ivy-bridge", VENDOR_INTEL, 3, 4, 3, 0, ivy_bridge_weight, .speculative = true },
	{ "haswell", VENDOR_INTEL, 3, 4, 3, 0, .weight = no_weight },
	{ "skylake", VENDOR_INTEL, 4, 4, 3, 0, .weight = skylake_weight },
	{ "skylake-tsx", VENDOR_INTEL, 4, 4, 3, 0, skylake_weight, .tsx_erratum = true },
	{ "icelake", VENDOR_INTEL, 5, 8, 4, 0, .weight = skylake_weight },
	{ "sapphire-rapids", VENDOR_INTEL, 5, 8, 4, 0, .weight = sapphire_rapids_weight },
	{ "redwood-cove", VENDOR_INTEL, 5, 8, 4, 0x40000002, .weight = skylake_weight },
	{ "crestmont", VENDOR_INTEL, 5, 8, 3, 0x20000002, .weight = crestmont_weight },
	{ "invented-intel", VENDOR_INTEL, 5, 8, 3, 0, .weight = invented_intel_weight },
	{ "none", VENDOR_INTEL, 0, 0, 0, 0, .weight = no_weight },
};

const struct core *core_named(const char *name)
{
	for (size_t i = 0; i < sizeof(cores) / sizeof(*cores); i++)
		if (!strcmp(cores[i].name, name))
			return &cores[i];
	return NULL;
}
