// SPDX-License-Identifier: GPL-2.0
/* The mending loop: write the fixes, judge the mended text, revise, and go round until it holds. */
#include "check/mend/review.h"
#include "check/steps.h"

static bool asks_for_fix(struct subject *subject)
{
	const struct finding *finding;

	if (!subject->selected)
		return false;
	for_each_item(finding, subject->findings)
		if (finding_takes_fix(finding))
			return subject_solution(subject)->kind || subject->metric->removable;
	return false;
}

/* Adds @subject, its helpers and theirs to @group, but for those that are withheld. */
static void gather(struct subject *subject, GPtrArray *group, GHashTable *seen)
{
	guint next = group->len;

	if (subject->plan != PLAN_WITHHELD && g_hash_table_add(seen, subject))
		g_ptr_array_add(group, subject);
	for (; next < group->len; next++) {
		const GPtrArray *helpers = ((const struct subject *)group->pdata[next])->helpers;

		for (guint i = 0; helpers && i < helpers->len; i++) {
			struct subject *helper = helpers->pdata[i];

			if (helper->plan != PLAN_WITHHELD && g_hash_table_add(seen, helper))
				g_ptr_array_add(group, helper);
		}
	}
}

static void activate(const GPtrArray *batch)
{
	g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
	g_autoptr(GPtrArray) group = g_ptr_array_new();
	struct subject *subject;

	for_each_subject(subject, batch)
		if (subject->wanted)
			gather(subject, group, seen);
	for_each_subject(subject, batch)
		subject->active = g_hash_table_contains(seen, subject);
}

/* Judges the mended text by the check's own evidence: each fix, or all that will be reported. */
static void judge_mended(struct check *check, const struct fix_trial *trial)
{
	const struct request *request = &check->request;
	g_autoptr(GPtrArray) matrices = NULL;
	struct subject *subject;

	for_each_subject(subject, trial->mended) {
		const struct subject *original = subject->twin;

		subject->selected = original && subject->metric->listing != LISTED_NEVER &&
				    (review_has_promise(original) ||
				     (request->for_writing && original->selected));
	}
	if (request->machine)
		matrices = live_measure_more(check, trial->mended, request->for_writing);
	check_judge(check, trial->mended, matrices, check->trial_findings);
}

static bool try_fixes(struct check *check, struct fix_trial *trial)
{
	const bool live = check->request.machine;

	activate(trial->batch);
	fix_trial_run(trial);
	if (!review_by_documents(trial, live))
		return false;
	if (trial->mended->len && (live || check->request.for_writing))
		judge_mended(check, trial);
	return !live || review_by_findings(trial);
}

/* The first workload on which @subject's fix counts as it should only by a guess, or -1. */
static int first_guess(const struct subject *subject)
{
	const struct metric *metric = subject->metric;
	const struct solution *solution = subject->fix.solution;

	for (const struct sum *sum = solution->sums;
	     sum < solution->sums + metric->part_count && solution->kind; sum++) {
		for (unsigned int i = 0; i < sum->count; i++) {
			int32_t guessed[WORKLOAD_COUNT], read[WORKLOAD_COUNT];

			documented_cells(metric->pmu, sum->addends[i].event, CERTAINTY_GUESSED,
					 guessed);
			documented_cells(metric->pmu, sum->addends[i].event, CERTAINTY_READ, read);
			for_each_workload(w)
				if (guessed[w] > 0 && read[w] == CELL_MISSING &&
				    workloads[w].kind.ops & OPS_ARITHMETIC)
					return w;
		}
	}
	return -1;
}

/* The fix's own lines, then those of the definitions that change with it on the same CPU. */
static void report_fix(const struct machine *machine, struct subject *subject,
		       struct finding *finding)
{
	g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
	g_autoptr(GString) lines = g_string_new(NULL), others = g_string_new(NULL);
	g_autoptr(GPtrArray) group = g_ptr_array_new();
	const int guess = first_guess(subject);
	const struct subject *member;

	gather(subject, group, seen);
	for_each_item(member, group) {
		if (member->plan != PLAN_REWRITE || !member->fix.text ||
		    member->metric->pmu != subject->metric->pmu)
			continue;
		append_part(lines, "\n", "%s",
			    member != subject && member->fix.named_text ? member->fix.named_text :
									  member->fix.text);
		for (guint i = 0; member->fix.more_lines && i < member->fix.more_lines->len; i++)
			append_part(lines, "\n", "%s", (char *)member->fix.more_lines->pdata[i]);
		if (member != subject)
			append_part(others, ", ", "%s", member->metric->name);
	}
	finding->fix = g_strdup(lines->str);
	if (guess >= 0 && !(machine && workload_runs_on(guess, machine->isa)))
		finding_add_reason(finding,
				   "the fix rests on a count for %s that no document confirms",
				   workloads[guess].name);
	if (subject->plan == PLAN_REWRITE && subject->fix.note)
		finding_add_reason(finding, "%s", subject->fix.note);
	if (subject->plan == PLAN_MEND_USED)
		finding_add_reason(finding, "it is right once %s is mended", others->str);
	else if (others->len)
		finding_add_reason(finding, "the fix must change %s as well", others->str);
}

static void report(const struct machine *machine, struct subject *subject)
{
	struct finding *finding;

	for_each_item(finding, subject->findings) {
		if (!finding_takes_fix(finding))
			continue;
		if (subject->plan == PLAN_WITHHELD)
			finding_add_reason(finding, "no fix is offered: with the best one, %s",
					   subject->why_withheld);
		else if (subject->plan == PLAN_MEND_USED || subject->fix.text)
			report_fix(machine, subject, finding);
		else if (subject->fix.why_not)
			finding_add_reason(finding, "%s", subject->fix.why_not);
	}
}

/* An overview speaks of a fix where a FLOP count is wrong, or where there is no DP count. */
static bool overview_needs_fix(const GPtrArray *batch)
{
	const struct subject *subject;
	const struct finding *finding;

	for_each_subject(subject, batch) {
		if (!subject->selected || subject->input->mapping->provenance.why_no_fix_base)
			continue;
		for_each_item(finding, subject->findings)
			if (finding->counts_flops &&
			    (finding->verdict == VERDICT_MIS_MAPPED ||
			     (finding->verdict == VERDICT_UNAVAILABLE &&
			      preset_find(finding->metric) == &presets[PRESET_DP_OPS])))
				return true;
	}
	return false;
}

void mend_batch(struct check *check, const GPtrArray *batch)
{
	struct subject *subject;
	struct fix_trial trial;
	struct input *input;
	bool any = false;

	if (check->request.brief && check->result->overview && !overview_needs_fix(batch))
		return;
	for_each_subject(subject, batch) {
		subject->wanted = asks_for_fix(subject);
		any |= subject->wanted;
	}
	if (!any)
		return;
	fix_trial_init(&trial, batch, check->environment.scope);
	for_each_subject(subject, batch)
		if (subject->wanted)
			review_plan(&trial, subject);
	/*
	 * This ends, since each round moves a plan down its list or gives a subject a new helper.
	 */
	while (!try_fixes(check, &trial))
		;
	for_each_subject(subject, batch)
		if (subject->wanted)
			report(check->request.machine, subject);
	fix_trial_clear(&trial);
	if (!check->request.for_writing)
		for_each_item(input, batch)
			input_forget_mended(input);
}
