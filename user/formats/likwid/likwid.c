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
		if (pmu_has_events(pmu) && pmu->events[0]->names[DIALECT_LIKWID])
			return formula_broken(formula, "it reads %s, which is no FP count",
					      term.name);
		return formula_unjudgeable(formula, "fpmsr has no table for %s", term.name);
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

static bool look_up(struct infix *infix, const char *name, struct value *value)
{
	const struct likwid_set *set = infix->data;
	g_autofree char *counter = g_strndup(name, strcspn(name, ":"));
	const int core = likwid_core_counter(name);

	if (core >= 0 && set->core[core] && !same_name(name, set->core[core]->counter))
		return formula_broken(&infix->formula,
				      "it reads %.40s, but LIKWID knows that counter only as %.40s",
				      name, set->core[core]->counter);
	if (core >= 0 && set->core[core])
		return read_core_counter(&infix->formula, set, core, value);
	if (!strcmp(name, "time"))
		value_time(value);
	else if (name_listed("true false", name))
		value_number(value, whole(same_name(name, "true")));
	else if (name_listed(CONTEXT_VARIABLES, name) ||
		 g_hash_table_contains(set->others, counter))
		value_context(value);
	else
		return formula_broken(&infix->formula,
				      "it reads %.30s, which the event set does not program", name);
	return true;
}

bool likwid_value(const struct formula *formula, const struct likwid_set *set, const char *text,
		  struct value *value)
{
	return infix_evaluate(&(struct infix){ *formula, look_up, (void *)set }, text, value);
}

/* Where a name has two fair readings, the formula shows which one its author meant. */
static void choose_reading(struct metric *metric, unsigned int optional_widths)
{
	struct work *counted = &metric->parts[0].meaning.counted;
	const struct work optional = { counted->precisions, counted->ops, optional_widths };
	int32_t cells[MAX_TERMS][WORKLOAD_COUNT];
	struct ratio value;

	counted->widths &= ~optional_widths;
	for (unsigned int i = 0; i < metric->term_count; i++)
		documented_cells(metric->pmu, metric->terms[i].event, CERTAINTY_GUESSED, cells[i]);
	for_each_workload(w)
		if (work_includes(optional, w) &&
		    part_value(metric, metric->parts, cells, w, &value) && !ratio_is_zero(value))
			counted->widths |= optional_widths;
}

bool likwid_evaluate(struct mapping *mapping, const struct likwid_set *set,
		     const struct likwid_line *line, struct metric *metric)
{
	const struct formula formula = { mapping, metric };
	struct value value;
	bool good;

	metric->part_count = line->claim.part_count;
	for (unsigned int i = 0; i < metric->part_count; i++)
		metric->parts[i].meaning = line->claim.meanings[i];
	good = likwid_value(&formula, set, line->formula, &value) &&
	       formula_take_weights(&formula, &value, line->claim.shape, line->claim.scale);
	if (line->claim.optional_widths)
		choose_reading(metric, line->claim.optional_widths);
	return good;
}

/* The file's name says it; failing that, the names of its metrics may. */
static unsigned int group_precision(const struct mapping *mapping)
{
	const struct likwid_group *group = mapping->parsed;
	g_autofree char *file = g_path_get_basename(mapping->path);
	unsigned int precision = likwid_precision(file);
	const struct likwid_line *line;

	if (precision)
		return precision;
	for_each_item(line, group->lines) {
		struct likwid_claim claim;

		/* A FLOP rate of no precision may be the total, so the group may hold both. */
		if (likwid_claim(line->name, 0, &claim) && !claim.part_count &&
		    claim.shape == SHAPE_RATE && claim.meanings[0].unit == UNIT_FLOPS)
			return 0;
		precision |= likwid_precision(line->name);
	}
	return precision;
}

static struct metric *add_metric(struct mapping *mapping, const struct folder_targets *targets,
				 size_t target, const char *name, const struct line *line,
				 const void *origin)
{
	struct metric *metric = mapping_add_metric(mapping, name, line->number,
						   targets->pmus[target], origin);

	if (metric && targets->unknown) {
		metric->pmu_name = targets->folder;
		metric_set_problem(metric, METRIC_UNJUDGEABLE, targets->unknown);
	}
	return metric;
}

static void add_duplicates(struct mapping *mapping, const struct folder_targets *targets)
{
	const struct likwid_group *group = mapping->parsed;
	struct likwid_entry *entry;

	for_each_item(entry, group->entries) {
		struct metric *metric = entry->ignored ? add_metric(mapping, targets, 0, "EVENTSET",
								    &entry->line, entry) :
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
	struct metric *metric = add_metric(mapping, targets, target, line->name, &line->line, line);
	const struct likwid_group *group = mapping->parsed;

	if (!metric || targets->unknown)
		return;
	check_room(mapping, scope, metric);
	if (line->claim.part_count)
		likwid_evaluate(mapping, &group->set, line, metric);
	else
		metric_set_problem(metric, METRIC_UNJUDGEABLE,
				   "neither it nor the group's name says which precision is meant");
}

static bool likwid_interpret(struct mapping *mapping, const struct scope *scope,
			     __maybe_unused const GPtrArray *peers, __maybe_unused GError **error)
{
	const struct folder_targets targets = mapping_targets(mapping, scope);
	const unsigned int precision = group_precision(mapping);
	const struct likwid_group *group = mapping->parsed;
	struct likwid_line *line;

	for (size_t i = 0; i < targets.count; i++)
		for_each_item(line, group->lines)
			if (likwid_claim(line->name, precision, &line->claim))
				add_line(mapping, scope, &targets, i, line);
	if (mapping->metrics->len)
		add_duplicates(mapping, &targets);
	return true;
}

static bool judges_name(const char *name)
{
	struct likwid_claim claim;

	return likwid_claim(name, 0, &claim);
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
