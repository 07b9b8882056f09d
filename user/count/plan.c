// SPDX-License-Identifier: GPL-2.0
/* Chooses events that fit the counters together, and a formula over them for each count. */
#include "count/count.h"
#include "judge/solution.h"

#define FP BIT(PRESET_FP_OPS)
#define SP BIT(PRESET_SP_OPS)
#define DP BIT(PRESET_DP_OPS)

void count_init(struct count *count, char *const *command)
{
	*count = (struct count){ identity_source(), command, .need_own_run = g_ptr_array_new(),
				 .left_out = g_ptr_array_new(),
				 .doubts = g_ptr_array_new_with_free_func(g_free) };
}

static void drop_metrics(struct core_plan *plan, unsigned int kept)
{
	for (size_t i = 0; i < PRESET_COUNT; i++)
		if (!(kept & BIT(i)))
			g_clear_pointer(&plan->metrics[i], metric_free);
}

void count_clear(struct count *count)
{
	for (size_t i = 0; i < count->plan_count; i++)
		drop_metrics(&count->plans[i], 0);
	g_clear_pointer(&count->formulas, mapping_free);
	g_ptr_array_unref(count->need_own_run);
	g_ptr_array_unref(count->left_out);
	g_ptr_array_unref(count->doubts);
}

static unsigned int presets_of(const struct core_plan *plan)
{
	unsigned int have = 0;

	for (size_t i = 0; i < PRESET_COUNT; i++)
		have |= plan->metrics[i] ? BIT(i) : 0;
	return have;
}

/* Lists the events of its metrics, each once. False if they do not fit together. */
static bool gather_events(struct core_plan *plan)
{
	plan->event_count = 0;
	for (size_t i = 0; i < PRESET_COUNT; i++) {
		const struct metric *metric = plan->metrics[i];

		for (unsigned int term = 0; metric && term < metric->term_count; term++) {
			if (!metric_reads(metric, term) ||
			    events_find(plan->events, plan->event_count,
					metric->terms[term].event) >= 0)
				continue;
			if (plan->event_count == MAX_SELECTED)
				return false;
			plan->events[plan->event_count++] = metric->terms[term].event;
		}
	}
	return pmu_counters_needed(plan->target->pmu, plan->events, plan->event_count) <=
	       plan->target->free_counters;
}

/* Solves for each of @base, and then for the other @wanted ones with no further event. */
static bool try_base(struct core_plan *plan, unsigned int base, unsigned int wanted)
{
	const struct target *target = plan->target;

	for (size_t i = 0; i < PRESET_COUNT; i++)
		if (base & BIT(i) && !plan->metrics[i])
			plan->metrics[i] = solve_raw(target->pmu, target->free_counters,
						     &presets[i]);
	if (base & ~presets_of(plan) || !gather_events(plan))
		return false;
	for (size_t i = 0; i < PRESET_COUNT; i++)
		if (wanted & BIT(i) && !plan->metrics[i])
			plan->metrics[i] = solve_with(target->pmu, plan->events, plan->event_count,
						      &presets[i]);
	return true;
}

/* Any two of the three FLOP counts give the third, so a pair may fit where three do not. */
static bool choose(struct core_plan *plan, unsigned int required, unsigned int wanted)
{
	const unsigned int given = presets_of(plan);
	const unsigned int bases[] = { required == wanted ? required : SP | DP, SP | DP, FP | DP,
				       FP | SP, required };

	for (size_t i = 0; i < ARRAY_SIZE(bases); i++) {
		if (try_base(plan, bases[i], wanted) && !(required & ~presets_of(plan)))
			return true;
		drop_metrics(plan, given);
	}
	return false;
}

static bool fits_alone(const struct core_plan *plan, size_t preset)
{
	struct metric *alone = solve_raw(plan->target->pmu, plan->target->free_counters,
					 &presets[preset]);
	const bool fits = alone;

	g_clear_pointer(&alone, metric_free);
	return fits;
}

static void list_own_runs(struct count *count, unsigned int dropped)
{
	for (size_t i = 0; i < PRESET_COUNT; i++) {
		bool fits = dropped & BIT(i);

		for (size_t j = 0; fits && j < count->plan_count; j++)
			fits = fits_alone(&count->plans[j], i);
		if (fits)
			g_ptr_array_add(count->need_own_run,
					(char *)preset_short_name(&presets[i]));
	}
}

static bool explain_failure(const struct core_plan *plan, unsigned int required, GError **error)
{
	const struct target *target = plan->target;
	const struct pmu *pmu = target->pmu;

	if (!pmu->title)
		return fail(
			error,
			"fpmsr has no table for this CPU; fpmsr-check discover finds a formula to give with --formula");
	if (!pmu_has_events(pmu))
		return fail(
			error,
			"%s cannot count FLOPs; on a hybrid part, keep the program off those cores with taskset",
			pmu->title);
	for (size_t i = 0; i < PRESET_COUNT; i++) {
		if (required & BIT(i) && !plan->metrics[i] && !fits_alone(plan, i))
			return fail(
				error, "%s has no exact %s on its %u free counters; %s", pmu->title,
				preset_short_name(&presets[i]), target->free_counters,
				i == PRESET_FP_OPS ?
					"try --metric DP_OPS or SP_OPS" :
					"FP_OPS is the count of one precision if the program uses no other");
	}
	return fail(
		error,
		"these counts do not fit the %u free counters together; run the program once for each",
		target->free_counters);
}

static bool take_formulas(struct count *count, const struct machine *machine,
			  const GPtrArray *formulas, unsigned int *required, GError **error)
{
	const struct metric *metric;

	count->formulas = mapping_of_formulas(formulas, error);
	if (!count->formulas || !mapping_interpret(count->formulas, &machine->scope, NULL, error))
		return false;
	for_each_item(metric, count->formulas->metrics) {
		struct core_plan *plan = &count->plans[scope_target(&machine->scope, metric->pmu) -
						       machine->scope.targets];
		const size_t preset = preset_named(metric->name) - presets;

		if (plan->metrics[preset])
			return fail(error, "--formula gives %s twice", metric->name);
		plan->metrics[preset] = g_memdup2(metric, sizeof(*metric));
		*required |= BIT(preset);
	}
	return true;
}

bool count_plan(struct count *count, const struct machine *machine, const GPtrArray *names,
		const GPtrArray *formulas, GError **error)
{
	unsigned int required = 0, asked, wanted;
	const char *name;

	g_assert(machine->scope.target_count <= MAX_CORE_TYPES);
	for (; count->plan_count < machine->scope.target_count; count->plan_count++)
		count->plans[count->plan_count].target = &machine->scope.targets[count->plan_count];
	for_each_item(name, names) {
		if (!preset_named(name))
			return preset_refuse(name, error);
		required |= BIT(preset_named(name) - presets);
	}
	if (formulas->len && !take_formulas(count, machine, formulas, &required, error))
		return false;
	asked = required ?: FP | SP | DP;
	wanted = asked;
	required = required ?: FP;
	for (struct core_plan *plan = count->plans; plan < count->plans + count->plan_count;
	     plan++) {
		if (!choose(plan, required, wanted))
			return explain_failure(plan, required, error);
		wanted &= presets_of(plan);
	}
	for (size_t i = 0; i < count->plan_count; i++) {
		drop_metrics(&count->plans[i], wanted);
		gather_events(&count->plans[i]);
	}
	list_own_runs(count, asked & ~wanted);
	return true;
}
