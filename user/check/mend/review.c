// SPDX-License-Identifier: GPL-2.0
/* The two rules of mending: a fix has the verdict that it promises, and no metric gets worse. */
#include "check/mend/review.h"

/* One metric before and after. A finding is NULL where the metric is not in that text. */
struct change {
	struct subject *subject; /* the original; NULL if only the mended text has it */
	const struct subject *place; /* that, or else the mended one */
	const struct finding *before, *after;
};

static int rank(const struct finding *finding)
{
	static const int ranks[VERDICT_COUNT] = {
		[VERDICT_OK] = 2,	   [VERDICT_LIMITED] = 1,    [VERDICT_ESTIMATED] = 1,
		[VERDICT_MIS_MAPPED] = -1, [VERDICT_MISCOUNTS] = -1,
	};

	return finding ? ranks[finding->verdict] : 0;
}

/* A wrong formula still counts something, and a broken definition does not. */
static bool is_worse(const struct change *change)
{
	const struct subject *subject = change->subject;

	return rank(change->after) < rank(change->before) ||
	       (subject && subject->twin && metric_has_formula(subject->metric) &&
		subject->twin->metric->state == METRIC_BROKEN);
}

bool review_has_promise(const struct subject *subject)
{
	return subject->active && subject->fix.solution->kind &&
	       (subject->plan == PLAN_MEND_USED || subject->fix.text);
}

static bool promise_is_kept(const struct change *change)
{
	const bool exact = change->subject->fix.solution->kind == SOLUTION_EXACT;

	return change->after &&
	       (change->after->verdict == VERDICT_OK ||
		change->after->verdict == VERDICT_ESTIMATED ||
		(change->after->verdict == VERDICT_LIMITED && !exact)) &&
	       !is_worse(change);
}

static bool can_be_mended(struct subject *subject)
{
	return subject->plan != PLAN_WITHHELD && subject_solution(subject)->kind;
}

static bool add_helper(struct subject *subject, struct subject *helper)
{
	subject->helpers = subject->helpers ?: g_ptr_array_new();
	if (g_ptr_array_find(subject->helpers, helper, NULL))
		return false;
	helper->plan = helper->plan ?: PLAN_REWRITE;
	g_ptr_array_add(subject->helpers, helper);
	return true;
}

/* Has the wrong definitions that @metric is built on mended along with @subject. */
static bool add_used_as_helpers(const struct fix_trial *trial, struct subject *subject,
				const struct metric *metric)
{
	g_autoptr(GPtrArray) used = fix_trial_used(trial, subject, metric);
	struct subject *other;
	bool added = false;

	for_each_item(other, used)
		if (subject_documented(other)->verdict == VERDICT_MIS_MAPPED &&
		    can_be_mended(other))
			added |= add_helper(subject, other);
	return added;
}

void review_plan(const struct fix_trial *trial, struct subject *subject)
{
	const struct metric *metric = subject->metric;
	const bool solved = subject_solution(subject)->kind;

	if (solved && add_used_as_helpers(trial, subject, metric))
		subject->plan = PLAN_MEND_USED;
	else if (solved || metric->removable)
		subject->plan = PLAN_REWRITE;
}

/* "PAPI_FP_OPS would be mis-mapped (...)"; the caller frees it. */
static char *describe_outcome(const char *name, const struct finding *after)
{
	g_autofree char *cause = after ? finding_cause(after) : NULL;

	if (!after)
		return g_strdup_printf("%s would be lost", name);
	if (!cause)
		return g_strdup_printf("%s would be %s", name, verdict_name(after->verdict));
	return g_strdup_printf("%s would be %s (%s)", name, verdict_name(after->verdict), cause);
}

static void withhold(struct subject *subject, const char *name, const struct finding *after)
{
	if (subject->plan != PLAN_WITHHELD)
		subject->why_withheld = describe_outcome(name, after);
	subject->plan = PLAN_WITHHELD;
}

static void revise_broken_promise(const struct fix_trial *trial, const struct change *change)
{
	struct subject *subject = change->subject;

	if (subject->plan == PLAN_MEND_USED) {
		subject->plan = PLAN_REWRITE;
		g_clear_pointer(&subject->helpers, g_ptr_array_unref);
	} else if (!subject->twin || !add_used_as_helpers(trial, subject, subject->twin->metric)) {
		withhold(subject, subject->metric->name, change->after);
	}
}

static bool same_line(const struct metric *a, const struct metric *b)
{
	return a->origin == b->origin || (a->line && a->line == b->line && a->file == b->file);
}

/* How likely it is that rewriting @suspect is what harmed @victim, which is built on @used. */
static int suspicion(const struct subject *suspect, const struct subject *victim,
		     const GPtrArray *used)
{
	bool linked = same_line(suspect->metric, victim->metric);
	const struct subject *other;

	for_each_item(other, used)
		linked |= same_line(suspect->metric, other->metric);
	return 4 * linked + 2 * (suspect->input == victim->input) +
	       (suspect->metric->pmu == victim->metric->pmu);
}

static GPtrArray *find_culprits(const struct fix_trial *trial, const struct subject *victim)
{
	g_autoptr(GPtrArray) used = fix_trial_used(trial, victim, victim->metric);
	GPtrArray *culprits = g_ptr_array_new();
	struct subject *suspect;
	int highest = 0;

	for_each_item(suspect, trial->rewritten) {
		const int level = suspicion(suspect, victim, used);

		if (level > highest)
			g_ptr_array_set_size(culprits, 0);
		if (level >= highest)
			g_ptr_array_add(culprits, suspect);
		highest = MAX(highest, level);
	}
	return culprits;
}

/* Mends the metric that got worse as well, or else withholds what harmed it. */
static bool revise_harm(const struct fix_trial *trial, const struct change *change)
{
	g_autoptr(GPtrArray) culprits = find_culprits(trial, change->place);
	struct subject *victim = change->subject, *culprit;
	const bool mend_too = victim && !victim->active && can_be_mended(victim);

	for_each_item(culprit, culprits) {
		if (mend_too)
			add_helper(culprit, victim);
		else
			withhold(culprit, change->place->metric->name, change->after);
	}
	return culprits->len;
}

/* A fix that fails may be what harmed another metric, so harm is looked at only when none does. */
static bool review(const struct fix_trial *trial, const GArray *changes)
{
	const struct change *all = (const struct change *)changes->data;
	bool promises_kept = true, harmless = true;

	for (guint i = 0; i < changes->len; i++) {
		if (all[i].subject && review_has_promise(all[i].subject) &&
		    !promise_is_kept(&all[i])) {
			revise_broken_promise(trial, &all[i]);
			promises_kept = false;
		}
	}
	for (guint i = 0; promises_kept && i < changes->len; i++)
		if (is_worse(&all[i]) && revise_harm(trial, &all[i]))
			harmless = false;
	return promises_kept && harmless;
}

static void add_change(GArray *changes, struct change change)
{
	g_array_append_val(changes, change);
}

bool review_by_documents(const struct fix_trial *trial, bool measured_later)
{
	g_autoptr(GArray) changes = g_array_new(false, false, sizeof(struct change));
	struct subject *subject;

	for_each_subject(subject, trial->batch) {
		struct subject *twin = subject->twin;
		const bool promised = review_has_promise(subject);
		const struct finding *after;

		/* The judge is pure, so the same definition has the same verdict. */
		if (!subject->input->mended_text ||
		    (twin && !promised && metric_same_definition(subject->metric, twin->metric)))
			continue;
		after = twin ? subject_documented(twin) : NULL;
		if (!(promised && measured_later && after &&
		      after->verdict == VERDICT_NOT_MEASURED))
			add_change(changes, (struct change){ subject, subject,
							     subject_documented(subject), after });
	}
	for_each_subject(subject, trial->mended)
		if (!subject->twin)
			add_change(changes, (struct change){ NULL, subject, NULL,
							     subject_documented(subject) });
	return review(trial, changes);
}

/* The finding that speaks for the definition: a faulty CPU beside a sound one does not. */
static const struct finding *deciding_finding(const GPtrArray *findings)
{
	const struct finding *finding, *best = NULL;

	for (guint i = 0; findings && i < findings->len; i++) {
		finding = findings->pdata[i];
		if (finding->verdict == VERDICT_MIS_MAPPED)
			return finding;
		if (!best || rank(finding) > rank(best))
			best = finding;
	}
	return best;
}

bool review_by_findings(const struct fix_trial *trial)
{
	g_autoptr(GArray) changes = g_array_new(false, false, sizeof(struct change));
	struct finding *untried = finding_new(NULL, NULL);
	struct subject *subject;
	bool sound;

	finding_add_reason(untried, "there is no sound CPU to try it on");
	for_each_subject(subject, trial->batch)
		if (subject->twin && subject->twin->selected)
			add_change(changes,
				   (struct change){
					   subject, subject, deciding_finding(subject->findings),
					   deciding_finding(subject->twin->findings) ?: untried });
	sound = review(trial, changes);
	finding_free(untried);
	return sound;
}
