/* SPDX-License-Identifier: GPL-2.0 */
/* PAPI's papi_events.csv. */
#ifndef FPMSR_FORMATS_PAPI_PAPI_H
#define FPMSR_FORMATS_PAPI_PAPI_H

#include "formats/claim/claim.h"
#include "formats/expr/formula.h"
#include "formats/fix.h"

#define MAX_PAPI_TERMS 12
#define PAPI_TYPES \
	"NOT_DERIVED DERIVED_ADD DERIVED_SUB DERIVED_CMPD DERIVED_PS DERIVED_ADD_PS DERIVED_POSTFIX DERIVED_INFIX"

struct papi_block;

struct papi_definition {
	struct line line;
	struct papi_block *block;
	struct papi_definition *earlier; /* of the same name */
	const char *name;
	bool fatal; /* its type is unknown, so PAPI aborts on it */
};

struct papi_cpu {
	struct line line;
	const char *name;
	int id; /* libpfm4's number for the PMU, or -1 if the line gives none */
	struct papi_block *block;
};

/* A run of CPU lines and the definitions that they share. */
struct papi_block {
	GPtrArray *cpus;
	GPtrArray *definitions;
	size_t end; /* just past its last definition */
	const struct papi_definition *presets[PRESET_COUNT];
};

struct papi_table {
	char *heads; /* a copy of the text, in which each line's first fields are strings */
	GPtrArray *blocks;
	GPtrArray *definitions;
	GPtrArray *fatal; /* definitions of an unknown type, on which PAPI aborts */
	unsigned int component_line; /* the first that opens a component's block, or 0 */
	GHashTable *by_name; /* lower case -> the last definition */
	GHashTable *by_cpu; /* lower case -> an array of its CPU lines */
	bool has_recent_presets;
	bool live;
	GPtrArray *origins; /* those of the metrics */
};

/* Which CPU line a metric was read for, and the definition that it came from, if any. */
struct papi_origin {
	struct target target;
	const struct preset *preset; /* NULL for a fatal line, or an event of a site's own */
	const struct papi_definition *definition;
};

/* table.c */
bool papi_table_parse(struct mapping *mapping, GError **error);
void papi_table_free(void *parsed);
const GPtrArray *papi_cpu_lines(const struct papi_table *table, const char *cpu);

/* Whether PAPI reads @block on @cpu. */
bool papi_reads_block(const struct papi_table *table, const char *cpu,
		      const struct papi_block *block);

/* The definition that PAPI ends up with on @cpu, or NULL. */
const struct papi_definition *papi_effective(const struct papi_table *table, const char *cpu,
					     const struct preset *preset);

/* The same for any name. */
const struct papi_definition *papi_effective_named(const struct papi_table *table, const char *cpu,
						   const char *name);
/* @definition, or else the last earlier one of its name, that PAPI reads on @cpu; or NULL. */
const struct papi_definition *papi_read_from(const struct papi_table *table, const char *cpu,
					     const struct papi_definition *definition);
/* The last definition of @name for @cpu above @line, or NULL. */
const struct papi_definition *papi_earlier(const struct papi_table *table, const char *cpu,
					   const char *name, unsigned int line);

/* A line's fields as PAPI splits them; the caller frees them. */
char **papi_fields(const struct mapping *mapping, const struct papi_definition *definition);
/* Where one of them stands in the text. */
struct span papi_field_span(const struct mapping *mapping, const struct papi_definition *definition,
			    unsigned int index);

/* event.c: resolves a native event's name. */
bool papi_native(const struct formula *formula, const struct target *target, const char *name,
		 struct term *term);
/* Whether @name is @event on @pmu, by the documents and by libpfm4 if that knows the PMU. */
bool papi_name_means(const struct pmu *pmu, const char *name, struct event event);
bool papi_event_usable(struct mapping *mapping, const struct pmu *pmu, struct event event);

/* formula.c: evaluates a POSTFIX or INFIX field over @terms. */
bool papi_postfix(const struct formula *formula, const char *text, const struct value *terms,
		  unsigned int count, struct value *value);
bool papi_infix(const struct formula *formula, const char *text, const struct value *terms,
		unsigned int count, struct value *value);

/* papi.c */
struct metric *papi_add_metric(struct mapping *mapping, struct papi_origin origin);
/* own_events.c: adds the definitions for @target that are no FP preset, and yet are about FP work. */
void papi_add_own_events(struct mapping *mapping, const struct target *target);
struct claim papi_claim(const char *name);

/* preset.c: gives @metric the formula of its origin's definition. Without a @claim it has its meaning. */
void papi_define(struct mapping *mapping, struct metric *metric, const struct claim *claim);
/* Where a line's terms begin among its @fields; NULL if it has none. */
char **papi_terms(char **fields, unsigned int *count);
/* Whether a line with these @fields, as another's term, stands for one whole event. */
bool papi_is_one_event(char **fields);

/* mend.c */
void papi_mend(struct mending *mending);

/* dependents.c: @fixes has the array of fixes for each definition. This may withhold some. */
void papi_protect_dependents(struct mending *mending, GHashTable *fixes);

/* The most terms, and the deepest stack, that the table's PAPI takes. */
static inline unsigned int papi_term_limit(const struct papi_table *table)
{
	return table->has_recent_presets ? MAX_PAPI_TERMS : 8;
}

#endif
