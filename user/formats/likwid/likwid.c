// SPDX-License-Identifier: GPL-2.0
/* LIKWID's groups as a format: turns each FP metric line into a metric. */
#include <string.h>

#include "cpu/names.h"
#include "formats/expr/infix.h"
#include "formats/likwid/likwid.h"

#define CONTEXT_VARIABLES "inverseClock num_sockets num_numadomains"

bool likwid_counter_takes(const struct pmu *pmu, int counter, struct event event)
{
	const unsigned int allowed = pmu_event(pmu, event.code)->counters ?: UINT_MAX;
	/* With SMT off, Intel's cores with four counters have eight. */
	const unsigned int count = MAX(pmu->counters, pmu->vendor == VENDOR_INTEL ? 8 : 0);

	return (unsigned int)counter < count && allowed & BIT(counter);
}

bool likwid_counts_plainly(const struct likwid_entry *entry)
{
	const char *options = strchr(entry->counter, ':');

	return !options || same_name(options, ":KERNEL");
}

static bool check_pairing(const struct formula *formula, const struct likwid_set *set, int counter)
{
	const struct likwid_entry *next = counter + 1 < LIKWID_COUNTERS ? set->core[counter + 1] :
									  NULL;

	if (counter % 2)
		return formula_broken(formula,
				      "PMC%d is odd; %s needs an even counter with MERGE above it",
				      counter, set->core[counter]->event);
	return (next && !strcmp(next->event, "MERGE")) ||
	       formula_broken(
		       formula,
		       "PMC%d lacks MERGE on PMC%d, so it cannot count more than 15 FLOPs a cycle",
		       counter, counter + 1);
}

static bool read_core_counter(const struct formula *formula, const struct likwid_set *set,
			      int counter, struct value *value)
{
	const struct likwid_entry *entry = set->core[counter];
	const struct pmu *pmu = formula->metric->pmu;
	struct term term = { .name = mapping_printf(formula->mapping, "PMC%d (%s)", counter,
						    entry->event) };

	if (names_lookup(pmu, DIALECT_LIKWID, entry->event, &term.event) != LOOKUP_FOUND) {
		if (names_look_like_fp(DIALECT_LIKWID, entry->event))
			return formula_broken(
				formula, "%s is no event of %s, so LIKWID leaves it unprogrammed",
				term.name, pmu->name);
		if (!pmu_has_events(pmu) || !pmu->events[0]->names[DIALECT_LIKWID])
			return formula_unjudgeable(formula, "fpmsr has no table for %s", term.name);
		value_other_event(value, entry->event);
		return formula->takes_context || value->reads == READS_CYCLES ||
		       formula_broken(formula, "it reads %s, which is no FP count", term.name);
	}
	if (!likwid_counts_plainly(entry))
		return formula_broken(formula, "the options of %s change what it counts",
				      entry->counter);
	if (pmu_event(pmu, term.event.code)->paired && !check_pairing(formula, set, counter))
		return false;
	if (!likwid_counter_takes(pmu, counter, term.event))
		return formula_broken(formula, "%s has no counter PMC%d that takes %s", pmu->name,
				      counter, entry->event);
	return value_term(formula, value, term);
}

bool likwid_look_up(const struct formula *formula, const struct likwid_set *set, const char *name,
		    struct value *value)
{
	g_autofree char *counter = g_strndup(name, strcspn(name, ":"));
	const struct likwid_entry *other = g_hash_table_lookup(set->others, counter);
	const int core = likwid_core_counter(name);

	if (core >= 0 && set->core[core] && !same_name(name, set->core[core]->counter))
		return formula_broken(formula,
				      "it reads %.40s, but LIKWID knows that counter only as %.40s",
				      name, set->core[core]->counter);
	if (core >= 0 && set->core[core])
		return read_core_counter(formula, set, core, value);
	if (!strcmp(name, "time"))
		value_time(value);
	else if (name_listed("true false", name))
		value_number(value, whole(same_name(name, "true")));
	else if (name_listed(CONTEXT_VARIABLES, name) || other)
		value_other_event(value, other ? other->event : name);
	else
		return formula_broken(formula,
				      "it reads %.30s, which the event set does not program", name);
	if (same_name(name, "inverseClock"))
		value->reads = READS_CYCLE_TIME;
	return true;
}

static bool look_up(struct infix *infix, const char *name, struct value *value)
{
	return likwid_look_up(&infix->formula, infix->data, name, value);
}

bool likwid_reads_fp(const struct likwid_set *set, const char *formula)
{
	const unsigned int counters = likwid_counters_read(formula);

	for (size_t i = 0; i < LIKWID_COUNTERS; i++)
		if (counters & BIT(i) && set->core[i] &&
		    names_look_like_fp(DIALECT_LIKWID, set->core[i]->event))
			return true;
	return false;
}

bool likwid_value(const struct formula *formula, const struct likwid_set *set, const char *text,
		  struct value *value)
{
	return infix_evaluate(&(struct infix){ *formula, look_up, (void *)set }, text, value);
}

bool likwid_evaluate(struct mapping *mapping, const struct likwid_set *set,
		     const struct likwid_line *line, struct metric *metric)
{
	const struct formula formula = { mapping, metric,
					 .takes_context = claim_takes_context(&line->claim) };
	struct value value;

	claim_apply(&formula, &line->claim,
		    likwid_value(&formula, set, line->formula, &value) ? &value : NULL, whole(1));
	return metric_has_formula(metric);
}

static unsigned int file_precisions(const struct mapping *mapping)
{
	g_autofree char *file = g_path_get_basename(mapping->path);

	return name_precisions(file);
}

/* The file's name says it; failing that, the names of its metrics may. 0 leaves it open. */
static unsigned int group_precision(const struct mapping *mapping)
{
	const struct likwid_group *group = mapping->parsed;
	unsigned int precision = file_precisions(mapping);
	const bool from_file = precision;
	const struct likwid_line *line;

	for_each_item(line, group->lines) {
		if (from_file || !line->claim.made)
			continue;
		/* A FLOP rate of no precision may be the total, so the group may hold both. */
		if (!line->claim.work.precisions && line->claim.shapes & BIT(SHAPE_RATE) &&
		    line->claim.units & BIT(UNIT_FLOPS))
			return 0;
		precision |= line->claim.work.precisions;
	}
	return __builtin_popcount(precision) == 1 ? precision : 0;
}

static void read_claims(const struct mapping *mapping)
{
	const struct likwid_group *group = mapping->parsed;
	struct conventions conventions = {};
	struct likwid_line *line;

	for_each_item(line, group->lines)
		line->claim = claim_read(line->name, NULL, &conventions);
	conventions.precisions = group_precision(mapping);
	for_each_item(line, group->lines)
		if (line->claim.made && conventions.precisions)
			line->claim = claim_read(line->name, NULL, &conventions);
}

static void add_duplicates(struct mapping *mapping, const struct folder_targets *targets)
{
	const struct likwid_group *group = mapping->parsed;
	struct likwid_entry *entry;

	for_each_item(entry, group->entries) {
		struct metric *metric = entry->ignored ?
						mapping_add_for_target(mapping, targets, 0,
								       "EVENTSET",
								       entry->line.number, entry) :
						NULL;

		if (!metric)
			continue;
		metric_set_problem(
			metric, METRIC_BROKEN,
			mapping_printf(mapping,
				       "%.30s is used twice, so LIKWID does not program %.60s",
				       entry->counter, entry->event));
		metric->removable = names_look_like_fp(DIALECT_LIKWID, entry->event);
	}
}

/* In perf mode the whole event set is counted at once, whichever events a metric reads. */
static void check_room(struct mapping *mapping, const struct scope *scope, struct metric *metric)
{
	const struct likwid_set *set = &((const struct likwid_group *)mapping->parsed)->set;
	const struct target *live = scope->live ? scope_target(scope, metric->pmu) : NULL;
	/* The watchdog has Intel's fixed counter of cycles. */
	unsigned int needed = metric->pmu->vendor == VENDOR_INTEL && (!live || live->watchdog) &&
			      g_hash_table_contains(set->others, "FIXC1");

	for (size_t i = 0; i < LIKWID_COUNTERS; i++)
		needed += !!set->core[i];
	mapping_check_room(mapping, metric, needed,
			   live ? live->free_counters : pmu_counters_free(metric->pmu));
}

static void add_line(struct mapping *mapping, const struct scope *scope,
		     const struct folder_targets *targets, size_t target,
		     const struct likwid_line *line)
{
	struct metric *metric = mapping_add_for_target(mapping, targets, target, line->name,
						       line->line.number, line);
	const struct likwid_group *group = mapping->parsed;
	const unsigned int in_file = file_precisions(mapping);

	if (!metric || targets->unknown)
		return;
	check_room(mapping, scope, metric);
	if (likwid_evaluate(mapping, &group->set, line, metric))
		likwid_check_help(mapping, line, metric);
	if (in_file && line->claim.made && name_precisions(line->name) &&
	    !(name_precisions(line->name) & in_file))
		mapping_remark(mapping, metric,
			       "its name gives another precision than its group's");
}

static bool likwid_interpret(struct mapping *mapping, const struct scope *scope,
			     __maybe_unused const GPtrArray *peers, __maybe_unused GError **error)
{
	const struct folder_targets targets = mapping_targets(mapping, scope);
	const struct likwid_group *group = mapping->parsed;
	const struct likwid_line *line;

	read_claims(mapping);
	for (size_t i = 0; i < targets.count; i++)
		for_each_item(line, group->lines)
			if (line->claim.firm || likwid_reads_fp(&group->set, line->formula))
				add_line(mapping, scope, &targets, i, line);
	if (mapping->metrics->len)
		add_duplicates(mapping, &targets);
	return true;
}

static bool judges_name(const char *name)
{
	return !preset_named(name) && claim_read(name, NULL, &(struct conventions){}).made;
}

static enum match likwid_probe(const char *text)
{
	return find_keyword(text, "EVENTSET") || find_keyword(text, "METRICS") ? MATCH_LIKELY :
										 MATCH_NONE;
}

/* LIKWID asks for the NMI watchdog to be off. */
static unsigned int all_counters(const struct pmu *pmu)
{
	return pmu->counters;
}

static const struct grammar likwid_grammar = {
	.levels = (const char *const[]){ "+-", "*/%", NULL },
	.name_marks = "_:=",
	.has_power = true,
	.sign_after_exponent = "LIKWID's calculator swallows the sign after",
};

const struct format likwid_format = {
	.name = "LIKWID",
	.tool = "likwid",
	.dialect = DIALECT_LIKWID,
	.grammar = &likwid_grammar,
	.has_lines = true,
	.folder_names_cpu = true,
	.file_names_group = true,
	.may_bypass_perf = true,
	.probe = likwid_probe,
	.judges_name = judges_name,
	.counter_budget = all_counters,
	.parse = likwid_group_parse,
	.interpret = likwid_interpret,
	.mend = likwid_mend,
	.free_parsed = likwid_group_free,
};
