// SPDX-License-Identifier: GPL-2.0
/* Runs the pipeline on a text, and checks its fixes without the pipeline's own bookkeeping. */
#include "cpu/libpfm.h"
#include "pipeline.h"

struct audited *audit_text(const char *path, const char *text, const char *cpu,
			   const struct request *request)
{
	struct mapping *mapping = mapping_parse(path, g_string_new(text), false, NULL);
	struct request full = request ? *request : (struct request){};
	struct audited *audited;

	if (!mapping)
		return NULL;
	libpfm_allow_absent_pmus(!full.machine);
	full.for_writing = true;
	full.fail_on = FAIL_ON_DEFAULT;
	if (cpu)
		full.scope = (struct scope){ { { pmu_by_name(cpu) } }, 1 };
	audited = g_new(struct audited, 1);
	result_init(&audited->result, "documented");
	check_init(&audited->check, &full, &audited->result);
	audited->findings = audited->result.findings;
	g_ptr_array_add(audited->check.mappings, mapping);
	if (!check_run(&audited->check))
		g_clear_pointer(&audited, audited_free);
	return audited;
}

void audited_free(struct audited *audited)
{
	check_clear(&audited->check);
	result_clear(&audited->result);
	g_free(audited);
}

static const struct input *input_of(const struct audited *audited)
{
	return audited->check.inputs->pdata[0];
}

const char *audited_text(const struct audited *audited)
{
	return (input_of(audited)->mended_text ?: input_of(audited)->mapping->text)->str;
}

struct audited *audit_mended(const struct audited *audited, const char *cpu)
{
	return audit_text(input_of(audited)->mapping->path, audited_text(audited), cpu, NULL);
}

static bool same_metric(const struct finding *a, const struct finding *b)
{
	return same_name(a->metric, b->metric) && same_name(a->pmu, b->pmu);
}

/* How many findings on @like's metric have one of the @verdicts, which has a bit for each. */
static unsigned int count(const struct audited *audited, const struct finding *like,
			  unsigned int verdicts)
{
	const struct finding *finding;
	unsigned int found = 0;

	if (audited)
		for_each_item(finding, audited->findings)
			found += same_metric(finding, like) && verdicts & BIT(finding->verdict);
	return found;
}

#define PASSING (BIT(VERDICT_OK) | BIT(VERDICT_LIMITED))

/* Counts are compared, as a file may have one name several times. */
static char *find_worse(const struct audited *before, const struct audited *after)
{
	const struct finding *finding;

	for_each_item(finding, before->findings)
		if (count(after, finding, BIT(VERDICT_OK)) <
			    count(before, finding, BIT(VERDICT_OK)) ||
		    count(after, finding, PASSING) < count(before, finding, PASSING))
			return g_strdup_printf("%s on %s got worse", finding->metric, finding->pmu);
	if (after)
		for_each_item(finding, after->findings)
			if (count(after, finding, BIT(VERDICT_MIS_MAPPED)) >
			    count(before, finding, BIT(VERDICT_MIS_MAPPED)))
				return g_strdup_printf("%s on %s became mis-mapped",
						       finding->metric, finding->pmu);
	return NULL;
}

static char *find_unmended(const struct audited *audited, const struct audited *before,
			   const struct audited *after)
{
	const struct subject *subject;

	for_each_item(subject, input_of(audited)->subjects) {
		const struct finding *finding = subject->selected ? subject->findings->pdata[0] :
								    NULL;

		/* A fix that only takes a line out promises no count. */
		if (finding && finding->fix && subject->fix.solution->kind &&
		    count(after, finding, PASSING) <= count(before, finding, PASSING))
			return g_strdup_printf("%s on %s is not mended by %s", finding->metric,
					       finding->pmu, finding->fix);
	}
	return NULL;
}

char *mending_fault(const struct audited *audited, const char *cpu)
{
	const struct mapping *mapping = input_of(audited)->mapping;
	struct audited *before = audit_text(mapping->path, mapping->text->str, cpu, NULL);
	struct audited *after = audit_mended(audited, cpu);
	char *fault = before ? find_worse(before, after) ?: find_unmended(audited, before, after) :
			       NULL;

	g_clear_pointer(&before, audited_free);
	g_clear_pointer(&after, audited_free);
	return fault;
}
