// SPDX-License-Identifier: GPL-2.0
/* Spells perf's fixes, changing only the JSON values that are wrong. */
#include <inttypes.h>
#include <string.h>

#include "cpu/names.h"
#include "formats/perf/perf.h"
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

/*
 * The span of the last value of @key in an entry; if there is none, the empty one after its last.
 */
static struct span value_span(const struct mapping *mapping, const struct perf_entry *entry,
			      const char *key)
{
	struct span span = { entry->span.offset, 0 }, found = {};

	for (;;) {
		g_autoptr(json_t) name = next_token(mapping->text, &span);

		if (!name)
			return found.length ? found : (struct span){ span.offset + span.length, 0 };
		json_decref(next_token(mapping->text, &span));
		if (!g_strcmp0(json_string_value(name), key))
			found = span;
	}
}

static const char *quote(struct mapping *mapping, const char *text)
{
	g_autoptr(json_t) string = json_text(text);
	g_autofree char *quoted = json_dumps(string, JSON_ENCODE_ANY);

	return mapping_printf(mapping, "%s", quoted);
}

/* Also appends the key and its new value to @changes. */
static void set_value(struct mending *mending, const struct perf_entry *entry, const char *key,
		      const char *value, GString *changes)
{
	struct mapping *mapping = mending->mapping;
	const struct span span = value_span(mapping, entry, key);
	const char *quoted = quote(mapping, value);

	mending_edit(mending, span,
		     span.length ? quoted : mapping_printf(mapping, ", \"%s\": %s", key, quoted));
	append_part(changes, ", ", "\"%s\": %s", key, quoted);
}

static void mend_event(struct mending *mending, const struct fix *fix, GString *changes)
{
	static const char *const modifiers[] = { "CounterMask", "Invert", "EdgeDetect", "AnyThread",
						 "ExtSel" };
	const struct event right = fix->solution->sums[0].addends[0].event;
	const struct perf_entry *entry = fix->metric->origin;
	struct mapping *mapping = mending->mapping;
	const bool two_keys = value_span(mapping, entry, "UMaskExt").length;

	if (entry->malformed || entry->event.code != right.code)
		set_value(mending, entry, "EventCode",
			  mapping_printf(mapping, "0x%02x", right.code), changes);
	if (entry->malformed || entry->event.umask != right.umask) {
		set_value(mending, entry, "UMask",
			  mapping_printf(mapping, "0x%02x",
					 two_keys ? right.umask & 0xff : right.umask),
			  changes);
		if (two_keys)
			set_value(mending, entry, "UMaskExt",
				  mapping_printf(mapping, "0x%02x", right.umask >> 8), changes);
	}
	for (size_t i = 0; i < ARRAY_SIZE(modifiers); i++)
		if ((entry->problem || entry->event.code > 0xff) &&
		    value_span(mapping, entry, modifiers[i]).length)
			set_value(mending, entry, modifiers[i], "0", changes);
}

/* Terms that count no workload, such as complex half precision, stay as they are. */
static void keep_unseen_terms(const struct metric *metric, const struct part *part, struct sum *sum)
{
	for (unsigned int i = 0; i < metric->term_count && metric_has_formula(metric); i++) {
		const struct term *term = &metric->terms[i];
		int32_t cells[WORKLOAD_COUNT];
		bool seen = !term->documented.code || ratio_is_zero(part->weights[i]);

		documented_cells(metric->pmu, term->documented, CERTAINTY_GUESSED, cells);
		for_each_workload(w)
			seen |= cells[w] && cells[w] != CELL_MISSING;
		if (!seen && sum->count < MAX_TERMS)
			sum->addends[sum->count++] = (struct addend){ term->documented,
								      part->weights[i] };
	}
}

static char *spell_sum(const struct fix *fix, unsigned int part)
{
	const struct metric *metric = fix->metric;
	struct sum sum = fix->solution->sums[part];
	g_auto(GStrv) names = g_new0(char *, MAX_TERMS + 1);

	keep_unseen_terms(metric, &metric->parts[part], &sum);
	for (unsigned int i = 0; i < sum.count; i++)
		names[i] = names_spell(metric->pmu, DIALECT_PERF, sum.addends[i].event);
	return sum_format(&sum, names, SUM_SPACED);
}

/* Whether @text is one name, or all inside one pair of parentheses, as "max(a, b)" is too. */
static bool is_one_operand(const char *text)
{
	int depth = 0;

	for (; *text; text++) {
		depth += (*text == '(') - (*text == ')');
		if (!depth && *text != ')' && !g_ascii_isalnum(*text) && !strchr("_.:@#", *text))
			return false;
	}
	return true;
}

/* The cycles, slots or instructions of the old formula, as one operand; NULL if that is unclear. */
static char *context_of(struct mapping *mapping, const struct metric *metric)
{
	const struct perf_entry *entry = metric->origin;
	const bool above = metric->shape == SHAPE_CONTEXT_PER;
	struct metric scratch = { .pmu = metric->pmu };
	g_autofree char *text = NULL;
	struct value value;
	const bool read = perf_evaluate(&(struct formula){ mapping, &scratch, true },
					entry->expression, &value);

	metric_clear(&scratch);
	if (!read || !value.context || value.context_power != (above ? 1 : -1) ||
	    (above && !ratio_equal(value.context_factor, whole(1))))
		return NULL;
	text = g_strndup(value.context, value.context_length);
	return is_one_operand(text) ? g_steal_pointer(&text) : g_strdup_printf("(%s)", text);
}

/* In x / CYCLES / 4 the number may belong to the divisor or be a wrong weight. */
static bool has_stray_divisor(const struct metric *metric)
{
	for (unsigned int i = 0; i < metric->term_count; i++)
		if (ratio_den(metric->parts[0].weights[i]) != 1)
			return true;
	return false;
}

static const char *spell_scale(struct mapping *mapping, struct ratio scale)
{
	const char *times = scale.num == 1 ? "" : mapping_printf(mapping, " * %" PRId64, scale.num);

	if (ratio_den(scale) == 1)
		return times;
	return ratio_den(scale) == GIGA ?
		       mapping_printf(mapping, "%s / 1e9", times) :
		       mapping_printf(mapping, "%s / %" PRId64, times, ratio_den(scale));
}

/* NULL if its context cannot be taken from the old formula. */
static const char *spell_expression(struct mapping *mapping, const struct fix *fix)
{
	const struct metric *metric = fix->metric;
	const char *scale = spell_scale(mapping, metric->shape == SHAPE_SHARE ?
							 ratio_mul(metric->scale, whole(PERCENT)) :
							 metric->scale);
	g_autofree char *context = context_of(mapping, metric);
	g_autofree char *sum = spell_sum(fix, 0), *all = NULL;

	if (metric->shape == SHAPE_COUNT || metric->shape == SHAPE_RATE)
		return mapping_printf(mapping, "(%s)%s%s", sum, scale,
				      metric->shape == SHAPE_RATE ? " / duration_time" : "");
	if (metric->shape == SHAPE_SHARE) {
		all = spell_sum(fix, 1);
		return mapping_printf(mapping, "(%s)%s / (%s)", sum, scale, all);
	}
	if (!context || has_stray_divisor(metric))
		return NULL;
	if (metric->shape == SHAPE_CONTEXT_PER)
		return mapping_printf(mapping, "%s / (%s)%s", context, sum, scale);
	return mapping_printf(mapping, "(%s)%s / %s", sum, scale, context);
}

/* ScaleUnit stays as it is, since other metrics and thresholds use the value without it. */
static void mend_metric(struct mending *mending, const struct fix *fix, GString *changes)
{
	const char *expression = ratio_valid(fix->metric->scale) ?
					 spell_expression(mending->mapping, fix) :
					 NULL;

	if (expression)
		set_value(mending, fix->metric->origin, "MetricExpr", expression, changes);
}

static const char *name_change(struct mapping *mapping, const struct fix *fix)
{
	const struct event event = fix->solution->sums[0].addends[0].event;
	const struct perf_entry *entry = fix->metric->origin;
	const char *name = quote(mapping, entry->name);

	if (entry->expression)
		return mapping_printf(mapping, "\"MetricName\": %s, %s", name, fix->text);
	if (entry->problem)
		return mapping_printf(mapping, "\"EventName\": %s, %s", name, fix->text);
	return mapping_printf(mapping,
			      "\"EventName\": %s, \"EventCode\": \"0x%02x\", \"UMask\": \"0x%02x\"",
			      name, event.code, event.umask);
}

void perf_mend(struct mending *mending)
{
	g_autoptr(GHashTable) mended = g_hash_table_new(NULL, NULL);
	struct mapping *mapping = mending->mapping;
	struct fix *fix;

	for_each_item(fix, mending->fixes) {
		const struct perf_entry *entry = fix->metric->origin;
		g_autoptr(GString) text = g_string_new(NULL);

		if (!g_hash_table_add(mended, (void *)entry)) {
			fix->why_not = "the entry is being mended for another type of core";
			continue;
		}
		if (entry->expression && ((const struct perf_file *)mapping->parsed)->as_perfmon) {
			fix->why_not = "its formula and its list of events must be mended by hand";
			continue;
		}
		(entry->expression ? mend_metric : mend_event)(mending, fix, text);
		if (!text->len) {
			fix->why_not = "what its FP count is set against must be mended by hand";
			continue;
		}
		fix->text = mapping_printf(mapping, "%s", text->str);
		fix->named_text = name_change(mapping, fix);
	}
}
