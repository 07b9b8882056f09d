// SPDX-License-Identifier: GPL-2.0
/* PAPI's table as a format: yields a metric for each FP preset of each CPU. */
#include <stdlib.h>
#include <string.h>

#include "formats/papi/papi.h"

/* A file with blocks for this many known PMUs is a whole table, and so lacks the others. */
#define WHOLE_TABLE_PMUS 8

struct metric *papi_add_metric(struct mapping *mapping, struct papi_origin origin)
{
	const struct papi_definition *definition = origin.definition;
	struct papi_table *table = mapping->parsed;
	struct papi_origin *kept = g_memdup2(&origin, sizeof(origin));
	struct metric *metric;

	g_ptr_array_add(table->origins, kept);
	metric = mapping_add_metric(mapping, definition ? definition->name : origin.preset->name,
				    definition ? definition->line.number : 0, origin.target.pmu,
				    kept);
	/* PAPI aborts on it, so no preset works. */
	if (metric && definition && definition->fatal && origin.target.pmu) {
		metric->listing = LISTED_ALWAYS;
		metric->removable = true;
	}
	return metric;
}

static void add_preset(struct mapping *mapping, const struct target *target,
		       const struct preset *preset)
{
	const struct papi_table *table = mapping->parsed;
	const struct papi_definition *definition = papi_effective(table, target->libpfm4_name,
								  preset);
	const bool too_recent = preset->recent && !table->has_recent_presets;
	struct metric *metric;

	if (!definition && (!target->pmu || mapping->provenance.partial))
		return;
	metric = papi_add_metric(mapping, (struct papi_origin){ *target, preset, definition });
	if (!metric)
		return;
	if (mapping->provenance.beside_own_table) {
		metric->claimless = true;
		metric_set_problem(
			metric, METRIC_UNJUDGEABLE,
			"PAPI finds its own preset of this name first, so give it another");
		return;
	}
	metric->part_count = 1;
	metric->parts[0].meaning = preset->meaning;
	if (!target->pmu) {
		metric->pmu_name = target->libpfm4_name;
		metric->listing = LISTED_BRIEFLY;
		metric_set_problem(metric, METRIC_UNJUDGEABLE, "fpmsr has no table for this CPU");
		return;
	}
	if (too_recent)
		metric->listing = LISTED_ON_REQUEST;
	/* A new line would change another CPU's block, or name a preset that this PAPI lacks. */
	metric->keep = pmu_by_libpfm4_name(target->libpfm4_name) != target->pmu || too_recent;
	if (!definition) {
		metric_set_problem(metric, METRIC_UNDEFINED,
				   papi_cpu_lines(table, target->libpfm4_name) ?
					   "the table does not define it" :
					   "the table has no block for this CPU");
		return;
	}
	if (metric->keep)
		metric->note = mapping_printf(
			mapping,
			"this is the block for %s, which libpfm4 matches here, so --fix leaves it alone",
			target->libpfm4_name);
	papi_define(mapping, metric, NULL);
}

/* The lines on which PAPI aborts, but for those that the metrics from @first on stand for. */
static void add_fatal_lines(struct mapping *mapping, const struct target *target, guint first)
{
	g_autoptr(GHashTable) reported = g_hash_table_new(NULL, NULL);
	const struct papi_table *table = mapping->parsed;
	const struct papi_definition *definition;

	for (guint i = first; i < mapping->metrics->len; i++) {
		const struct papi_origin *origin =
			((const struct metric *)mapping->metrics->pdata[i])->origin;

		g_hash_table_add(reported, (void *)origin->definition);
	}
	for_each_item(definition, table->fatal) {
		struct metric *metric;

		if (!papi_reads_block(table, target->libpfm4_name, definition->block) ||
		    g_hash_table_contains(reported, definition))
			continue;
		metric = papi_add_metric(mapping,
					 (struct papi_origin){ *target, NULL, definition });
		if (!metric)
			return;
		metric_set_problem(metric, METRIC_BROKEN,
				   "PAPI aborts on this line's unknown type");
	}
}

static void add_target(struct mapping *mapping, struct target target)
{
	const guint first = mapping->metrics->len;

	for (const struct preset *preset = presets; preset < presets + PRESET_COUNT; preset++)
		add_preset(mapping, &target, preset);
	if (!target.pmu)
		return;
	papi_add_own_events(mapping, &target);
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

/* Adds each PMU that the table names and @scope does not. Returns how many of them are known. */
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
			    strchr(cpu->name, ' ') || scope_target(scope, pmu) ||
			    (pmu && !same_name(cpu->name, block_name(table, pmu, false))))
				continue;
			add_target(mapping,
				   (struct target){ pmu, pmu ? block_name(table, pmu, false) :
							       cpu->name });
			known += !!pmu;
		}
	}
	return known;
}

static void add_whole_table(struct mapping *mapping, const struct scope *scope)
{
	const struct papi_table *table = mapping->parsed;

	if (add_named_targets(mapping, scope) < WHOLE_TABLE_PMUS)
		return;
	for (const struct pmu *pmu = pmu_next(NULL); pmu; pmu = pmu_next(pmu))
		if (!pmu->unknown_to_libpfm4 && pmu_has_events(pmu) &&
		    !papi_cpu_lines(table, block_name(table, pmu, false)))
			add_target(mapping, (struct target){ pmu, pmu->name });
}

static void add_other_cpus(struct mapping *mapping, const struct scope *scope)
{
	const guint first = mapping->metrics->len;

	add_named_targets(mapping, scope);
	for (guint i = first; i < mapping->metrics->len; i++)
		((struct metric *)mapping->metrics->pdata[i])->listing = LISTED_NEVER;
}

static bool papi_interpret(struct mapping *mapping, const struct scope *scope,
			   __maybe_unused const GPtrArray *peers, __maybe_unused GError **error)
{
	struct papi_table *table = mapping->parsed;

	table->live = scope->live;
	for (size_t i = 0; i < scope->target_count; i++) {
		struct target target = scope->targets[i];

		if (!target.libpfm4_name)
			target.libpfm4_name = block_name(table, target.pmu, true);
		add_target(mapping, target);
	}
	if (!scope->target_count)
		add_whole_table(mapping, scope);
	else if (scope->other_cpus_too)
		add_other_cpus(mapping, scope);
	return true;
}

static bool judges_name(const char *name)
{
	return preset_named(name) ||
	       (!strchr(name, ' ') && getenv("PAPI_USER_EVENTS_FILE") && papi_claim(name).made);
}

static enum match papi_probe(const char *text)
{
	for (; (text = find_keyword(text, "CPU")); text += strcspn(text, "\r\n"))
		if (text[strspn(text, " \t")] == ',')
			return MATCH_CERTAIN;
	return MATCH_NONE;
}

/* A lone PRESET line gets the CPU lines that it lacks. */
static unsigned int papi_complete(GString *text, const struct scope *scope)
{
	const size_t start = mark_length(text->str, text->len);
	const char *words = text->str + start;

	if (papi_probe(words) || !(find_keyword(words, "PRESET") || find_keyword(words, "EVENT")) ||
	    !strchr(words, ','))
		return 0;
	for (size_t i = scope->target_count; i--;) {
		g_autofree char *line = g_strdup_printf("CPU,%s\n",
							scope->targets[i].libpfm4_name ?:
								scope->targets[i].pmu->name);

		g_string_insert(text, (gssize)start, line);
	}
	return scope->target_count;
}

static const char *papi_hint(const char *text)
{
	if (g_regex_match_simple("(PRESET|^EVENT)[;\t|]", text,
				 G_REGEX_CASELESS | G_REGEX_MULTILINE | G_REGEX_RAW, 0))
		return "PAPI separates fields with commas";
	if (strcasestr(text, "\"PRESET") || strstr(text, "\"EVENT\","))
		return "PAPI takes no quotes around fields";
	return strcasestr(text, "PRESET,") ?
		       "a PRESET line needs a CPU line above it, or audit --cpu" :
		       NULL;
}

const struct format papi_format = {
	.name = "PAPI",
	.tool = "papi",
	.dialect = DIALECT_LIBPFM4,
	.has_lines = true,
	.rejects_crlf = true,
	.probe = papi_probe,
	.event_usable = papi_event_usable,
	.hint = papi_hint,
	.complete = papi_complete,
	.judges_name = judges_name,
	.counter_budget = pmu_counters_free,
	.parse = papi_table_parse,
	.interpret = papi_interpret,
	.mend = papi_mend,
	.free_parsed = papi_table_free,
};
