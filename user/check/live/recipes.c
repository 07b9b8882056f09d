// SPDX-License-Identifier: GPL-2.0
/* Finds, for each installed tool, a way to count FLOPs that was measured to work. */
#include "check/steps.h"
#include "judge/judge.h"
#include "judge/solution.h"
#include "machine/measure.h"

static const char *const exact_when[FLOP_PRESETS] = {
	[PRESET_SP_OPS] = "exact only if the program does no DP work",
	[PRESET_DP_OPS] = "exact only if the program does no SP work",
};

/* The best way so far to one count, with one tool, on one type of core. */
struct choice {
	const struct check *check;
	const struct preset *preset;
	struct recipe wanted; /* what every recipe for it has */
	struct recipe best; /* it has no command if there is none */
};

void recipes_request(struct check *check, GArray *requests)
{
	const struct scope *scope = check->environment.scope;
	const struct tool *tool;
	bool wanted = false;

	for_each_item(tool, check->result->tools)
		wanted |= tool->path && source_named(tool->name)->takes_raw_codes;
	for (size_t i = 0; wanted && i < scope->target_count; i++) {
		for (const struct preset *preset = presets; preset < presets + FLOP_PRESETS;
		     preset++) {
			struct metric *metric = solve_raw(scope->targets[i].pmu,
							  scope->targets[i].free_counters, preset);

			if (!metric)
				continue;
			metric->id = check->raw_counts->len;
			g_ptr_array_add(check->raw_counts, metric);
			requests_add_metric(requests, metric);
		}
	}
}

static bool is_count_of(const struct metric *metric, const struct preset *preset)
{
	const struct meaning *meaning = &metric->parts[0].meaning;

	return metric_counts_flops(metric) &&
	       (metric->shape == SHAPE_COUNT || metric->shape == SHAPE_RATE) &&
	       meaning->counted.widths == WIDTHS_ALL && meaning->counted.ops == OPS_ARITHMETIC &&
	       (meaning->counted.precisions & PRECISIONS_SP_DP) ==
		       preset->meaning.counted.precisions;
}

/* One that needs no preparation wins among equals. */
static int cost(const struct recipe *recipe)
{
	return recipe->command ? 2 * verdict_severity(recipe->verdict) + !!recipe->setup : INT_MAX;
}

/* A formula holds on one type of core, and not on a core that miscounts. */
static void keep_to_cpus(struct recipe *recipe)
{
	g_autofree char *cpus = cpuset_format(&recipe->cpus);
	g_autofree char *command = g_strdup_printf("taskset -c %s %s", cpus, recipe->command);

	recipe->command = g_intern_string(command);
}

static void consider(struct choice *choice, const struct metric *metric, const GPtrArray *findings,
		     bool exact_if_mended)
{
	const struct source *source = source_named(choice->wanted.tool->name);
	const struct environment *environment = &choice->check->environment;
	struct recipe recipe = choice->wanted;
	const struct finding *finding;
	bool mended = false;

	if (!same_name(metric->pmu_name, recipe.pmu) || !is_count_of(metric, choice->preset))
		return;
	for_each_item(finding, findings) {
		if (finding->verdict != VERDICT_OK && finding->verdict != VERDICT_LIMITED &&
		    !(finding->fix && exact_if_mended))
			continue;
		mended |= !!finding->fix;
		cpuset_join(&recipe.cpus, finding->cpus);
		if (finding->verdict == VERDICT_LIMITED)
			recipe.verdict = VERDICT_LIMITED;
	}
	if (!cpuset_count(&recipe.cpus) || !source->recipe(environment, metric, mended, &recipe))
		return;
	if (!source->pins_program && (environment->machine->contexts->identity.hybrid ||
				      cpuset_count(&recipe.cpus) < environment->machine->cpu_count))
		keep_to_cpus(&recipe);
	recipe.is_rate = metric->shape == SHAPE_RATE;
	if (recipe.verdict == VERDICT_LIMITED) {
		recipe.note = exact_when[choice->preset - presets];
	} else if (metric_is_speculative(metric)) {
		recipe.verdict = VERDICT_LIMITED;
		recipe.note = "too high where the CPU replays instructions";
	}
	if (cost(&recipe) < cost(&choice->best))
		choice->best = recipe;
}

static void choose(struct choice *choice, const GPtrArray *matrices)
{
	const struct check *check = choice->check;
	const struct tool *tool = choice->wanted.tool;
	const struct metric *metric;
	const struct subject *subject;

	if (source_named(tool->name)->takes_raw_codes) {
		for_each_item(metric, check->raw_counts) {
			g_autoptr(GPtrArray) findings = findings_new();

			if (!is_count_of(metric, choice->preset))
				continue;
			judge_on_all_cpus(metric, matrices, NULL, findings);
			consider(choice, metric, findings, false);
		}
	} else if (!tool->obstacle.kind) {
		for_each_subject(subject, check->inputs)
			if (subject->selected && same_name(subject->metric->file->tool, tool->name))
				consider(choice, subject->metric, subject->findings,
					 subject->fix.solution &&
						 subject->fix.solution->kind == SOLUTION_EXACT);
	}
}

static void add_recipes(const struct check *check, const struct tool *tool, const struct pmu *pmu,
			const GPtrArray *matrices)
{
	struct recipe total = {};

	for (size_t i = 0; i < FLOP_PRESETS; i++) {
		struct choice choice = { check,
					 &presets[i],
					 { tool, preset_short_name(&presets[i]), pmu->name } };

		choose(&choice, matrices);
		if (i == PRESET_FP_OPS) {
			total = choice.best;
		} else if (!choice.best.command) {
			/* The total is the count of one precision, for a program that uses only that one. */
			choice.best = total;
			choice.best.metric = choice.wanted.metric;
			choice.best.verdict = VERDICT_LIMITED;
			choice.best.note = exact_when[i];
		}
		if (choice.best.command)
			g_array_append_val(check->result->recipes, choice.best);
	}
}

void recipes_find(const struct check *check)
{
	const struct machine *machine = check->request.machine;
	g_autoptr(GPtrArray) matrices = NULL;
	const struct tool *tool;

	measure_together(machine, machine->matrices, check->raw_counts);
	matrices = matrices_fold(machine->matrices);
	for_each_item(tool, check->result->tools)
		for (size_t i = 0;
		     i < machine->scope.target_count && tool->path && !tool_failed(tool); i++)
			add_recipes(check, tool, machine->scope.targets[i].pmu, matrices);
}
