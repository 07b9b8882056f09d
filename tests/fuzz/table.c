// SPDX-License-Identifier: GPL-2.0
/* The fuzz target that all formats share. */
#include <stdio.h>
#include <stdlib.h>

#include "../unit/pipeline.h"
#include "fuzz.h"

static const char *const paths[] = { "zen/FLOPS_DP.txt", "zen5/MEM_SP.txt", "skylakex/FLOPS_DP.txt",
				     "spr/FLOPS_SP.txt", "meteorlake/t.json" };

/* A formula has no folder or CPU line to name one. */
static const char *cpu;

/* libFuzzer saves the input on abort(), and not on the trap that g_error() raises. */
static G_NORETURN void found(const char *fault)
{
	fprintf(stderr, "%s\n", fault);
	abort();
}

/* Also frees @audited. */
static void check_mending(struct audited *audited)
{
	g_autofree char *fault = mending_fault(audited, cpu);

	if (fault)
		found(fault);
	audited_free(audited);
}

/* The same for one metric and one CPU, which must not harm those that were left out. */
static void check_narrow_mending(const char *path, const char *text, const struct finding *finding)
{
	g_autoptr(GPtrArray) names = g_ptr_array_new();
	struct audited *audited;

	g_ptr_array_add(names, finding->metric);
	audited = audit_text(path, text,
			     finding->line && pmu_by_libpfm4_name(finding->pmu) &&
					     same_name(finding->tool, "papi") ?
				     finding->pmu :
				     cpu,
			     &(struct request){ .metrics = names });
	if (audited)
		check_mending(audited);
}

static void check_nothing_is_left(const struct audited *audited)
{
	struct audited *again = audit_mended(audited, cpu);
	const struct finding *finding;

	if (!again)
		return;
	for_each_item(finding, again->findings)
		if (finding->fix)
			found(g_strconcat(finding->metric, " still has a fix", NULL));
	audited_free(again);
}

int fuzz_table(const struct format *format, const uint8_t *data, size_t size)
{
	g_autofree char *text = g_strndup((const char *)data, size);
	const char *path = paths[size % ARRAY_SIZE(paths)];
	const struct finding *finding, *fixed = NULL;
	struct audited *audited;

	cpu = format == &formula_format ? "skx" : NULL;
	audited = text && format_recognise(text) == format ? audit_text(path, text, cpu, NULL) :
							     NULL;
	if (!audited)
		return 0;
	for_each_item(finding, audited->findings)
		if (finding->fix && (!fixed || finding->verdict == VERDICT_MIS_MAPPED))
			fixed = finding;
	if (fixed) {
		check_nothing_is_left(audited);
		check_narrow_mending(path, text, fixed);
	}
	check_mending(audited);
	return 0;
}
