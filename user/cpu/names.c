// SPDX-License-Identifier: GPL-2.0
/* Converts between events and their names in libpfm4, LIKWID and perf. */
#include <string.h>

#include "cpu/names.h"

#define UMASK_VALUES 256

static const char separators[DIALECT_COUNT] = {
	[DIALECT_LIBPFM4] = ':',
	[DIALECT_LIKWID] = '_',
	[DIALECT_PERF] = '.',
};

static const struct umask_name *next_umask(const struct umask_name *umask, enum dialect dialect)
{
	while (umask && umask->name && !(umask->flags & BIT(dialect)))
		umask++;
	return umask && umask->name ? umask : NULL;
}

#define for_each_umask(umask, table, dialect)                                              \
	for (const struct umask_name *umask = next_umask((table)->umasks, dialect); umask; \
	     umask = next_umask(umask + 1, dialect))

static const struct umask_name *find_umask(const struct event_table *table, enum dialect dialect,
					   const char *name)
{
	for_each_umask(umask, table, dialect)
		if (same_name(name, umask->name))
			return umask;
	return NULL;
}

static unsigned int group_of(const struct event_table *table, const struct umask_name *umask)
{
	return !table->one_umask && umask->flags & UMASK_SECOND_GROUP;
}

static bool stands_alone(const struct event_table *table, const struct umask_name *umask)
{
	return table->one_umask || umask->flags & UMASK_ALONE;
}

/* What follows the event's own name in @name, or NULL if it is another event. */
static const char *after_event_name(const struct event_table *table, enum dialect dialect,
				    const char *name)
{
	for (const char *known = table->names[dialect]; known && *known;) {
		const char *rest = name;

		for (; *known && *known != ' ' && same_letter(*known, *rest); known++)
			rest++;
		if ((!*known || *known == ' ') &&
		    (!*rest || *rest == separators[dialect] || *rest == '.'))
			return rest + !!*rest;
		while (*known && *known++ != ' ')
			;
	}
	return NULL;
}

static bool combine_umasks(const struct event_table *table, const char *list, uint16_t *combined)
{
	g_auto(GStrv) parts = g_strsplit_set(list, ":.", -1);
	const struct umask_name *chosen[2] = { NULL };

	*combined = 0;
	for (char **part = parts; *part; part++) {
		const struct umask_name *umask = find_umask(table, DIALECT_LIBPFM4, *part);
		const struct umask_name **rival;

		if (!umask)
			return false;
		rival = &chosen[group_of(table, umask)];
		if (*rival && *rival != umask &&
		    (stands_alone(table, umask) || stands_alone(table, *rival)))
			return false;
		*rival = umask;
		*combined |= umask->umask;
	}
	for_each_umask(umask, table, DIALECT_LIBPFM4) {
		if (umask->flags & UMASK_DEFAULT && !chosen[group_of(table, umask)]) {
			chosen[group_of(table, umask)] = umask;
			*combined |= umask->umask;
		}
	}
	return chosen[0];
}

enum lookup names_lookup(const struct pmu *pmu, enum dialect dialect, const char *name,
			 struct event *event)
{
	for (const struct event_table *const *table = pmu->events; *table; table++) {
		const char *rest = after_event_name(*table, dialect, name);
		const struct umask_name *umask;

		if (!rest)
			continue;
		event->code = (*table)->code;
		if (dialect == DIALECT_LIBPFM4)
			return combine_umasks(*table, rest, &event->umask) ? LOOKUP_FOUND :
									     LOOKUP_BAD_UMASK;
		umask = find_umask(*table, dialect, rest);
		if (!umask)
			return LOOKUP_BAD_UMASK;
		event->umask = umask->umask;
		return LOOKUP_FOUND;
	}
	return LOOKUP_NOT_FP;
}

/* Many PMUs share a table. */
static const GPtrArray *all_tables(void)
{
	static GPtrArray *tables;

	if (tables)
		return tables;
	tables = g_ptr_array_new();
	for (const struct pmu *pmu = pmu_next(NULL); pmu; pmu = pmu_next(pmu))
		for (const struct event_table *const *table = pmu->events; *table; table++)
			if (!g_ptr_array_find(tables, *table, NULL))
				g_ptr_array_add(tables, (void *)*table);
	return tables;
}

bool names_look_like_fp(enum dialect dialect, const char *name)
{
	const GPtrArray *tables = all_tables();
	const struct event_table *table;

	for_each_item(table, tables)
		if (after_event_name(table, dialect, name))
			return true;
	return false;
}

const char *names_other_vendor(const struct pmu *pmu, const char *name, struct event event)
{
	const bool intel = pmu->vendor == VENDOR_INTEL;
	/* Their FLOP events have had these codes and names for ten years. */
	const struct pmu *other = pmu_by_name(intel ? "zen4" : "spr");
	const struct event_table *table = pmu_event(other, event.code);
	bool theirs = table && !table->secondary;

	for (enum dialect dialect = 0; dialect < DIALECT_COUNT; dialect++)
		theirs |= names_lookup(other, dialect, name, &event) != LOOKUP_NOT_FP;
	if (!theirs || !pmu_has_events(pmu))
		return NULL;
	return intel ? "AMD" : "Intel";
}

/* The umask bits that have names of their own, which libpfm4 can combine. */
static uint8_t combinable_bits(const struct event_table *table, enum dialect dialect)
{
	uint8_t bits = 0;

	if (dialect != DIALECT_LIBPFM4)
		return 0;
	for_each_umask(umask, table, dialect)
		if (!stands_alone(table, umask) && __builtin_popcount(umask->umask) == 1)
			bits |= umask->umask;
	return bits;
}

static const struct umask_name *named(const struct event_table *table, enum dialect dialect,
				      unsigned int group, uint16_t value)
{
	for_each_umask(umask, table, dialect)
		if (umask->umask == value &&
		    (dialect != DIALECT_LIBPFM4 || group_of(table, umask) == group))
			return umask;
	return NULL;
}

/* The bits of the field that libpfm4's second group of names sets. */
static uint8_t second_field(const struct event_table *table, enum dialect dialect)
{
	uint8_t bits = 0;

	if (dialect != DIALECT_LIBPFM4)
		return 0;
	for_each_umask(umask, table, dialect)
		if (group_of(table, umask))
			bits |= umask->umask;
	return bits;
}

static bool in_basis(const struct event_table *table, uint8_t umask)
{
	return memchr(table->basis, umask, sizeof(table->basis));
}

/* A FLOP count may want any union of umask bits. Of the other events, the basis will do. */
static void enumerate_raw(const struct event_table *table,
			  void (*found)(struct event event, bool simple, void *data), void *data)
{
	uint8_t bits = 0;

	for (size_t i = 0; i < MAX_BASIS && !table->secondary; i++)
		bits |= table->basis[i];
	for (unsigned int value = 1; value < UMASK_VALUES; value++)
		if (in_basis(table, value) || !(value & ~bits))
			found((struct event){ table->code, value }, in_basis(table, value), data);
}

static void enumerate_named(const struct event_table *table, enum dialect dialect,
			    void (*found)(struct event event, bool simple, void *data), void *data)
{
	const uint8_t bits = combinable_bits(table, dialect), field = second_field(table, dialect);
	bool first_group[UMASK_VALUES] = { false }, second_group[UMASK_VALUES] = { [0] = true };

	for_each_umask(umask, table, dialect)
		if (umask->umask < UMASK_VALUES)
			(field && group_of(table, umask) ? second_group :
							   first_group)[umask->umask] = true;
	for (unsigned int value = 1; value < UMASK_VALUES; value++) {
		const uint8_t first = value & ~field;

		if (second_group[value & field] &&
		    (first_group[first] || (first && !(first & ~bits))))
			found((struct event){ table->code, value },
			      in_basis(table, value) || dialect != DIALECT_LIBPFM4 ||
				      (field && __builtin_popcount(first) == 1 && bits),
			      data);
	}
}

void names_enumerate(const struct event_table *table, enum dialect dialect,
		     void (*found)(struct event event, bool simple, void *data), void *data)
{
	if (dialect == DIALECT_RAW)
		enumerate_raw(table, found, data);
	else if (table->names[dialect])
		enumerate_named(table, dialect, found, data);
}

static bool spell_group(GString *name, const struct event_table *table, enum dialect dialect,
			unsigned int group, uint16_t value)
{
	const struct umask_name *umask = named(table, dialect, group, value);

	if (umask) {
		if (value)
			g_string_append_printf(name, "%c%s", separators[dialect], umask->name);
		return true;
	}
	if (group || !value || value & ~combinable_bits(table, dialect))
		return false;
	for (unsigned int bit = 1; bit <= value; bit <<= 1)
		if (value & bit)
			g_string_append_printf(name, ":%s", named(table, dialect, 0, bit)->name);
	return true;
}

char *names_spell(const struct pmu *pmu, enum dialect dialect, struct event event)
{
	const struct event_table *table = pmu_event(pmu, event.code);
	g_autoptr(GString) name = NULL;
	uint8_t field;

	if (dialect == DIALECT_RAW)
		return event_format(event);
	if (!table || !table->names[dialect] || !event.umask)
		return NULL;
	name = g_string_new_len(table->names[dialect], (gssize)strcspn(table->names[dialect], " "));
	field = second_field(table, dialect);
	if (!spell_group(name, table, dialect, 0, event.umask & ~field) ||
	    (field && !spell_group(name, table, dialect, 1, event.umask & field)))
		return NULL;
	/* perf writes AMD's names in lower case. */
	return g_ascii_islower(*name->str) ? g_ascii_strdown(name->str, -1) : g_strdup(name->str);
}

char *names_describe(const struct pmu *pmu, struct event event)
{
	char *name = names_spell(pmu, DIALECT_LIBPFM4, event) ?:
								names_spell(pmu, DIALECT_PERF, event);

	return name ?: event_format(event);
}

char *names_list_umasks(const struct event_table *table)
{
	GString *list = g_string_new(NULL);

	for (enum dialect dialect = 0; dialect < DIALECT_COUNT && !list->len; dialect++)
		if (table->names[dialect])
			for_each_umask(umask, table, dialect)
				append_part(list, ", ", "%s (0x%02x)", umask->name, umask->umask);
	for (size_t i = 0; !table->umasks && i < MAX_BASIS && table->basis[i]; i++)
		append_part(list, ", ", "0x%02x", table->basis[i]);
	return g_string_free(list, false);
}

const char *names_without_pmu(const char *name)
{
	const char *separator = strstr(name, "::");

	return separator ? separator + strlen("::") : name;
}
