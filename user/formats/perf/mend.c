// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "cpu/names.h"
#include "formats/perf/perf.h"
#include "judge/judge.h"
#include "util/json.h"

/* Reads the key or value after the mark at @span's end, and moves @span onto it. */
static json_t *next_token(const GString *text, struct span *span)
{
	size_t at = span->offset + span->length;
	json_error_t stop;
	json_t *token;

	at += strspn(text->str + at, JSON_SPACE);
	if (text->str[at++] == '}')
		return NULL;
	at += strspn(text->str + at, JSON_SPACE);
	token = json_loadb(text->str + at, text->len - at, JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK,
			   &stop);
	*span = (struct span){ at, stop.position };
	return token;
}

/* The span of the last value of @key in an entry; if there is none, the empty one after its last. */
static struct span value_span(const struct mapping *mapping, const struct perf_entry *entry,
			      const char *key)
{
	struct span span = { entry->span.offset, 0 }, found = { 0 };

	for (;;) {
		g_autoptr(json_t) name = next_token(mapping->text, &span);

		if (!name)
			return found.length ? found : (struct span){ span.offset + span.length, 0 };
		json_decref(next_token(mapping->text, &span));
		if (!g_strcmp0(json_string_value(name), key))
			found = span;
	}
}

static void set_value(struct mapping *mapping, const struct perf_entry *entry, const char *key,
		      const char *value, GString *fix)
{
	const struct span span = value_span(mapping, entry, key);
	g_autoptr(json_t) string = json_text(value);
	g_autofree char *quoted = json_dumps(string, JSON_ENCODE_ANY);

	mapping_edit(mapping, span,
		     span.length ? quoted : mapping_printf(mapping, ", \"%s\": %s", key, quoted));
	append_part(fix, ", ", "\"%s\": %s", key, quoted);
}

static void mend_event(struct mapping *mapping, const struct perf_entry *entry, GString *fix)
{
	static const char *const modifiers[] = { "CounterMask", "Invert", "EdgeDetect", "AnyThread",
						 "ExtSel" };
	const struct event right = entry->metric->parts[0].meaning.like;

	if (entry->malformed || entry->event.code != right.code)
		set_value(mapping, entry, "EventCode",
			  mapping_printf(mapping, "0x%02x", right.code), fix);
	if (entry->malformed || entry->event.umask != right.umask)
		set_value(mapping, entry, "UMask", mapping_printf(mapping, "0x%02x", right.umask),
			  fix);
	for (size_t i = 0; i < ARRAY_SIZE(modifiers); i++)
		if ((entry->problem || entry->event.code > 0xff) &&
		    value_span(mapping, entry, modifiers[i]).length)
			set_value(mapping, entry, modifiers[i], "0", fix);
}

/* Whether the formula is right once its events are, and those are mended along with it. */
static bool mend_through_events(struct mapping *mapping, const struct metric *metric, GString *fix)
{
	struct metric *trial = g_memdup2(metric, sizeof(*metric));
	struct finding *finding;
	bool in_reach = true, right;

	trial->solution = NULL;
	for (unsigned int i = 0; i < metric->term_count; i++) {
		const struct term *term = &metric->terms[i];
		const struct perf_entry *entry = perf_find(mapping, metric->pmu, term->name);

		if (!term_misencoded(term))
			continue;
		trial->terms[i].event = term->documented;
		in_reach &= entry && entry->metric;
		append_part(fix, "\n",
			    "\"EventName\": \"%s\", \"EventCode\": \"0x%02x\", \"UMask\": \"0x%02x\"",
			    term->name, term->documented.code, term->documented.umask);
	}
	finding = judge_metric(trial, &(struct evidence){ metric->pmu });
	right = verdict_passes(finding->verdict);
	if (!right || !in_reach)
		g_string_truncate(fix, 0);
	finding_free(finding);
	metric_free(trial);
	return right;
}

/* Terms that no workload moves, such as complex half precision, stay as they are. */
static void keep_unseen_terms(const struct metric *metric, struct sum *sum)
{
	for (unsigned int i = 0; i < metric->term_count && metric_has_formula(metric); i++) {
		const struct term *term = &metric->terms[i];
		int32_t cells[WORKLOAD_COUNT];
		bool seen = !term->documented.code || !metric_reads(metric, i);

		documented_cells(metric->pmu, term->documented, CERTAINTY_GUESSED, cells);
		for_each_workload(w)
			seen |= cells[w] && cells[w] != CELL_MISSING;
		if (!seen && sum->count < MAX_TERMS)
			sum->addends[sum->count++] = (struct addend){ term->documented,
								      metric->parts[0].weights[i] };
	}
}

static char *spell_sum(const struct metric *metric)
{
	struct sum sum = metric->solution->sums[0];
	g_auto(GStrv) names = g_new0(char *, MAX_TERMS + 1);

	keep_unseen_terms(metric, &sum);
	for (unsigned int i = 0; i < sum.count; i++)
		names[i] = names_spell(metric->pmu, DIALECT_PERF, sum.addends[i].event);
	return sum_format(&sum, names, SUM_SPACED);
}

/* The old formula's cycles, slots or instructions, if it can be read that far. */
static char *context_of(struct mapping *mapping, const struct perf_entry *entry)
{
	struct metric trial = { .pmu = entry->metric->pmu, .dialect = DIALECT_PERF };
	struct value value;

	if (!perf_evaluate(&(struct formula){ mapping, &trial }, entry->expression, &value) ||
	    value.context_power != (entry->shape == SHAPE_CONTEXT_PER ? 1 : -1) ||
	    (entry->shape == SHAPE_CONTEXT_PER && !ratio_equal(value.context_factor, whole(1))))
		return NULL;
	return g_strstrip(g_strndup(value.context, value.context_length));
}

static void mend_metric(struct mapping *mapping, const struct perf_entry *entry, GString *fix)
{
	g_autofree char *sum = spell_sum(entry->metric);
	g_autofree char *context = context_of(mapping, entry);
	const char *expression;

	if (entry->shape == SHAPE_RATE)
		expression = mapping_printf(mapping, "(%s) / 1e9 / duration_time", sum);
	else if (entry->shape == SHAPE_CONTEXT_PER)
		expression = mapping_printf(mapping, "%s / (%s)", context ?: "INST_RETIRED.ANY",
					    sum);
	else if (context)
		expression = mapping_printf(mapping, "(%s) / %s", sum, context);
	else
		return;
	set_value(mapping, entry, "MetricExpr", expression, fix);
	if (entry->rescaled) {
		const char *label = entry->scale_unit;

		ratio_parse(&label);
		set_value(mapping, entry, "ScaleUnit",
			  mapping_printf(mapping, "1%s", *label == '%' ? "" : label), fix);
	}
}

void perf_mend(struct mapping *mapping)
{
	const struct perf_file *file = mapping->parsed;
	const struct perf_entry *entry;

	for_each_item(entry, file->entries) {
		g_autoptr(GString) fix = NULL;

		if (!entry->metric || !entry->metric->wants_fix)
			continue;
		fix = g_string_new(NULL);
		if (!entry->expression)
			mend_event(mapping, entry, fix);
		else if (!mend_through_events(mapping, entry->metric, fix))
			mend_metric(mapping, entry, fix);
		if (fix->len)
			entry->metric->fix = mapping_printf(mapping, "%s", fix->str);
		else
			entry->metric->why_unmended =
				"a fix needs the file of its events under judgement too, and a divisor that can be read";
	}
}
