/* SPDX-License-Identifier: GPL-2.0 */
/* The saved runs of many hosts, merged. */
#ifndef FPMSR_FLEET_FLEET_H
#define FPMSR_FLEET_FLEET_H

#include "fleet/stream.h"

#define MAX_RUNS 200000
#define MAX_DAMAGED 20000

/* One finding, kept once however many hosts have it. */
struct shared_finding {
	struct finding *finding;
	guint number;
	bool usual; /* the usual outcome has it */
	bool listed;
	const struct outcome *last_outcome; /* whose hosts were added last */
	GPtrArray *hosts; /* their names; filled by fleet_settle() */
};

/* What may set hosts apart. */
#define TRAIT_COUNT 8
extern const char *const trait_names[TRAIT_COUNT];

/* A set of findings, and the hosts whose last run had just those. */
struct outcome {
	GPtrArray *findings; /* shared findings */
	const char *source;
	unsigned int backends;
	unsigned int faults;
	GPtrArray *hosts;
	GPtrArray *values[TRAIT_COUNT]; /* among its hosts; NULL until asked for */
};

struct host_run {
	const char *name;
	int64_t time;
	const char *traits[TRAIT_COUNT]; /* equal texts are one string */
	struct outcome *outcome;
	struct host_run *earlier; /* the same host's run before this one */
};

struct fleet {
	GPtrArray *runs;
	GPtrArray *damaged; /* messages */
	GPtrArray *hosts; /* after fleet_settle(): each host's last run, by name */
	GPtrArray *
		outcomes; /* after fleet_settle(): those with hosts, the odd first, the usual last */
	GPtrArray *findings; /* after fleet_settle(): those with hosts, in that order */
	unsigned int fail_on;
	enum status status; /* after fleet_settle() */

	GHashTable *known_findings, *known_outcomes, *known_bodies;
	size_t body_bytes;
	GStringChunk *strings;
};

void fleet_init(struct fleet *fleet);
void fleet_clear(struct fleet *fleet);
struct stream_sink fleet_sink(struct fleet *fleet);

/* order.c: after the last run. */
void fleet_settle(struct fleet *fleet, unsigned int fail_on);

/* compare.c: objects with trait, odd and usual, for what only @odd's hosts have. */
json_t *fleet_differences(struct outcome *odd, struct outcome *usual);

/* Objects with host, what, before and after, for each host with more than one run. */
json_t *fleet_changes(const struct fleet *fleet);

/* print.c */
void fleet_print_text(const struct fleet *fleet);
void fleet_print_github(const struct fleet *fleet);
void fleet_print_json(const struct fleet *fleet);

#endif
