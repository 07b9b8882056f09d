// SPDX-License-Identifier: GPL-2.0
#include "msr.h"

#define AMD_LEGACY_SELECTOR 0xc0010000
#define AMD_LEGACY_COUNTER 0xc0010004
#define AMD_LEGACY_COUNTERS 4
#define AMD_SELECTOR 0xc0010200
#define AMD_COUNTER 0xc0010201
#define AMD_GLOBAL_CONTROL 0xc0000301

#define INTEL_SHORT_COUNTER 0xc1
#define INTEL_TSX_FORCE_ABORT 0x10f
#define INTEL_SELECTOR 0x186
#define INTEL_FIXED_COUNTER 0x309
#define INTEL_CAPABILITIES 0x345
#define INTEL_FIXED_CONTROL 0x38d
#define INTEL_GLOBAL_CONTROL 0x38f
#define INTEL_COUNTER 0x4c1

#define CAPABILITY_FULL_WIDTH_WRITES BIT(13)
#define RDPMC_FIXED BIT(30)

/* Overflow status is not here: TCG reads an unknown MSR as 0, and drops writes to it. */
enum role {
	NOT_OURS,
	SELECTOR,
	COUNTER,
	SHORT_COUNTER,
	FIXED_COUNTER,
	FIXED_CONTROL,
	GLOBAL_CONTROL,
	CAPABILITIES,
	TSX_FORCE_ABORT,
};

struct bank {
	enum role role;
	uint32_t first;
	unsigned int count;
	unsigned int stride;
};

static enum role role_in(const struct bank *bank, uint32_t address, unsigned int *n)
{
	for (; bank->role != NOT_OURS; bank++) {
		uint32_t offset = address - bank->first;

		*n = offset / bank->stride;
		if (*n < bank->count && offset % bank->stride == 0)
			break;
	}
	return bank->role;
}

static enum role role_of(const struct core *core, uint32_t address, unsigned int *n)
{
	const struct bank amd[] = {
		{ SELECTOR, AMD_SELECTOR, core->counters, 2 },
		{ COUNTER, AMD_COUNTER, core->counters, 2 },
		{ SELECTOR, AMD_LEGACY_SELECTOR, AMD_LEGACY_COUNTERS, 1 },
		{ COUNTER, AMD_LEGACY_COUNTER, AMD_LEGACY_COUNTERS, 1 },
		{ GLOBAL_CONTROL, AMD_GLOBAL_CONTROL, core_has_global_control(core), 1 },
		{ .role = NOT_OURS },
	};
	const struct bank intel[] = {
		{ SELECTOR, INTEL_SELECTOR, core->counters, 1 },
		{ COUNTER, INTEL_COUNTER, core->counters, 1 },
		{ SHORT_COUNTER, INTEL_SHORT_COUNTER, core->counters, 1 },
		{ FIXED_COUNTER, INTEL_FIXED_COUNTER, core->fixed_counters, 1 },
		{ FIXED_CONTROL, INTEL_FIXED_CONTROL, 1, 1 },
		{ GLOBAL_CONTROL, INTEL_GLOBAL_CONTROL, 1, 1 },
		{ CAPABILITIES, INTEL_CAPABILITIES, 1, 1 },
		{ TSX_FORCE_ABORT, INTEL_TSX_FORCE_ABORT, core->tsx_erratum, 1 },
		{ .role = NOT_OURS },
	};

	return role_in(core->vendor == VENDOR_AMD ? amd : intel, address, n);
}

bool msr_belongs_to_pmu(const struct pmu *pmu, uint32_t address)
{
	unsigned int n;

	return pmu->core->counters && role_of(pmu->core, address, &n) != NOT_OURS;
}

uint64_t msr_read(struct pmu *pmu, uint32_t address)
{
	unsigned int n;

	pmu_settle(pmu);
	switch (role_of(pmu->core, address, &n)) {
	case SELECTOR:
		return pmu->counters[n].selector;
	case COUNTER:
	case SHORT_COUNTER:
		return pmu_read_counter(pmu, n);
	case FIXED_COUNTER:
		return pmu->fixed[n];
	case FIXED_CONTROL:
		return pmu->fixed_control;
	case GLOBAL_CONTROL:
		return pmu->global_control;
	case TSX_FORCE_ABORT:
		return pmu->tsx_force_abort;
	case CAPABILITIES:
		return CAPABILITY_FULL_WIDTH_WRITES;
	default:
		return 0;
	}
}

void msr_write(struct pmu *pmu, uint32_t address, uint64_t value)
{
	unsigned int n;

	pmu_settle(pmu);
	switch (role_of(pmu->core, address, &n)) {
	case SELECTOR:
		pmu_write_selector(pmu, n, value);
		break;
	case COUNTER:
		pmu_write_counter(pmu, n, value);
		break;
	case SHORT_COUNTER:
		pmu_write_counter(pmu, n, (int32_t)value);
		break;
	case FIXED_COUNTER:
		pmu->fixed[n] = value & COUNTER_MASK;
		break;
	case FIXED_CONTROL:
		pmu->fixed_control = value;
		break;
	case GLOBAL_CONTROL:
		pmu->global_control = value;
		break;
	case TSX_FORCE_ABORT:
		pmu->tsx_force_abort = value;
		break;
	default:
		break;
	}
}

bool msr_of_rdpmc_index(const struct pmu *pmu, uint32_t index, uint32_t *address)
{
	if (index & RDPMC_FIXED) {
		index -= RDPMC_FIXED;
		*address = INTEL_FIXED_COUNTER + index;
		return index < pmu->core->fixed_counters;
	}
	*address = pmu->core->vendor == VENDOR_AMD ? AMD_COUNTER + 2 * index :
						     INTEL_COUNTER + index;
	return index < pmu->core->counters;
}
