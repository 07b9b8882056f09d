// SPDX-License-Identifier: GPL-2.0
/* Turns a file into subjects, and judges and solves each no more often than needed. */
#include "check/input.h"
#include "judge/judge.h"

static void subject_free(void *data)
{
	struct subject *subject = data;

	g_clear_pointer(&subject->findings, g_ptr_array_unref);
	g_clear_pointer(&subject->helpers, g_ptr_array_unref);
	fix_clear(&subject->fix);
	g_free(subject->why_withheld);
	g_free(subject);
}

struct input *input_new(struct mapping *mapping, const struct scope *scope, const GPtrArray *peers,
			GError **error)
{
	const struct metric *metric;
	struct input *input;

	if (!mapping_interpret(mapping, scope, peers, error))
		return NULL;
	input = g_new(struct input, 1);
	*input = (struct input){ mapping, g_ptr_array_new_with_free_func(subject_free),
				 findings_new() };
	for_each_item(metric, mapping->metrics) {
		struct subject *subject = g_new0(struct subject, 1);

		subject->metric = metric;
		subject->input = input;
		subject->fix.metric = metric;
		g_ptr_array_add(input->subjects, subject);
	}
	return input;
}

void input_forget_mended(struct input *input)
{
	struct subject *subject;

	g_clear_pointer(&input->mended, input_free);
	g_clear_pointer(&input->mended_mapping, mapping_free);
	if (input->mended_text)
		g_string_free(g_steal_pointer(&input->mended_text), true);
	for_each_item(subject, input->subjects)
		subject->twin = NULL;
}

void input_free(struct input *input)
{
	input_forget_mended(input);
	g_ptr_array_unref(input->subjects);
	g_ptr_array_unref(input->documented);
	g_free(input);
}

const struct solution *subject_solution(struct subject *subject)
{
	if (!subject->fix.solution) {
		subject->fix.solution = g_new(struct solution, 1);
		mapping_solve(subject->input->mapping, subject->metric, subject->fix.solution);
	}
	return subject->fix.solution;
}

static bool all_exact(const GPtrArray *findings)
{
	const struct finding *finding;

	for_each_item(finding, findings)
		if (finding->verdict != VERDICT_OK && finding->verdict != VERDICT_ESTIMATED)
			return false;
	return true;
}

GPtrArray *subject_judge(struct subject *subject, const GPtrArray *matrices)
{
	const struct metric *metric = subject->metric;
	GPtrArray *findings = findings_new();

	/* Most formulas are right, and need no solution. */
	if (metric_has_formula(metric) || metric->state == METRIC_UNJUDGEABLE) {
		judge_on_all_cpus(metric, matrices, NULL, findings);
		if (all_exact(findings) || !metric_has_formula(metric))
			return findings;
		g_ptr_array_set_size(findings, 0);
	}
	judge_on_all_cpus(metric, matrices, subject_solution(subject), findings);
	return findings;
}

const struct finding *subject_documented(struct subject *subject)
{
	g_autoptr(GPtrArray) findings = subject->documented ? NULL : subject_judge(subject, NULL);

	if (findings) {
		g_ptr_array_set_free_func(findings, NULL);
		subject->documented = findings->pdata[0];
		g_ptr_array_add(subject->input->documented, findings->pdata[0]);
	}
	return subject->documented;
}
