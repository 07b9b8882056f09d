/* SPDX-License-Identifier: GPL-2.0 */
/* The saved runs of many hosts, merged. */
#ifndef FPMSR_FLEET_FLEET_H
#define FPMSR_FLEET_FLEET_H

#include "fleet/stream.h"
#include "sources/source.h"

#define MAX_RUNS 200000
#define MAX_DAMAGED 20000

/* One finding, kept once however many hosts have it. */
struct shared_finding {
	struct finding *finding;
	guint number;
	const struct outcome *last_outcome; /* whose hosts were added last */
	GPtrArray *hosts; /* their names; filled by fleet_settle() */
};

/* What may set hosts apart. */
#define TRAIT_COUNT 8
#define TRAIT_LIBPFM4 2
#define TRAIT_PAPI 3
#define TRAIT_CPU 5
#define UNKNOWN_TRAIT "none"
extern const char *const trait_names[TRAIT_COUNT];

#define NOT_INSTALLED VERDICT_COUNT

/* What a finding is about: a tool, by the number of its source, or one of these. */
enum {
	TOPIC_COUNTERS = SOURCE_COUNT,
	TOPIC_OTHER, /* such as a formula */
	TOPIC_COUNT,
};

/* The answers to the three questions, and how they were got. */
struct answers {
	const char *source;
	unsigned int backends;
	enum verdict counters;
	enum verdict tools[SOURCE_COUNT]; /* of their FLOP counts, or NOT_INSTALLED */
	unsigned int in_full; /* a bit for each topic of which nothing was left out */
	const char *recipe; /* for a DP count, or NULL */
};

/* All that one run says, or several of one host together. Equal ones are kept once. */
struct outcome {
	GPtrArray *findings; /* each is that of a shared finding */
	struct answers answers;
	struct cpuset cpus; /* those with a finding */
	struct cpuset measured; /* those with one that rests on counts */
	struct cpuset not_checked;
	GPtrArray *hosts; /* after fleet_settle(): those that have it */
	struct host_group *group; /* and the group that they are in */
};

struct host_run {
	const char *name;
	int64_t time;
	const char *traits[TRAIT_COUNT]; /* equal texts are one string */
	struct outcome *outcome;
	struct outcome *combined; /* in a host's last run: with what is left of its earlier ones */
	const struct host_run *earlier; /* the same host's run before this one on these CPUs */
};

/* Hosts of one type whose findings say the same, whatever their numbers of CPUs. */
struct host_group {
	GPtrArray *outcomes;
	GPtrArray *hosts;
	GHashTable *claims; /* what its findings say; only a usual group has this */
	unsigned int faults;
	bool has_odd_cpu;
	GPtrArray *values[TRAIT_COUNT]; /* among its hosts; NULL until asked for */
};

struct cpu_type {
	char *title;
	GPtrArray *groups; /* the odd first, the usual last */
};

struct change {
	const char *host;
	char *what, *before, *after;
};

struct fleet {
	GPtrArray *runs;
	GPtrArray *damaged; /* messages */
	unsigned int fail_on;
	bool verbose;

	/* These are filled by fleet_settle(). */
	GPtrArray *hosts; /* each host's last run, by name */
	GPtrArray *types;
	GPtrArray *shared; /* the shared findings that hosts have, those of odd hosts first */
	GPtrArray *findings; /* the finding of each */
	enum status status;

	GHashTable *known_findings, *known_outcomes;
	GStringChunk *strings;
};

static inline struct host_group *usual_group(const struct cpu_type *type)
{
	return type->groups->pdata[type->groups->len - 1];
}

static inline const struct outcome *group_outcome(const struct host_group *group)
{
	return group->outcomes->pdata[0];
}

void fleet_init(struct fleet *fleet);
void fleet_clear(struct fleet *fleet);
const char *fleet_keep(struct fleet *fleet, const char *text);
/* Takes the items of @findings. */
struct outcome *fleet_share(struct fleet *fleet, GPtrArray *findings, const struct answers *answers,
			    const struct cpuset *not_checked);

/* intake.c: parses runs on all CPUs, and adds them in their order. */
struct intake;
struct intake *intake_new(struct fleet *fleet);
struct stream_sink intake_sink(struct intake *intake);
/* Waits for the last run, and frees @intake. */
void intake_finish(struct intake *intake);

/* answers.c */
void answers_read(struct fleet *fleet, const struct saved *saved, struct answers *answers);
/* Makes @answers no better than @finding allows, which is from a run that gave @own. */
void answers_carry(struct answers *answers, const struct answers *own,
		   const struct finding *finding);
void answers_forget_tools(struct answers *answers);
unsigned int finding_topic(const struct finding *finding);

/* combine.c: sorts the runs, and fills in the fleet's hosts. */
void fleet_combine(struct fleet *fleet);

/* order.c: after the last run. */
void fleet_settle(struct fleet *fleet, unsigned int fail_on);
void cpu_type_free(void *data);
/* The findings of @group's first host that @usual's hosts lack. The caller frees the array. */
GPtrArray *group_own_findings(const struct host_group *group, const struct host_group *usual);
/* The names of @hosts. The caller frees the array. */
GPtrArray *host_names(const GPtrArray *hosts);

/* compare.c: objects with trait, odd and usual, for what only @odd's hosts have. */
json_t *fleet_differences(struct host_group *odd, struct host_group *usual);
/* What changed on CPUs that were checked more than once, host by host. The caller frees the array. */
GPtrArray *fleet_changes(const struct fleet *fleet);
/* The CPUs that no run of a host checked, or NULL if there are none. The caller frees it. */
char *host_not_checked(const void *last_run, const void *data);

/* text.c */
void fleet_print_text(const struct fleet *fleet);

/* print.c */
void fleet_print_github(const struct fleet *fleet);
void fleet_print_json(const struct fleet *fleet);
void fleet_print_prometheus(const struct fleet *fleet);

#endif
