// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "pmu.h"
#include "random.h"

#define EVENT_INSTRUCTIONS 0xc0
#define AMD_EVENT_CYCLES 0x76
#define AMD_EVENT_MERGE 0xfff
#define INTEL_EVENT_CYCLES 0x3c

#define FIXED_CONTROL_BITS 4
#define FIXED_OS BIT(0)
#define FIXED_USR BIT(1)

/* Counts are summed in thousandths, so that a fault can be a fraction. */
#define WHOLE 1000
#define HALF_PERCENT_HIGH 1005

/* A lone Zen counter takes 15 a cycle, and two FP instructions retire in one. */
#define LONE_COUNTER_LIMIT (15 * WHOLE / 2)

#define ERRATUM_MAX_EXCESS 8
#define WRAP_DISTANCE 16
#define TSX_COUNTER 3
#define USUAL_REPLAY_PERCENT 3

static struct event event_of(const struct pmu *pmu, unsigned int n)
{
	uint64_t selector = pmu->counters[n].selector;
	struct event event = { .code = selector & 0xff, .umask = selector >> 8 & 0xff };

	if (pmu->core->vendor == VENDOR_AMD)
		event.code |= selector >> 24 & 0xf00;
	return event;
}

bool pmu_holds_merge(const struct pmu *pmu, unsigned int n)
{
	return event_of(pmu, n).code == AMD_EVENT_MERGE;
}

/* perf always asks for the overflow interrupt, and the module never does. */
static bool is_perfs(const struct pmu *pmu, unsigned int n)
{
	return pmu->counters[n].selector & SELECTOR_INT;
}

static bool is_paired(const struct pmu *pmu, unsigned int n)
{
	if (pmu->faults.unpaired != PERF_PAIRS && is_perfs(pmu, n))
		return false;
	return n % 2 == 0 && pmu_holds_merge(pmu, n + 1) &&
	       (pmu->counters[n + 1].selector & SELECTOR_EN);
}

static bool is_globally_enabled(const struct pmu *pmu, unsigned int bit)
{
	return !core_has_global_control(pmu->core) || (pmu->global_control & BIT(bit));
}

/* A hypervisor backs each selector with a counter of its own, and Zen's FLOP event with a pair. */
static bool has_host_counter(const struct pmu *pmu, unsigned int n)
{
	unsigned int left = pmu->faults.host_counters;
	bool fits = true;

	for (unsigned int i = 0; pmu->faults.host_counters && i <= n; i++) {
		const bool pair = pmu->core->vendor == VENDOR_AMD &&
				  event_of(pmu, i).code == AMD_EVENT_FLOPS;
		const unsigned int needs = pmu->counters[i].selector & SELECTOR_EN ? 1 + pair : 0;

		fits = needs <= left;
		left -= fits ? needs : 0;
	}
	return fits;
}

static bool is_running(const struct pmu *pmu, unsigned int n)
{
	if (pmu->core->tsx_erratum && n == TSX_COUNTER && !(pmu->tsx_force_abort & BIT(0)))
		return false;
	return (pmu->counters[n].selector & SELECTOR_EN) && is_globally_enabled(pmu, n) &&
	       has_host_counter(pmu, n);
}

/* What one instruction adds to counter @n, in thousandths. */
static uint64_t weight_of(const struct pmu *pmu, unsigned int n, struct work work)
{
	const struct faults *faults = &pmu->faults;
	struct event event = event_of(pmu, n);
	uint64_t weight;

	if (faults->dead)
		return 0;
	if (faults->swap && work_is_single_or_double(work))
		work.type = work.type == TYPE_SINGLE ? TYPE_DOUBLE : TYPE_SINGLE;

	weight = pmu->core->weight(event, work);
	weight *= faults->high ? HALF_PERCENT_HIGH : WHOLE;
	if (faults->perf_only && is_perfs(pmu, n))
		weight /= 2;

	if (pmu->core->vendor != VENDOR_AMD || event.code != AMD_EVENT_FLOPS || is_paired(pmu, n))
		return weight;
	if (faults->unpaired != UNPAIRED_CLIP)
		return 0;
	return weight < LONE_COUNTER_LIMIT ? weight : LONE_COUNTER_LIMIT;
}

/* Every instruction takes one cycle. */
static bool counts_instructions(const struct pmu *pmu, unsigned int n)
{
	unsigned int cycles = pmu->core->vendor == VENDOR_AMD ? AMD_EVENT_CYCLES :
								INTEL_EVENT_CYCLES;
	unsigned int code = event_of(pmu, n).code;

	return code == EVENT_INSTRUCTIONS || code == cycles;
}

static uint64_t new_instructions(const struct pmu *pmu, const struct tallies *now, bool user,
				 bool kernel)
{
	return (user ? now->user_instructions - pmu->settled.user_instructions : 0) +
	       (kernel ? now->kernel_instructions - pmu->settled.kernel_instructions : 0);
}

static uint64_t erratum_excess(struct pmu *pmu)
{
	unsigned int one_in = pmu->faults.errata_one_in;

	if (!one_in || random_below(&pmu->random_state, one_in))
		return 0;
	return 1 + random_below(&pmu->random_state, ERRATUM_MAX_EXCESS);
}

static uint64_t new_fp_count(struct pmu *pmu, const struct tallies *now, unsigned int n)
{
	struct counter *counter = &pmu->counters[n];
	uint64_t sum = 0;

	for (unsigned int i = 0; i < WORK_KINDS; i++)
		if (now->work[i] != pmu->settled.work[i])
			sum += (now->work[i] - pmu->settled.work[i]) *
			       weight_of(pmu, n, work_at(i));
	if (!sum)
		return 0;
	if (pmu->core->speculative)
		sum += sum / 100 *
		       (pmu->faults.replay_percent ?:
				random_below(&pmu->random_state, USUAL_REPLAY_PERCENT + 1));
	sum += counter->fraction;
	counter->fraction = sum % WHOLE;
	return sum / WHOLE + erratum_excess(pmu);
}

static void advance_counter(struct pmu *pmu, const struct tallies *now, unsigned int n)
{
	struct counter *counter = &pmu->counters[n];
	bool user = counter->selector & SELECTOR_USR;
	bool kernel = counter->selector & SELECTOR_OS;

	if (counts_instructions(pmu, n))
		counter->value += new_instructions(pmu, now, user, kernel);
	else if (new_instructions(pmu, now, user, false))
		counter->value += new_fp_count(pmu, now, n);

	/* The odd counter holds the top 16 bits of a pair. */
	if (counter->value > COUNTER_MASK && is_paired(pmu, n))
		counter[1].value = (counter[1].value + 1) & COUNTER_MASK;
	counter->value &= COUNTER_MASK;
}

static void advance_fixed_counter(struct pmu *pmu, const struct tallies *now, unsigned int n)
{
	uint64_t control = pmu->fixed_control >> (FIXED_CONTROL_BITS * n);

	pmu->fixed[n] += new_instructions(pmu, now, control & FIXED_USR, control & FIXED_OS);
	pmu->fixed[n] &= COUNTER_MASK;
}

static void advance(struct pmu *pmu, const struct tallies *now)
{
	for (unsigned int n = 0; n < pmu->core->counters; n++)
		if (is_running(pmu, n))
			advance_counter(pmu, now, n);
	for (unsigned int n = 0; n < pmu->core->fixed_counters; n++)
		if (is_globally_enabled(pmu, GLOBAL_FIXED_SHIFT + n))
			advance_fixed_counter(pmu, now, n);
}

void pmu_settle(struct pmu *pmu)
{
	const struct tallies *now = pmu->tallies;

	if (!pmu->faults.zero)
		advance(pmu, now);
	/* MSR accesses come in runs with no user code between them: skip the large copy. */
	if (now->user_instructions != pmu->settled.user_instructions)
		memcpy(pmu->settled.work, now->work, sizeof(now->work));
	pmu->settled.user_instructions = now->user_instructions;
	pmu->settled.kernel_instructions = now->kernel_instructions;
}

uint64_t pmu_read_counter(const struct pmu *pmu, unsigned int n)
{
	uint64_t top = is_paired(pmu, n) ? pmu->counters[n + 1].value : 0;

	return top << COUNTER_BITS | pmu->counters[n].value;
}

static void note_overwrite(struct pmu *pmu, unsigned int n)
{
	if (pmu->faults.foreign && pmu->faults.foreign_counter == n)
		pmu->faults.foreign_overwritten = true;
}

void pmu_write_counter(struct pmu *pmu, unsigned int n, uint64_t value)
{
	note_overwrite(pmu, n);
	/* This is why a Merge that is left behind harms the counter's next user. */
	pmu->counters[n].value = value & (pmu_holds_merge(pmu, n) ? UINT16_MAX : COUNTER_MASK);
}

void pmu_write_selector(struct pmu *pmu, unsigned int n, uint64_t selector)
{
	note_overwrite(pmu, n);
	pmu->counters[n].selector = selector;
	/* Moving one of perf's counters would be a miscount, not a wrap. */
	if (pmu->faults.wrap && (selector & SELECTOR_EN) && (selector & SELECTOR_USR) &&
	    !is_perfs(pmu, n))
		pmu->counters[n].value = COUNTER_MASK - WRAP_DISTANCE;
}
