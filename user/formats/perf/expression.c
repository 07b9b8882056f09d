// SPDX-License-Identifier: GPL-2.0
/* Resolves the events and metrics that a perf expression names. */
#include <string.h>

#include "cpu/names.h"
#include "formats/expr/infix.h"
#include "formats/perf/perf.h"

/* An event as an expression names it, with what "cpu@...@" overrides. */
struct reference {
	struct term term;
	const char *name; /* without its PMU, terms and modifiers; may be NULL */
	bool is_fp;
	bool defined; /* the files have an entry for it */
	const char *problem;
};

static bool resolve_name(const struct formula *formula, const char *name,
			 struct reference *reference)
{
	struct metric *metric = formula->metric;
	struct term *term = &reference->term;
	const enum lookup lookup = names_lookup(metric->pmu, DIALECT_PERF, name, &term->documented);
	const bool defined = lookup != LOOKUP_NOT_FP &&
			     perf_defines_fp_events(formula->mapping, metric->pmu);
	const struct perf_entry *entry = perf_find(formula->mapping, metric->pmu, name);
	uint64_t config;

	if (lookup != LOOKUP_FOUND)
		term->documented = (struct event){};
	reference->is_fp = lookup == LOOKUP_FOUND;
	reference->defined = entry;
	reference->name = mapping_printf(formula->mapping, "%s", name);
	if (entry) {
		metric_add_use(metric, entry->name);
		term->event = entry->event;
		reference->problem = entry->problem;
	} else if (lookup == LOOKUP_NOT_FP) {
		if (event_parse_raw(name, &config) && !event_from_selector(&term->event, config))
			reference->problem = "its code has a counter mask, edge or invert bit";
	} else if (defined || lookup == LOOKUP_BAD_UMASK) {
		return formula_broken(formula,
				      "it names %.80s, which the event files do not define", name);
	} else {
		term->event = term->documented;
		metric->note =
			"no event file is beside it, so its events are taken to be encoded as documented";
	}
	return true;
}

static void apply_term(struct reference *reference, const char *key, const char *text)
{
	const uint64_t number = text ? g_ascii_strtoull(text, NULL, 0) : 1;

	if (!strcmp(key, "umask") || !strcmp(key, "event")) {
		if (*key == 'u')
			reference->term.event.umask = number;
		else
			reference->term.event.code = number;
		/* The name no longer says what is counted. */
		reference->term.documented = (struct event){};
	} else if (number && name_listed("cmask inv edge any", key)) {
		reference->problem = "a term changes what it counts";
	}
}

/* NAME[:modifiers], or PMU@NAME,key=value...@modifiers */
static bool read_reference(const struct formula *formula, char *text, struct reference *reference)
{
	char *open = strchr(text, '@'), *modifiers = strrchr(text, open ? '@' : ':');
	g_auto(GStrv) parts = NULL;

	if (modifiers && modifiers != open) {
		*modifiers++ = 0;
		if (strpbrk(modifiers, "kh") && !strchr(modifiers, 'u'))
			reference->problem = "it does not count in user mode";
	}
	if (open && !g_str_has_prefix(text, "cpu"))
		return true;
	parts = g_strsplit(open ? open + 1 : text, ",", -1);
	for (char **part = parts; *part; part++) {
		const char *problem = reference->problem;
		char *value = strchr(*part, '=');

		if (value)
			*value++ = 0;
		if (value || part > parts)
			apply_term(reference, *part, value);
		else if (!resolve_name(formula, *part, reference))
			return false;
		reference->problem = reference->problem ?: problem;
	}
	return true;
}

static bool read_event(const struct formula *formula, char *text, struct value *value,
		       __maybe_unused void *data)
{
	struct reference reference = {};

	if (same_name(text, "duration_time") || *text == '#') {
		(*text == '#' ? value_context : value_time)(value);
		return true;
	}

	reference.term.name = mapping_printf(formula->mapping, "%s", text);
	if (!read_reference(formula, text, &reference))
		return false;
	if (!reference.is_fp && !pmu_event(formula->metric->pmu, reference.term.event.code)) {
		/* Where the files define the name, its code is this CPU's own. */
		const char *vendor = reference.defined ? NULL :
							 names_other_vendor(formula->metric->pmu,
									    reference.name ?: text,
									    reference.term.event);

		if (vendor && !formula->shape_only)
			return formula_of_other_vendor(formula, reference.term.name, vendor);
		/* No meaning says whether such work counts, so it may be added or not. */
		if (strcasestr(reference.term.name, "AMX") ||
		    strcasestr(reference.term.name, "X87"))
			value_number(value, whole(0));
		else
			value_other_event(value, reference.name ?: text);
		return true;
	}
	if (reference.problem && !formula->shape_only)
		return formula_broken(formula, "it reads %s: %s", reference.term.name,
				      reference.problem);
	return value_term(formula, value, reference.term);
}

struct walk {
	GHashTable *known; /* metric -> its value */
	perf_leaf *leaf;
	void *data;
};

/* Each metric is worked out once, however often it is named. NULL marks one under way. */
static bool read_metric(struct infix *infix, const struct perf_entry *entry, struct value *value)
{
	GHashTable *known = ((const struct walk *)infix->data)->known;
	void *result;

	if (g_hash_table_lookup_extended(known, entry, NULL, &result)) {
		if (!result)
			return formula_broken(&infix->formula,
					      "a cycle: %.80s (line %u) depends on itself",
					      entry->name, entry->line);
		*value = *(const struct value *)result;
		return true;
	}
	g_hash_table_insert(known, (void *)entry, NULL);
	metric_add_use(infix->formula.metric, entry->name);
	if (!infix_evaluate(infix, entry->expression, value))
		return false;
	g_hash_table_insert(known, (void *)entry, g_memdup2(value, sizeof(*value)));
	return true;
}

static bool look_up(struct infix *infix, const char *name, struct value *value)
{
	const struct formula *formula = &infix->formula;
	const struct perf_entry *entry = perf_find(formula->mapping, formula->metric->pmu, name);
	const struct walk *walk = infix->data;
	g_autofree char *text = NULL;

	if (entry && entry->expression)
		return read_metric(infix, entry, value);
	text = formula_unescape(name);
	return walk->leaf(formula, text, value, walk->data);
}

bool perf_walk(const struct formula *formula, const char *text, perf_leaf *leaf, void *data,
	       struct value *value)
{
	g_autoptr(GHashTable) known = g_hash_table_new_full(NULL, NULL, NULL, g_free);
	struct walk walk = { known, leaf, data };
	struct infix infix = { *formula, look_up, &walk };

	return infix_evaluate(&infix, text, value);
}

bool perf_evaluate(const struct formula *formula, const char *text, struct value *value)
{
	return perf_walk(formula, text, read_event, NULL, value);
}

static bool is_fp_event(const struct pmu *pmu, const struct perf_entry *entry, const char *name)
{
	struct event event = entry ? entry->event : (struct event){};
	uint64_t config;

	if (!pmu)
		return names_look_like_fp(DIALECT_PERF, name);
	if (!entry && event_parse_raw(name, &config))
		event_from_selector(&event, config);
	return pmu_event(pmu, event.code) ||
	       names_lookup(pmu, DIALECT_PERF, name, &event) != LOOKUP_NOT_FP;
}

static bool scan(struct mapping *mapping, const struct pmu *pmu, struct perf_entry *entry,
		 unsigned int depth)
{
	if ((entry->scanned && entry->scanned_for == pmu) || depth == MAX_FORMULA_DEPTH)
		return entry->reads_fp;
	entry->scanned = true;
	entry->scanned_for = pmu;
	entry->reads_fp = false;
	for (const char *at = entry->expression;
	     !entry->reads_fp && *(at += strspn(at, BETWEEN_NAMES));) {
		g_autofree char *name = g_strndup(at, strcspn(at, BETWEEN_NAMES));
		struct perf_entry *named =
			g_ascii_isdigit(*name) ? NULL :
						 (struct perf_entry *)perf_find(mapping, pmu, name);

		if (named && named->expression)
			entry->reads_fp = scan(mapping, pmu, named, depth + 1);
		else if (!strcmp(name, "event"))
			entry->reads_fp = pmu && pmu_event(pmu, strtoul(at + strspn(at, "event\\="),
									NULL, 0));
		else
			entry->reads_fp = is_fp_event(pmu, named, name);
		at += strlen(name);
	}
	return entry->reads_fp;
}

bool perf_reads_fp(struct mapping *mapping, const struct pmu *pmu, struct perf_entry *entry)
{
	return scan(mapping, pmu, entry, 0);
}
