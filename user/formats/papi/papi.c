// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "formats/papi/papi.h"

/* A file with blocks for this many known PMUs is a whole table, and so lacks the others. */
#define WHOLE_TABLE_PMUS 8

static const char *spelled_name(struct mapping *mapping, const struct papi_definition *definition)
{
	g_auto(GStrv) fields = papi_fields(mapping->text->str + definition->line.span.offset,
					   definition->line.span.length);

	return mapping_printf(mapping, "%s", fields[1]);
}

static bool preset_in_scope(const struct papi_table *table, const struct scope *scope,
			    const struct preset *preset)
{
	return scope_wants(scope, preset->name) && (!preset->recent || table->has_recent_presets ||
						    (scope->metrics && scope->metrics->len));
}

static void add_preset(struct mapping *mapping, const struct target *target,
		       const struct preset *preset)
{
	struct papi_table *table = mapping->parsed;
	const struct papi_origin origin = { *target, preset,
					    papi_effective(table, target->libpfm4_name, preset) };
	const struct papi_definition *definition = origin.definition;
	struct metric *metric;

	if (!definition && !target->pmu)
		return;
	metric = mapping_add_metric(mapping,
				    definition ? spelled_name(mapping, definition) : preset->name,
				    definition ? definition->line.number : 0, target->pmu);
	if (!metric)
		return;
	metric->part_count = 1;
	metric->parts[0].meaning = preset->meaning;
	metric->usable = papi_event_usable;
	g_hash_table_insert(table->origins, metric, g_memdup2(&origin, sizeof(origin)));
	if (!target->pmu) {
		metric->pmu_name = target->libpfm4_name;
		metric_set_problem(metric, METRIC_UNJUDGEABLE, "fpmsr has no table for this CPU");
		return;
	}
	/* Such a line would never be matched, or would change another CPU's block. */
	metric->no_fix = pmu_by_libpfm4_name(target->libpfm4_name) != target->pmu ||
			 (preset->recent && !table->has_recent_presets);
	if (!definition) {
		metric_set_problem(metric, METRIC_UNDEFINED,
				   papi_cpu_lines(table, target->libpfm4_name) ?
					   "the table does not define it" :
					   "the table has no block for this CPU");
		return;
	}
	if (metric->no_fix && !preset->recent)
		metric->note =
			mapping_printf(mapping,
				       "this is the block for %s, which libpfm4 matches here",
				       target->libpfm4_name);
	papi_define(mapping, metric, target, mapping->text->str + definition->line.span.offset,
		    definition->line.span.length);
}

static bool has_metric_on(const struct mapping *mapping, guint first, guint end, unsigned int line)
{
	while (first < end && ((const struct metric *)mapping->metrics->pdata[first])->line != line)
		first++;
	return first < end;
}

/* One such line takes every preset with it, so it is reported whatever was asked for. */
static void add_fatal_lines(struct mapping *mapping, const struct target *target, guint first)
{
	struct papi_table *table = mapping->parsed;
	const guint end = mapping->metrics->len;
	const struct papi_definition *definition;

	for_each_item(definition, table->fatal) {
		const struct papi_origin origin = { *target, NULL, definition };
		struct metric *metric;

		if (!papi_reads_block(table, target->libpfm4_name, definition->block) ||
		    has_metric_on(mapping, first, end, definition->line.number))
			continue;
		metric = mapping_add_metric(mapping, spelled_name(mapping, definition),
					    definition->line.number, target->pmu);
		if (!metric)
			return;
		metric_set_problem(metric, METRIC_BROKEN,
				   "PAPI aborts on this line's unknown type");
		g_hash_table_insert(table->origins, metric, g_memdup2(&origin, sizeof(origin)));
	}
}

static void add_target(struct mapping *mapping, const struct scope *scope, struct target target)
{
	const guint first = mapping->metrics->len;

	for (const struct preset *preset = presets; preset < presets + PRESET_COUNT; preset++)
		if (preset_in_scope(mapping->parsed, scope, preset))
			add_preset(mapping, &target, preset);
	if (target.pmu)
		add_fatal_lines(mapping, &target, first);
}

/* Its own name, else the one that a libpfm4 as old as the table would have given it. */
static const char *block_name(const struct papi_table *table, const struct pmu *pmu, bool borrow)
{
	const char *const names[] = { pmu->name, pmu->former_name,
				      borrow ? pmu->once_taken_for : NULL };

	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		if (names[i] && papi_cpu_lines(table, names[i]))
			return names[i];
	return pmu->name;
}

/* Returns how many of the table's PMUs are known. */
static unsigned int add_named_targets(struct mapping *mapping, const struct scope *scope)
{
	const struct papi_table *table = mapping->parsed;
	const struct papi_block *block;
	const struct papi_cpu *cpu;
	unsigned int known = 0;

	for_each_item(block, table->blocks) {
		for_each_item(cpu, block->cpus) {
			const struct pmu *pmu = pmu_by_libpfm4_name(cpu->name);

			/* Names such as "Intel Nehalem" serve back ends older than libpfm4. */
			if (papi_cpu_lines(table, cpu->name)->pdata[0] != cpu ||
			    strchr(cpu->name, ' ') ||
			    (pmu && !same_name(cpu->name, block_name(table, pmu, false))))
				continue;
			add_target(mapping, scope,
				   (struct target){ pmu, pmu ? block_name(table, pmu, false) :
							       cpu->name });
			known += !!pmu;
		}
	}
	return known;
}

static void papi_interpret(struct mapping *mapping, const struct scope *scope,
			   __maybe_unused const GPtrArray *peers)
{
	struct papi_table *table = mapping->parsed;

	table->live = scope->live;
	for (size_t i = 0; i < scope->target_count; i++) {
		struct target target = scope->targets[i];

		if (!target.libpfm4_name)
			target.libpfm4_name = block_name(table, target.pmu, true);
		add_target(mapping, scope, target);
	}
	if (scope->target_count || add_named_targets(mapping, scope) < WHOLE_TABLE_PMUS)
		return;
	for (const struct pmu *pmu = pmu_next(NULL); pmu; pmu = pmu_next(pmu))
		if (!pmu->unknown_to_libpfm4 && pmu_has_events(pmu) &&
		    !papi_cpu_lines(table, block_name(table, pmu, false)))
			add_target(mapping, scope, (struct target){ pmu, pmu->name });
}

static enum match papi_probe(const char *text)
{
	for (; (text = find_keyword(text, "CPU")); text += strcspn(text, "\r\n"))
		if (text[strspn(text, " \t")] == ',')
			return MATCH_CERTAIN;
	return MATCH_NONE;
}

static const char *papi_hint(const char *text)
{
	if (strcasestr(text, "PRESET;") || strcasestr(text, "PRESET\t") ||
	    strcasestr(text, "PRESET|"))
		return "PAPI separates fields with commas";
	if (strcasestr(text, "\"PRESET"))
		return "PAPI takes no quotes around fields";
	return strcasestr(text, "PRESET,") ? "a PRESET line counts only after a CPU line" : NULL;
}

const struct format papi_format = {
	.name = "PAPI",
	.tool = "papi",
	.dialect = DIALECT_LIBPFM4,
	.has_lines = true,
	.rejects_crlf = true,
	.probe = papi_probe,
	.hint = papi_hint,
	.counter_budget = pmu_counters_free,
	.parse = papi_table_parse,
	.interpret = papi_interpret,
	.mend = papi_mend,
	.free_parsed = papi_table_free,
};

struct mapping *papi_blank_mapping(const char *path)
{
	return mapping_parse(path, g_string_new("CPU,none\nPRESET,none\n"), false, NULL);
}
