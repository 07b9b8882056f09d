// SPDX-License-Identifier: GPL-2.0
/* Finds the definitions that a site has added to PAPI's, such as EVENT,MY_DP_OPS. */
#include <string.h>

#include "cpu/names.h"
#include "formats/papi/papi.h"

/* PAPI misnumbers the events of deeper definitions anyway. */
#define MAX_ALIASES 3

struct claim papi_claim(const char *name)
{
	return claim_read(name, NULL, &(struct conventions){ .as_papi = true });
}

static bool reads_fp(const struct mapping *mapping, const struct target *target,
		     const struct papi_definition *definition, unsigned int depth)
{
	g_auto(GStrv) fields = papi_fields(mapping, definition);
	unsigned int count;
	char **terms = papi_terms(fields, &count);
	struct event event;

	for (unsigned int i = 0; i < MIN(count, MAX_PAPI_TERMS); i++) {
		const char *native = names_without_pmu(terms[i]);
		const struct papi_definition *inner = papi_earlier(mapping->parsed,
								   target->libpfm4_name, terms[i],
								   definition->line.number);

		if (preset_find(terms[i]) ||
		    names_lookup(target->pmu, DIALECT_LIBPFM4, native, &event) != LOOKUP_NOT_FP ||
		    (inner && depth < MAX_ALIASES && reads_fp(mapping, target, inner, depth + 1)))
			return true;
	}
	return false;
}

/* Whether @name alone says what it should count. */
static bool is_plain(const char *name)
{
	const struct claim claim = papi_claim(name);

	return claim.made && !claim.qualified;
}

static void add_own_event(struct mapping *mapping, const struct target *target,
			  const struct papi_definition *definition)
{
	const bool is_preset = !g_ascii_strncasecmp(definition->name, "PAPI_", strlen("PAPI_"));
	struct metric *metric;
	struct claim claim;
	bool fp;

	if (preset_find(definition->name) || (definition->fatal && !is_plain(definition->name)))
		return;
	/* A line on which PAPI aborts has no terms, and is mended by its name. */
	fp = definition->fatal || reads_fp(mapping, target, definition, 0);
	/* PAPI's other presets, such as PAPI_FP_STAL, make no claim of the kind. */
	claim = fp || !is_preset ? papi_claim(definition->name) : (struct claim){};
	if (!(fp || claim.firm) || papi_effective_named(mapping->parsed, target->libpfm4_name,
							definition->name) != definition)
		return;
	metric = papi_add_metric(mapping, (struct papi_origin){ *target, NULL, definition });
	if (!metric)
		return;
	metric->site_made = true;
	papi_define(mapping, metric, &claim);
	metric->keep |= metric->shape != SHAPE_COUNT ||
			pmu_by_libpfm4_name(target->libpfm4_name) != target->pmu;
}

/* PAPI takes such a term for one event, which a fix need not be. */
static void keep_those_in_use(const struct mapping *mapping, guint first)
{
	g_autoptr(GHashTable) used = g_hash_table_new(name_hash, name_equal);
	struct metric *metric;

	for_each_item(metric, mapping->metrics)
		for (guint i = 0; metric->uses && i < metric->uses->len; i++)
			g_hash_table_add(used, metric->uses->pdata[i]);
	for (guint i = first; i < mapping->metrics->len; i++) {
		metric = mapping->metrics->pdata[i];
		metric->keep |= g_hash_table_contains(used, metric->name);
	}
}

void papi_add_own_events(struct mapping *mapping, const struct target *target)
{
	const GPtrArray *lines = papi_cpu_lines(mapping->parsed, target->libpfm4_name);
	const guint first = mapping->metrics->len;
	const struct papi_definition *definition;
	const struct papi_block *block = NULL;

	for (guint i = 0; lines && i < lines->len; i++) {
		const struct papi_cpu *line = lines->pdata[i];

		if (line->block == block)
			continue;
		block = line->block;
		for_each_item(definition, block->definitions)
			add_own_event(mapping, target, definition);
	}
	if (mapping->metrics->len > first)
		keep_those_in_use(mapping, first);
}
