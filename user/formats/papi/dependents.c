// SPDX-License-Identifier: GPL-2.0
/*
 * Keeps the lines that are not judged working when a preset that they name becomes a formula.
 * PAPI takes a preset that is a term for one event, so such a line gets the preset's old event.
 */
#include "formats/papi/papi.h"

static bool becomes_formula(const GPtrArray *fixes)
{
	for (guint i = 0; fixes && i < fixes->len; i++) {
		const struct fix *fix = fixes->pdata[i];
		const struct sum *sum = &fix->solution->sums[0];

		if (fix->text && (sum->count > 1 || !ratio_equal(sum->addends[0].weight, whole(1))))
			return true;
	}
	return false;
}

/* The one event that @definition stands for on @cpu, or NULL. The caller frees it. */
static char *event_of(const struct mapping *mapping, const char *cpu,
		      const struct papi_definition *definition)
{
	for (unsigned int depth = 0, count; depth < MAX_FORMULA_DEPTH; depth++) {
		g_auto(GStrv) fields = papi_fields(mapping, definition);
		const char *term = papi_is_one_event(fields) ? *papi_terms(fields, &count) : NULL;

		definition = term ? papi_earlier(mapping->parsed, cpu, term,
						 definition->line.number) :
				    NULL;
		if (!definition)
			return g_strdup(term);
	}
	return NULL;
}

static void withhold(struct mapping *mapping, const GPtrArray *fixes,
		     const struct papi_definition *user)
{
	struct fix *fix;

	for_each_item(fix, fixes) {
		fix->text = NULL;
		fix->why_not = mapping_printf(
			mapping,
			"no fix is offered: line %u needs it to be one event, and serves other CPUs too",
			user->line.number);
	}
}

/* The event to put in @term's place, or NULL. Adds the arrays of fixes that need it to @causes. */
static char *replacement_for(struct mapping *mapping, GHashTable *fixes,
			     const struct papi_definition *user, const char *term,
			     GPtrArray *causes)
{
	g_autoptr(GPtrArray) threats = g_ptr_array_new();
	g_autofree char *shared = NULL;
	const struct papi_cpu *cpu;
	GPtrArray *threat;
	bool agree = true;

	for_each_item(cpu, user->block->cpus) {
		const struct papi_definition *used = papi_earlier(mapping->parsed, cpu->name, term,
								  user->line.number);
		g_autofree char *event = used ? event_of(mapping, cpu->name, used) : NULL;

		/* Where it has no such event, the line does not work as it is. */
		if (!event)
			continue;
		if (becomes_formula(g_hash_table_lookup(fixes, used)))
			g_ptr_array_add(threats, g_hash_table_lookup(fixes, used));
		shared = shared ?: g_strdup(event);
		agree &= same_name(shared, event);
	}
	for_each_item(threat, threats) {
		if (agree)
			g_ptr_array_add(causes, threat);
		else
			withhold(mapping, threat, user);
	}
	return threats->len && agree ? g_steal_pointer(&shared) : NULL;
}

/* A quick test, as few lines do: whether anything after its name looks like a preset's. */
static bool may_name_preset(const struct mapping *mapping, const struct papi_definition *user)
{
	const struct span name = papi_field_span(mapping, user, 1);
	const char *end = mapping->text->str + user->line.span.offset + user->line.span.length;

	for (const char *at = mapping->text->str + name.offset + name.length; at < end; at++)
		if (same_letter(*at, 'P') && !g_ascii_strncasecmp(at, "PAPI_", strlen("PAPI_")))
			return true;
	return false;
}

static void protect_line(struct mending *mending, GHashTable *fixes,
			 const struct papi_definition *user)
{
	struct mapping *mapping = mending->mapping;
	g_autoptr(GString) line = g_string_new(mapping_copy(mapping, user->line.span));
	g_auto(GStrv) fields = papi_fields(mapping, user);
	g_autoptr(GPtrArray) causes = g_ptr_array_new();
	unsigned int count;
	char **terms = papi_terms(fields, &count);
	const GPtrArray *cause;
	struct fix *fix;

	/* From the end, so that the earlier fields stay where they are. */
	for (unsigned int i = MIN(count, MAX_PAPI_TERMS); i--;) {
		g_autofree char *event = preset_find(terms[i]) ?
						 replacement_for(mapping, fixes, user, terms[i],
								 causes) :
						 NULL;
		const struct span span = papi_field_span(mapping, user, terms + i - fields);
		const gssize at = (gssize)(span.offset - user->line.span.offset);

		if (event)
			g_string_insert(g_string_erase(line, at, (gssize)span.length), at, event);
	}
	if (causes->len)
		mending_edit(mending, user->line.span, line->str);
	for_each_item(cause, causes)
		for_each_item(fix, cause)
			fix_add_line(fix, mapping_printf(mapping, "%s", line->str));
}

void papi_protect_dependents(struct mending *mending, GHashTable *fixes)
{
	const struct papi_table *table = mending->mapping->parsed;
	const struct papi_definition *user;

	for_each_item(user, table->definitions)
		if (!user->fatal && !preset_find(user->name) &&
		    may_name_preset(mending->mapping, user))
			protect_line(mending, fixes, user);
}
