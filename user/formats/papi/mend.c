// SPDX-License-Identifier: GPL-2.0
/* Spells PAPI's fixes, and decides which CPUs of a shared block get which line. */
#include <inttypes.h>

#include "cpu/names.h"
#include "formats/papi/layout.h"

/* One division, at the end: PAPI works in doubles and then cuts the fraction off. */
static void append_postfix(GString *line, const struct sum *sum)
{
	struct ratio divisor = whole(1);

	for (unsigned int i = 0; i < sum->count; i++)
		divisor = ratio_mul(divisor,
				    whole(ratio_den(ratio_mul(divisor, sum->addends[i].weight))));
	g_string_append(line, "DERIVED_POSTFIX,");
	for (unsigned int i = 0; i < sum->count; i++) {
		const int64_t weight = ratio_mul(divisor, sum->addends[i].weight).num;

		g_string_append_printf(line, "N%u|", i);
		if (ABS(weight) != 1)
			g_string_append_printf(line, "%" PRId64 "|*|", ABS(weight));
		if (i)
			g_string_append(line, weight < 0 ? "-|" : "+|");
	}
	if (divisor.num != 1)
		g_string_append_printf(line, "%" PRId64 "|/|", divisor.num);
}

/* Equal lines come out as the same pointer, since mapping_printf() keeps each text once. */
static const char *spell_definition(struct mapping *mapping, const struct fix *fix)
{
	const struct sum *sum = &fix->solution->sums[0];
	const struct metric *metric = fix->metric;
	g_autoptr(GString) line = g_string_new(NULL);
	const struct preset *preset = preset_find(metric->name);
	bool unweighted = true;

	g_string_printf(line, preset ? "PRESET,%s," : "EVENT,%s,",
			preset ? preset->name : metric->name);
	for (unsigned int i = 0; i < sum->count; i++)
		unweighted &= ratio_equal(sum->addends[i].weight, whole(1));
	if (unweighted)
		g_string_append(line, sum->count == 1 ? "NOT_DERIVED" : "DERIVED_ADD");
	else
		append_postfix(line, sum);
	for (unsigned int i = 0; i < sum->count; i++) {
		g_autofree char *name = names_spell(metric->pmu, DIALECT_LIBPFM4,
						    sum->addends[i].event);

		g_string_append_printf(line, ",%s", name);
	}
	return mapping_printf(mapping, "%s", line->str);
}

static const struct papi_origin *origin_of(const struct fix *fix)
{
	return fix->metric->origin;
}

/* The one among @fixes that is for @cpu, or NULL. */
static struct fix *fix_for(const GPtrArray *fixes, const struct papi_cpu *cpu)
{
	struct fix *fix;

	for_each_item(fix, fixes)
		if (same_name(origin_of(fix)->target.libpfm4_name, cpu->name))
			return fix;
	return NULL;
}

/* Whether @fix's line names the same events on @pmu, and counts there as well as @least. */
static bool line_serves(struct mapping *mapping, const struct fix *fix, const struct pmu *pmu,
			enum solution_kind least)
{
	const struct need need = mapping_need(mapping, fix->metric, pmu);
	const struct sum *sum = &fix->solution->sums[0];

	for (unsigned int i = 0; i < sum->count; i++) {
		const struct event event = sum->addends[i].event;
		g_autofree char *name = names_spell(fix->metric->pmu, DIALECT_LIBPFM4, event);

		if (!papi_name_means(pmu, name, event))
			return false;
	}
	return sum_quality(&need, sum) >= least;
}

/* Whether @fix's line may replace its definition for every CPU that uses the definition. */
static bool serves_block(struct mapping *mapping, const struct fix *fix, const GPtrArray *fixes)
{
	const struct papi_origin *origin = origin_of(fix);
	const struct papi_cpu *cpu;

	for_each_item(cpu, origin->definition->block->cpus) {
		const struct pmu *pmu = pmu_by_libpfm4_name(cpu->name);
		const struct fix *own = fix_for(fixes, cpu);

		/* A name with a space is for PAPI's back ends from before libpfm4. */
		if ((own && own->text == fix->text) || strchr(cpu->name, ' ') ||
		    papi_effective_named(mapping->parsed, cpu->name, origin->definition->name) !=
			    origin->definition)
			continue;
		if (!pmu || !line_serves(mapping, fix, pmu,
					 own ? MAX(own->solution->kind, SOLUTION_LIMITED) :
					       fix->solution->kind))
			return false;
	}
	return true;
}

/* PAPI must get past the line on every CPU, so it goes, and each new line gets its own block. */
static void remove_definition(struct papi_layout *layout, const struct papi_definition *definition,
			      const GPtrArray *fixes)
{
	const char *comment = papi_layout_comment_out(layout, definition);
	struct fix *fix;

	for_each_item(fix, fixes) {
		if (fix->text)
			papi_layout_add(layout, definition->block, &origin_of(fix)->target,
					fix->text);
		else
			fix->text = comment;
	}
}

/* @fixes are all those for one definition. */
static void replace_definition(struct mapping *mapping, struct papi_layout *layout,
			       const GPtrArray *fixes)
{
	const struct papi_definition *definition = origin_of(fixes->pdata[0])->definition;
	const struct papi_cpu *cpu;
	const char *shared = NULL;
	GPtrArray *lines;
	struct fix *fix;

	for_each_item(fix, fixes)
		if (!shared && fix->text && serves_block(mapping, fix, fixes))
			shared = fix->text;
	if (!shared && definition->fatal) {
		remove_definition(layout, definition, fixes);
		return;
	}
	for_each_item(fix, fixes)
		fix->text = shared ?: fix->text;
	lines = g_ptr_array_new();
	for_each_item(cpu, definition->block->cpus) {
		fix = fix_for(fixes, cpu);
		g_ptr_array_add(lines, (char *)(fix ? fix->text : shared));
	}
	papi_layout_replace(layout, definition, lines);
}

void papi_mend(struct mending *mending)
{
	g_autoptr(GHashTable) by_definition = multimap_new(NULL, NULL);
	struct papi_layout *layout = papi_layout_new(mending);
	struct mapping *mapping = mending->mapping;
	struct fix *fix;

	for_each_item(fix, mending->fixes) {
		const struct papi_definition *definition = origin_of(fix)->definition;

		fix->text = fix->solution->kind ? spell_definition(mapping, fix) : NULL;
		if (definition)
			multimap_add(by_definition, definition, fix);
	}
	papi_protect_dependents(mending, by_definition);
	for_each_item(fix, mending->fixes) {
		const struct papi_origin *origin = origin_of(fix);
		const GPtrArray *fixes = g_hash_table_lookup(by_definition, origin->definition);

		if (!fixes)
			papi_layout_add(layout, NULL, &origin->target, fix->text);
		else if (fixes->pdata[0] == fix && !fix->why_not)
			replace_definition(mapping, layout, fixes);
	}
	papi_layout_finish(layout);
}
