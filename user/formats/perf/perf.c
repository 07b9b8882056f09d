// SPDX-License-Identifier: GPL-2.0
/* perf's JSON as a format: yields a metric for each FP event and FP metric. */
#include <string.h>

#include "cpu/names.h"
#include "formats/claim/claim.h"
#include "formats/expr/infix.h"
#include "formats/perf/perf.h"

static struct claim claim_of(const char *name, const char *unit)
{
	return claim_read(name, unit,
			  &(struct conventions){ PRECISIONS_SP_DP, .shares_of_slots = true });
}

/* A fix may name only what the folder defines, and no wrong event that cannot be mended with it. */
bool perf_event_usable(struct mapping *mapping, const struct pmu *pmu, struct event event)
{
	g_autofree char *name = names_spell(pmu, DIALECT_PERF, event);
	const struct perf_entry *entry;

	if (!perf_defines_fp_events(mapping, pmu))
		return true;
	entry = perf_find(mapping, pmu, name);
	return entry && !entry->expression &&
	       (!entry->read_only || (event_equal(entry->event, event) && !entry->problem));
}

static bool counts_some_workload(const struct pmu *pmu, struct event event)
{
	int32_t cells[WORKLOAD_COUNT];

	documented_cells(pmu, event, CERTAINTY_READ, cells);
	for_each_workload(w)
		if (cells[w] > 0)
			return true;
	return false;
}

static void read_event(const struct formula *formula, const struct perf_entry *entry,
		       struct event documented)
{
	struct metric *metric = formula->metric;

	metric->part_count = 1;
	metric->parts[0].meaning.like = documented;
	metric->parts[0].weights[0] = whole(1);
	metric->terms[metric->term_count++] = (struct term){ entry->event, documented,
							     entry->name };
	if (entry->problem)
		metric_set_problem(metric, METRIC_BROKEN, entry->problem);
	/* Such as x87's: reading 0 on every workload would show nothing. */
	else if (formula->mapping->provenance.in_use && event_equal(entry->event, documented) &&
		 !counts_some_workload(metric->pmu, documented))
		metric->listing = LISTED_ON_REQUEST;
}

/* ScaleUnit is a number that the value is multiplied by, and then a unit. */
static const char *split_scale_unit(const struct perf_entry *entry, struct ratio *multiplier)
{
	const char *text = entry->scale_unit;

	*multiplier = text && g_ascii_isdigit(text[*text == '.']) ? ratio_parse(&text) : whole(1);
	return text;
}

static void read_metric(const struct formula *formula, const struct perf_entry *entry,
			const struct claim *claim, struct ratio multiplier)
{
	struct value value;
	bool read = perf_evaluate(formula, entry->expression, &value);

	/* It may name a metric of a file that is not here. */
	if (read && value.opaque)
		read = formula_unjudgeable(formula,
					   "it reads no FP event that fpmsr has a table for");
	claim_apply(formula, claim, read ? &value : NULL, multiplier);
}

static void add_event(struct mapping *mapping, const struct perf_entry *entry,
		      const struct folder_targets *targets, size_t target)
{
	const struct pmu *pmu = targets->pmus[target];
	struct event documented = {};
	struct metric *metric;

	if (pmu ? names_lookup(pmu, DIALECT_PERF, entry->name, &documented) != LOOKUP_FOUND :
		  !names_look_like_fp(DIALECT_PERF, entry->name))
		return;
	metric = mapping_add_for_target(mapping, targets, target, entry->name, entry->line, entry);
	if (metric && pmu)
		read_event(&(struct formula){ mapping, metric }, entry, documented);
}

/* On a hybrid part, a metric that names no type of core counts on those that have its events. */
static bool is_for_other_cores(struct mapping *mapping, struct perf_entry *entry,
			       const struct folder_targets *targets)
{
	for (size_t i = 0; !entry->unit && i < targets->count; i++)
		if (targets->pmus[i] && perf_reads_fp(mapping, targets->pmus[i], entry))
			return true;
	return false;
}

static void add_metric(struct mapping *mapping, const struct scope *scope, struct perf_entry *entry,
		       const struct folder_targets *targets, size_t target)
{
	const struct pmu *pmu = targets->pmus[target];
	struct ratio multiplier;
	const struct claim claim = claim_of(entry->name, split_scale_unit(entry, &multiplier));
	struct metric *metric;

	if (!perf_reads_fp(mapping, pmu, entry) &&
	    (!claim.firm || (scope->live && is_for_other_cores(mapping, entry, targets))))
		return;
	/* Of two metrics of one name in a file, only the last is judged. */
	if (perf_find(mapping, pmu, entry->name) != entry)
		return;
	metric = mapping_add_for_target(mapping, targets, target, entry->name, entry->line, entry);
	if (!metric || !pmu)
		return;
	read_metric(&(struct formula){ mapping, metric }, entry, &claim, multiplier);
	if (scope->live && metric_has_formula(metric))
		perf_check_room(mapping, scope_target(scope, pmu), metric);
}

bool perf_interpret(struct mapping *mapping, const struct scope *scope, const GPtrArray *peers,
		    GError **error)
{
	const struct folder_targets targets = mapping_targets(mapping, scope);
	struct perf_file *file = mapping->parsed;
	struct perf_entry *entry;

	if (!file->folder)
		perf_join_folder(peers);
	for_each_item(entry, file->entries) {
		for (const struct pmu *const *pmu = targets.pmus;
		     pmu < targets.pmus + targets.count; pmu++) {
			if (!perf_entry_serves(entry, *pmu))
				continue;
			if (*pmu && entry->expression && !perf_load_fp_events(mapping, *pmu, error))
				return false;
			if (entry->expression)
				add_metric(mapping, scope, entry, &targets, pmu - targets.pmus);
			else
				add_event(mapping, entry, &targets, pmu - targets.pmus);
		}
	}
	return true;
}

static bool judges_name(const char *name)
{
	return (!preset_named(name) && !strchr(name, ' ') && claim_of(name, NULL).made) ||
	       names_look_like_fp(DIALECT_PERF, name);
}

static bool has_entry_key(const char *text)
{
	return strstr(text, "\"EventName\"") || strstr(text, "\"MetricName\"");
}

static enum match perf_probe(const char *text)
{
	text += strspn(text, JSON_SPACE);
	return *text == '[' && text[1 + strspn(text + 1, JSON_SPACE)] == '{' &&
			       has_entry_key(text) ?
		       MATCH_CERTAIN :
		       MATCH_NONE;
}

static const char *perf_hint(const char *text)
{
	return has_entry_key(text) && !strstr(text, "\"Header\"") ?
		       "perf's JSON is one array of objects, with nothing before its '['" :
		       NULL;
}

const struct grammar perf_grammar = {
	.levels = (const char *const[]){ "|", "^", "&", "<>", "+-", "*/%", NULL },
	.name_marks = "_.:@?\\",
	.literal_mark = '#',
	.has_conditional = true,
};

const struct format perf_format = {
	.name = "perf",
	.tool = "perf",
	.dialect = DIALECT_PERF,
	.grammar = &perf_grammar,
	.folder_names_cpu = true,
	.folder_shares_names = true,
	.probe = perf_probe,
	.event_usable = perf_event_usable,
	.hint = perf_hint,
	.judges_name = judges_name,
	.counter_budget = any_number_of_counters,
	.parse = perf_file_parse,
	.interpret = perf_interpret,
	.mend = perf_mend,
	.free_parsed = perf_file_free,
};
