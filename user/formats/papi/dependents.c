// SPDX-License-Identifier: GPL-2.0
/*
 * Looks after the lines that name a mended preset as a term. PAPI takes such a term for one event,
 * so if the preset becomes a formula, the line gets the preset's old event in its place.
 */
#include "formats/papi/papi.h"

/* What becomes of a preset's name in the lines that follow. */
struct term_change {
	const struct papi_definition *latest; /* the preset's last definition so far */
	bool at_risk; /* one of its definitions so far has a fix */
	const struct papi_block *block; /* the block that the rest was worked out for, or NULL */
	GPtrArray *fixes; /* those that reach the name there */
	bool becomes_formula;
	const char *event; /* what it stood for; NULL if that differs between the block's CPUs */
};

struct protector {
	struct mending *mending;
	GHashTable *fixes; /* definition -> an array of its fixes */
	struct term_change changes[PRESET_COUNT];
};

static bool is_formula(const struct fix *fix)
{
	const struct sum *sum = &fix->solution->sums[0];

	return fix->text && (sum->count > 1 || !ratio_equal(sum->addends[0].weight, whole(1)));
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

static void add_fixes(struct term_change *change, const GPtrArray *fixes)
{
	for (guint i = 0; fixes && i < fixes->len; i++) {
		if (!g_ptr_array_find(change->fixes, fixes->pdata[i], NULL))
			g_ptr_array_add(change->fixes, fixes->pdata[i]);
		change->becomes_formula |= is_formula(fixes->pdata[i]);
	}
}

/* Only such a CPU can have a fix. */
static bool has_known_cpu(const struct papi_block *block)
{
	const struct papi_cpu *cpu;

	for_each_item(cpu, block->cpus)
		if (pmu_by_libpfm4_name(cpu->name))
			return true;
	return false;
}

static void work_out(const struct protector *protector, struct term_change *change,
		     const struct papi_block *block)
{
	struct mapping *mapping = protector->mending->mapping;
	const struct papi_definition *previous = NULL;
	const struct papi_cpu *cpu;
	bool agree = true;

	*change = (struct term_change){ change->latest, true, block, change->fixes };
	g_ptr_array_set_size(change->fixes, 0);
	if (!has_known_cpu(block))
		return;
	for_each_item(cpu, block->cpus) {
		const struct papi_definition *used = papi_read_from(mapping->parsed, cpu->name,
								    change->latest);
		g_autofree char *event = used ? event_of(mapping, cpu->name, used) : NULL;

		/* Where the name stands for no single event, the line does not work as it is. */
		if (!event)
			continue;
		if (used != previous)
			add_fixes(change, g_hash_table_lookup(protector->fixes, used));
		previous = used;
		change->event = change->event ?: mapping_printf(mapping, "%s", event);
		agree &= same_name(change->event, event);
	}
	change->event = agree ? change->event : NULL;
}

/* NULL unless @term names a preset that a fix changes for @user. */
static const struct term_change *change_of(struct protector *protector,
					   const struct papi_definition *user, const char *term)
{
	const struct preset *preset = preset_find(term);
	struct term_change *change = preset ? &protector->changes[preset - presets] : NULL;

	if (!change || !change->at_risk)
		return NULL;
	if (change->block != user->block)
		work_out(protector, change, user->block);
	return change->fixes->len ? change : NULL;
}

/* @line is @user's as it will stand. */
static void tell_fixes(struct mapping *mapping, const struct term_change *change,
		       const struct papi_definition *user, const char *line)
{
	struct fix *fix;

	for_each_item(fix, change->fixes) {
		if (!change->becomes_formula) {
			/* A judged line gets a verdict of its own, and is mended if it needs to be. */
			if (!fix->note && !preset_find(user->name))
				fix->note = mapping_printf(
					mapping,
					"%s (line %u) is defined through it, and will count what the fix counts",
					user->name, user->line.number);
		} else if (change->event) {
			fix_add_line(fix, line);
		} else {
			fix->text = NULL;
			fix->why_not = mapping_printf(
				mapping,
				"no fix is offered: line %u needs it to be one event, and serves other CPUs too",
				user->line.number);
		}
	}
}

static void protect_line(struct protector *protector, const struct papi_definition *user)
{
	struct mapping *mapping = protector->mending->mapping;
	g_autoptr(GString) line = g_string_new(mapping_copy(mapping, user->line.span));
	const struct term_change *changes[MAX_PAPI_TERMS];
	g_auto(GStrv) fields = papi_fields(mapping, user);
	bool edited = false;
	unsigned int count;
	char **terms = papi_terms(fields, &count);

	count = MIN(count, MAX_PAPI_TERMS);
	/* From the end, so that the earlier fields stay where they are. */
	for (unsigned int i = count; i--;) {
		const struct span span = papi_field_span(mapping, user, terms + i - fields);
		const gssize at = (gssize)(span.offset - user->line.span.offset);

		changes[i] = change_of(protector, user, terms[i]);
		if (changes[i] && changes[i]->becomes_formula && changes[i]->event) {
			g_string_insert(g_string_erase(line, at, (gssize)span.length), at,
					changes[i]->event);
			edited = true;
		}
	}
	if (edited)
		mending_edit(protector->mending, user->line.span, line->str);
	for (unsigned int i = 0; i < count; i++)
		if (changes[i])
			tell_fixes(mapping, changes[i], user,
				   mapping_printf(mapping, "%s", line->str));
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

void papi_protect_dependents(struct mending *mending, GHashTable *fixes)
{
	const struct papi_table *table = mending->mapping->parsed;
	struct protector protector = { mending, fixes };
	const struct papi_definition *definition;

	for (size_t i = 0; i < PRESET_COUNT; i++)
		protector.changes[i].fixes = g_ptr_array_new();
	for_each_item(definition, table->definitions) {
		const struct preset *preset = preset_find(definition->name);
		const bool has_fix = g_hash_table_contains(fixes, definition);

		if (!has_fix && !definition->fatal && may_name_preset(mending->mapping, definition))
			protect_line(&protector, definition);
		if (preset) {
			protector.changes[preset - presets].latest = definition;
			protector.changes[preset - presets].at_risk |= has_fix;
			protector.changes[preset - presets].block = NULL;
		}
	}
	for (size_t i = 0; i < PRESET_COUNT; i++)
		g_ptr_array_unref(protector.changes[i].fixes);
}
