// SPDX-License-Identifier: GPL-2.0
/* Judges the selected metrics, and counts through their own tool those that seem right. */
#include "check/steps.h"
#include "machine/measure.h"

/* @matrices as they bear on @input, with the CPUs that agree merged. */
static GPtrArray *evidence_for(struct check *check, const struct input *input,
			       const GPtrArray *matrices)
{
	GPtrArray *folded = matrices_fold(matrices);
	struct matrix *matrix;

	check->result->backends |= matrices_backends(folded);
	/* What perf does to the counts does not reach a tool that programs the counters itself. */
	if (input->mapping->file.access != ACCESS_PERF &&
	    matrices_backends(folded) & BIT(BACKEND_MSR))
		for_each_item(matrix, folded)
			g_array_set_size(matrix->columns[BACKEND_PERF], 0);
	return folded;
}

static bool passes_somewhere(const struct subject *subject)
{
	const struct finding *finding;

	for_each_item(finding, subject->findings)
		if (verdict_passes(finding->verdict))
			return true;
	return false;
}

/* Counting through the tool is slow, and cannot clear a metric whose formula or events are wrong. */
static void judge_through_tool(struct check *check, const struct input *input,
			       const GPtrArray *matrices)
{
	g_autoptr(GPtrArray) passing = g_ptr_array_new(), metrics = g_ptr_array_new();
	g_autoptr(GPtrArray) evidence = NULL;
	struct subject *subject;

	for_each_item(subject, input->subjects) {
		if (subject->selected && passes_somewhere(subject)) {
			g_ptr_array_add(passing, subject);
			g_ptr_array_add(metrics, (void *)subject->metric);
		}
	}
	source_of(input->mapping)
		->read_through(&check->environment, input->mapping, metrics, matrices);
	evidence = evidence_for(check, input, matrices);
	for_each_item(subject, passing) {
		g_ptr_array_unref(subject->findings);
		subject->findings = subject_judge(subject, evidence);
	}
}

static void judge_live(struct check *check, const struct input *input, const GPtrArray *matrices)
{
	g_autoptr(GPtrArray) metrics = g_ptr_array_new(), evidence = NULL;
	struct subject *subject;
	struct matrix *matrix;

	for_each_item(subject, input->subjects)
		if (subject->selected && metric_has_formula(subject->metric))
			g_ptr_array_add(metrics, (void *)subject->metric);
	measure_together(check->request.machine, matrices, metrics);
	for_each_item(subject, input->subjects) {
		if (!subject->selected)
			continue;
		evidence = evidence ?: evidence_for(check, input, matrices);
		subject->findings = subject_judge(subject, evidence);
	}
	if (source_of(input->mapping)->read_through)
		judge_through_tool(check, input, matrices);
	for_each_item(matrix, matrices)
		if (matrix)
			matrix_forget_metrics(matrix);
}

/* An audit's findings are about files, so they name no CPUs. */
static void drop_cpus(struct finding *finding)
{
	g_autofree char *cpus = finding->odd_cpu ? cpuset_format(finding->cpus) : NULL;

	if (cpus)
		finding_add_reason(finding, "this is CPU %s of the saved run", cpus);
	g_clear_pointer(&finding->cpus, g_free);
}

void check_judge(struct check *check, const GPtrArray *inputs, const GPtrArray *matrices,
		 GPtrArray *findings)
{
	const struct input *input;
	struct subject *subject;
	struct finding *finding;

	for_each_item(input, inputs)
		if (matrices)
			judge_live(check, input, matrices);
	for_each_subject(subject, inputs) {
		if (!subject->selected)
			continue;
		if (!matrices)
			subject->findings = subject_judge(subject, check->request.saved_matrices);
		if (!matrices && !check->request.saved_matrices)
			subject->documented = subject->findings->pdata[0];
		g_ptr_array_set_free_func(subject->findings, NULL);
		for_each_item(finding, subject->findings) {
			/* What the user asked for by name or by file must be judged. */
			finding->aside &= check->result->overview || subject->metric->claimless;
			if (!matrices)
				drop_cpus(finding);
			g_ptr_array_add(findings, finding);
		}
	}
}

static void fail_misread(const struct input *input)
{
	const struct subject *subject;
	struct finding *finding;

	for_each_item(subject, input->subjects) {
		for (guint i = 0; subject->selected && i < subject->findings->len; i++) {
			finding = subject->findings->pdata[i];
			if (!verdict_passes(finding->verdict))
				continue;
			finding_decide(finding, VERDICT_MIS_MAPPED, LAYER_MAPPING,
				       "%s; --fix writes a file that it loads",
				       input->mapping->misread);
			g_clear_pointer(&finding->witness, g_free);
		}
	}
}

void check_judge_as_saved(const struct check *check)
{
	const struct input *input;

	for_each_item(input, check->inputs) {
		const struct mapping *mapping = input->mapping;
		const struct source *source = source_of(mapping);

		if (mapping->provenance.in_use && mapping->misread)
			fail_misread(input);
		else if (mapping->respelled && source->judge_as_saved)
			source->judge_as_saved(&check->environment, mapping,
					       check->result->findings);
	}
}
