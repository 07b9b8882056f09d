// SPDX-License-Identifier: GPL-2.0
/* Resolves a native event's name in a PAPI table, as libpfm4 does. */
#include <stdlib.h>
#include <string.h>

#include "cpu/libpfm.h"
#include "cpu/names.h"
#include "formats/papi/papi.h"

#define SELECTOR_EVENT_BITS UINT64_C(0xf0000ffff)
/* Edge, any thread, invert and the counter mask. */
#define SELECTOR_FILTER_BITS UINT64_C(0xffa40000)
/* These may stand without a value. */
#define MODIFIERS "e i t intx intxcp u k h g mg mh excl pinned hw_smpl"

struct encoding {
	const char *problem;
	struct event event;
	bool filtered; /* it counts cycles or edges of the event, not the event */
};

static struct encoding encode(const char *pmu, const char *name)
{
	uint64_t selector = 0;
	struct encoding encoding = { libpfm_encode(pmu, name, &selector) };

	event_from_config(&encoding.event, selector & SELECTOR_EVENT_BITS);
	encoding.filtered = selector & SELECTOR_FILTER_BITS;
	return encoding;
}

bool papi_name_means(const struct pmu *pmu, const char *name, struct event event)
{
	struct encoding encoding;
	struct event documented;

	if (names_lookup(pmu, DIALECT_LIBPFM4, name, &documented) != LOOKUP_FOUND ||
	    !event_equal(documented, event))
		return false;
	if (libpfm_pmu_id(pmu->name) < 0)
		return true;
	encoding = encode(pmu->name, name);
	return !encoding.problem && !encoding.filtered && event_equal(encoding.event, event);
}

bool papi_event_usable(__maybe_unused struct mapping *mapping, const struct pmu *pmu,
		       struct event event)
{
	g_autofree char *name = names_spell(pmu, DIALECT_LIBPFM4, event);

	return papi_name_means(pmu, name, event);
}

static bool is_number(const char *text)
{
	char *end;

	return *text && (strtoul(text, &end, 0), !*end);
}

/* Copies @name to @bare without its modifiers. PAPI is stricter about their spelling than libpfm4. */
static bool strip_modifiers(const struct formula *formula, const char *name, GString *bare)
{
	g_auto(GStrv) parts = g_strsplit_set(name, ":.", -1);

	/* PAPI looks up what follows each colon as one name, up to its "=". */
	for (const char *colon = strchr(name, ':'); colon; colon = strchr(colon + 1, ':'))
		if (colon[1 + strcspn(colon + 1, ":.=")] == '.')
			return formula_broken(formula,
					      "%s has a dot after a colon, so PAPI drops it", name);

	for (char **part = parts; *part; part++) {
		g_autofree char *key = g_strndup(*part, strcspn(*part, "="));

		if (part == parts || !(strchr(*part, '=') || name_listed(MODIFIERS, key)))
			append_part(bare, ":", "%s", *part);
		else if (strchr(*part, '=') && strpbrk(key, G_CSET_A_2_Z))
			return formula_broken(formula,
					      "PAPI takes the modifier in %s only in lower case",
					      name);
		if (part > parts && is_number(*part))
			return formula_broken(formula, "PAPI does not take the raw umask in %s",
					      name);
	}
	return true;
}

/* Whether the modifiers of @name leave a plain user-mode count of @term's event. */
static bool check_modifiers(const struct formula *formula, const char *pmu, const char *bare,
			    const char *name, const struct term *term)
{
	struct perf_encoding plain, modified;
	const char *problem;

	if (libpfm_encode_for_perf(pmu, bare, &plain))
		return formula_unjudgeable(
			formula, "only a libpfm4 that knows %s can tell what its modifiers do",
			name);
	problem = libpfm_encode_for_perf(pmu, name, &modified);
	if (problem)
		return formula_broken(formula,
				      "libpfm4 refuses a modifier of %s (%s), so PAPI drops it",
				      name, problem);
	if (modified.config != plain.config)
		return formula_broken(formula, "a modifier changes what %s counts", term->name);
	/* PAPI counts user mode unless the name says otherwise with u=. */
	if (modified.not_user && strstr(name, "u="))
		return formula_broken(formula, "%s does not count in user mode", name);
	return !(modified.not_host || modified.one_cpu) ||
	       formula_broken(formula, "%s counts only %s", name,
			      modified.one_cpu ? "on one CPU" : "in virtual machines");
}

static bool refuse_filtered(const struct formula *formula, const struct term *term)
{
	if (pmu_event(formula->metric->pmu, term->event.code))
		return formula_broken(
			formula,
			"%s has a counter mask, edge or invert bit, which changes what it counts",
			term->name);
	return formula_unjudgeable(
		formula,
		"%s has a counter mask, edge or invert bit, and fpmsr reads only plain events",
		term->name);
}

static bool resolve(const struct formula *formula, const char *pmu_name, const char *name,
		    struct term *term)
{
	struct papi_table *table = formula->mapping->parsed;
	struct metric *metric = formula->metric;
	const struct pmu *named = pmu_by_libpfm4_name(pmu_name);
	const bool documented = named && names_lookup(named, DIALECT_LIBPFM4, name, &term->event) ==
						 LOOKUP_FOUND;
	struct encoding encoding;

	if (named)
		pmu_name = named->name;
	if (documented && named == metric->pmu)
		term->documented = term->event;
	if (libpfm_pmu_id(pmu_name) < 0) {
		if (!named)
			return formula_unjudgeable(formula, "nothing here knows the events of %s",
						   pmu_name);
		return documented ||
		       formula_broken(formula, "it names %s, which is no FP event of %s",
				      term->name, pmu_name);
	}
	encoding = encode(pmu_name, name);
	if (!encoding.problem) {
		term->event = encoding.event;
		return !encoding.filtered || refuse_filtered(formula, term);
	}
	if (!documented)
		return formula_broken(formula,
				      "it names %s, which %s lacks (libpfm4: %s), so PAPI drops it",
				      term->name, pmu_name, encoding.problem);
	if (table->live) {
		formula_broken(formula, "the installed libpfm4 is too old for %s, so PAPI drops it",
			       term->name);
		metric->layer = LAYER_LIBPFM4;
		return false;
	}
	metric->note = mapping_printf(formula->mapping,
				      "%s needs a later libpfm4 than the installed one",
				      term->name);
	return true;
}

bool papi_native(const struct formula *formula, const struct target *target, const char *name,
		 struct term *term)
{
	const char *unqualified = names_without_pmu(name);
	const struct pmu *named = pmu_by_libpfm4_name(target->libpfm4_name);
	g_autoptr(GString) bare = g_string_new(NULL);

	*term = (struct term){ .name = mapping_printf(formula->mapping, "%s", name),
			       .by_libpfm4 = true };
	if (unqualified != name) {
		g_autofree char *prefix = g_strndup(name, unqualified - name - 2);
		const struct pmu *other = pmu_by_libpfm4_name(prefix);

		if (other && other != named)
			return formula_broken(formula, "%s is an event of another PMU", name);
		if (!other && !same_name(prefix, target->libpfm4_name))
			return formula_unjudgeable(formula, "%s is no event of the core PMU", name);
	}
	if (!strip_modifiers(formula, unqualified, bare) ||
	    !resolve(formula, target->libpfm4_name, bare->str, term))
		return false;
	return bare->len == strlen(unqualified) ||
	       check_modifiers(formula, named ? named->name : target->libpfm4_name, bare->str,
			       unqualified, term);
}
