// SPDX-License-Identifier: GPL-2.0
/* Takes in saved runs. Each distinct one is parsed once, by a pool of threads. */
#include <string.h>

#include "fleet/arena.h"
#include "fleet/fleet.h"
#include "util/terminal.h"

/* Most hosts' runs differ only in "host", so the rest is cached, up to this size. */
#define MAX_BODY_BYTES (16 * MIB)
#define MAX_WAITING_BYTES (1 * MIB)
#define MAX_THREADS 8

struct job {
	GBytes *text; /* NULL if the outcome was known */
	size_t length;
	char *path;
	unsigned int line;
	json_t *host;
	GBytes *body; /* the text without the host, or NULL */
	struct outcome *outcome;

	struct saved saved;
	GError *error;
	bool done;
};

struct intake {
	struct fleet *fleet;
	GThreadPool *pool;
	GQueue jobs; /* in the order of the input */
	size_t waiting_bytes;
	GMutex lock; /* for each job's done */
	GCond progress;
	GHashTable *known_bodies;
	size_t body_bytes;
	bool stopped;
};

/* Parses just the "host" object, and sets @body to the text without it. */
static json_t *cut_host(const char *text, size_t length, GBytes **body)
{
	static const char key[] = "\"host\":";
	const char *start = memmem(text, length, key, strlen(key));
	GByteArray *rest;
	json_error_t stop;
	json_t *host;

	if (!start)
		return NULL;
	start += strlen(key);
	host = json_loadb(start, text + length - start, JSON_DISABLE_EOF_CHECK, &stop);
	if (!host)
		return NULL;
	rest = g_byte_array_sized_new(length);
	g_byte_array_append(rest, (const guint8 *)text, start - text);
	g_byte_array_append(rest, (const guint8 *)start + stop.position,
			    text + length - start - stop.position);
	*body = g_byte_array_free_to_bytes(rest);
	return host;
}

static void parse(void *data, void *context)
{
	static const char *const needed[] = { "host", "source", "summary", "recipes",
					      "not_checked" };
	struct intake *intake = context;
	struct job *job = data;
	json_t *whole;
	bool all_fit;

	arena_begin();
	saved_parse(&job->saved, g_bytes_get_data(job->text, NULL), job->length,
		    (struct origin){ job->path, job->line }, &job->error);
	all_fit = arena_end();

	whole = job->saved.document;
	job->saved.document = json_object();
	for (size_t i = 0; i < ARRAY_SIZE(needed); i++)
		json_object_set_new(job->saved.document, needed[i],
				    json_deep_copy(json_object_get(whole, needed[i])));
	job->saved.source = json_get_text(job->saved.document, "source");
	if (!all_fit)
		json_decref(whole);

	g_mutex_lock(&intake->lock);
	job->done = true;
	g_cond_signal(&intake->progress);
	g_mutex_unlock(&intake->lock);
}

static void add_damage(struct intake *intake, const GError *error)
{
	struct fleet *fleet = intake->fleet;

	refuse(error->message);
	g_ptr_array_add(fleet->damaged, g_strdup(error->message));
	if (fleet->damaged->len == MAX_DAMAGED)
		say("stopping at the limit of %d damaged runs", MAX_DAMAGED);
	intake->stopped = fleet->damaged->len == MAX_DAMAGED || fleet->runs->len == MAX_RUNS;
}

static bool add_run(struct fleet *fleet, struct job *job)
{
	const char *name = json_get_text(job->host, "name");
	struct host_run *run;

	if (!name || !*name)
		return fail(&job->error,
			    "%s:%u: this run names no host; report merges the runs of live checks",
			    job->path, job->line);
	if (fleet->runs->len == MAX_RUNS)
		return fail(&job->error, "%s:%u: this run exceeds the limit of %d", job->path,
			    job->line, MAX_RUNS);
	run = g_new0(struct host_run, 1);
	run->name = fleet_keep(fleet, name);
	run->time = json_integer_value(json_object_get(job->host, "time"));
	run->outcome = job->outcome;
	for (size_t i = 0; i < TRAIT_COUNT; i++)
		run->traits[i] = fleet_keep(fleet, json_get_text(job->host, trait_names[i]) ?:
							   UNKNOWN_TRAIT);
	g_ptr_array_add(fleet->runs, run);
	return true;
}

static bool learn_outcome(struct intake *intake, struct job *job)
{
	const json_t *unchecked = json_object_get(job->saved.document, "not_checked");
	json_t *own = json_object_get(job->saved.document, "host");
	struct cpuset not_checked = {};
	struct answers answers;

	if (unchecked && !json_get_cpus(unchecked, &not_checked))
		return fail(&job->error, "%s:%u: not_checked is damaged", job->path, job->line);
	answers_read(intake->fleet, &job->saved, &answers);
	job->outcome = fleet_share(intake->fleet, job->saved.findings, &answers, &not_checked);
	if (job->body && json_equal(own, job->host) &&
	    intake->body_bytes + job->length <= MAX_BODY_BYTES) {
		intake->body_bytes += job->length;
		g_hash_table_insert(intake->known_bodies, g_steal_pointer(&job->body),
				    job->outcome);
	}
	json_decref(job->host);
	job->host = json_incref(own);
	return true;
}

static void finish_oldest(struct intake *intake)
{
	g_autofree struct job *job = g_queue_pop_head(&intake->jobs);

	g_mutex_lock(&intake->lock);
	while (!job->done)
		g_cond_wait(&intake->progress, &intake->lock);
	g_mutex_unlock(&intake->lock);
	intake->waiting_bytes -= job->length;
	if (!intake->stopped && !job->error && (job->outcome || learn_outcome(intake, job)))
		add_run(intake->fleet, job);
	if (!intake->stopped && job->error)
		add_damage(intake, job->error);
	g_clear_error(&job->error);
	saved_clear(&job->saved);
	json_decref(job->host);
	g_bytes_unref(job->body);
	g_bytes_unref(job->text);
	g_free(job->path);
}

static void finish_all(struct intake *intake)
{
	while (intake->jobs.length)
		finish_oldest(intake);
}

static bool take_run(const char *text, size_t length, struct origin origin, void *data)
{
	struct job *job = g_new(struct job, 1);
	struct intake *intake = data;

	*job = (struct job){ .length = length, .path = g_strdup(origin.path), .line = origin.line };
	job->host = cut_host(text, length, &job->body);
	job->outcome = job->body ? g_hash_table_lookup(intake->known_bodies, job->body) : NULL;
	job->done = job->outcome;
	g_queue_push_tail(&intake->jobs, job);
	intake->waiting_bytes += length;
	if (!job->outcome) {
		job->text = g_bytes_new(text, length);
		g_thread_pool_push(intake->pool, job, NULL);
	}
	/* The first run is waited for, since most that follow will be like it. */
	while (intake->jobs.length &&
	       (intake->waiting_bytes + intake->jobs.length * sizeof(*job) > MAX_WAITING_BYTES ||
		!intake->fleet->runs->len))
		finish_oldest(intake);
	return !intake->stopped;
}

static bool take_damage(const GError *error, void *data)
{
	struct intake *intake = data;

	finish_all(intake);
	if (!intake->stopped)
		add_damage(intake, error);
	return !intake->stopped;
}

/* g_bytes_hash() takes a byte at a time, which is most of the cost of a run that is known. */
static guint hash_by_words(const void *key)
{
	size_t length;
	const char *text = g_bytes_get_data((GBytes *)key, &length);
	uint64_t hash = length, word;

	for (size_t at = 0; at + sizeof(word) <= length; at += sizeof(word)) {
		memcpy(&word, text + at, sizeof(word));
		hash = hash * 31 + word;
	}
	return (guint)(hash % G_MAXINT32);
}

struct intake *intake_new(struct fleet *fleet)
{
	struct intake *intake = g_new0(struct intake, 1);

	arena_install();
	intake->fleet = fleet;
	intake->pool = g_thread_pool_new(parse, intake,
					 (int)MIN(g_get_num_processors(), MAX_THREADS), false,
					 NULL);
	intake->known_bodies = g_hash_table_new_full(hash_by_words, g_bytes_equal,
						     (GDestroyNotify)g_bytes_unref, NULL);
	g_mutex_init(&intake->lock);
	g_cond_init(&intake->progress);
	return intake;
}

struct stream_sink intake_sink(struct intake *intake)
{
	return (struct stream_sink){ take_run, take_damage, intake };
}

void intake_finish(struct intake *intake)
{
	finish_all(intake);
	g_thread_pool_free(intake->pool, false, true);
	g_hash_table_unref(intake->known_bodies);
	g_mutex_clear(&intake->lock);
	g_cond_clear(&intake->progress);
	g_free(intake);
}
