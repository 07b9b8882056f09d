// SPDX-License-Identifier: GPL-2.0
/* Takes in saved runs, and stores what many hosts have in common only once. */
#include <string.h>

#include "fleet/fleet.h"
#include "util/terminal.h"

/* Most hosts' runs differ only in "host", so the rest is cached, up to this size. */
#define MAX_BODY_BYTES (64 * MIB)

const char *const trait_names[TRAIT_COUNT] = { "kernel", "microcode", "libpfm4", "papi",
					       "model",	 "cpu",	      "module",	 "hypervisor" };

static void shared_finding_free(void *data)
{
	struct shared_finding *shared = data;

	finding_free(shared->finding);
	g_ptr_array_unref(shared->hosts);
	g_free(shared);
}

static void outcome_free(void *data)
{
	struct outcome *outcome = data;

	for (size_t i = 0; i < TRAIT_COUNT; i++)
		g_clear_pointer(&outcome->values[i], g_ptr_array_unref);
	g_ptr_array_unref(outcome->findings);
	g_ptr_array_unref(outcome->hosts);
	g_free(outcome);
}

void fleet_init(struct fleet *fleet)
{
	*fleet = (struct fleet){
		.runs = g_ptr_array_new_with_free_func(g_free),
		.damaged = g_ptr_array_new_with_free_func(g_free),
		.hosts = g_ptr_array_new(),
		.outcomes = g_ptr_array_new(),
		.findings = g_ptr_array_new(),
		.known_findings = g_hash_table_new_full(finding_hash, finding_equal, NULL,
							shared_finding_free),
		.known_outcomes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
							outcome_free),
		.known_bodies = g_hash_table_new_full(g_bytes_hash, g_bytes_equal,
						      (GDestroyNotify)g_bytes_unref, NULL),
		.strings = g_string_chunk_new(BUFSIZ),
	};
}

void fleet_clear(struct fleet *fleet)
{
	g_ptr_array_unref(fleet->runs);
	g_ptr_array_unref(fleet->damaged);
	g_ptr_array_unref(fleet->hosts);
	g_ptr_array_unref(fleet->outcomes);
	g_ptr_array_unref(fleet->findings);
	g_hash_table_unref(fleet->known_findings);
	g_hash_table_unref(fleet->known_outcomes);
	g_hash_table_unref(fleet->known_bodies);
	g_string_chunk_free(fleet->strings);
}

static const char *keep(struct fleet *fleet, const char *text)
{
	return text ? g_string_chunk_insert_const(fleet->strings, text) : NULL;
}

/* Takes @finding. */
static struct shared_finding *share_finding(struct fleet *fleet, struct finding *finding)
{
	struct shared_finding *shared = g_hash_table_lookup(fleet->known_findings, finding);

	if (shared) {
		finding_free(finding);
		return shared;
	}
	shared = g_new(struct shared_finding, 1);
	*shared = (struct shared_finding){ finding, g_hash_table_size(fleet->known_findings),
					   .hosts = g_ptr_array_new() };
	g_hash_table_insert(fleet->known_findings, finding, shared);
	return shared;
}

static struct outcome *share_outcome(struct fleet *fleet, struct saved *saved)
{
	struct outcome *outcome = g_new(struct outcome, 1), *known;
	GString *key = g_string_new(saved->source);
	struct finding *finding;

	*outcome = (struct outcome){ g_ptr_array_new(), keep(fleet, saved->source), saved->backends,
				     .hosts = g_ptr_array_new() };
	g_string_append_printf(key, " %u", outcome->backends);
	g_ptr_array_set_free_func(saved->findings, NULL);
	for_each_item(finding, saved->findings) {
		struct shared_finding *shared = share_finding(fleet, finding);
		const enum verdict verdict = shared->finding->verdict;

		g_ptr_array_add(outcome->findings, shared);
		g_string_append_printf(key, " %u", shared->number);
		outcome->faults += !verdict_passes(verdict) && verdict != VERDICT_UNAVAILABLE;
	}
	known = g_hash_table_lookup(fleet->known_outcomes, key->str);
	if (known) {
		outcome_free(outcome);
		g_string_free(key, true);
		return known;
	}
	g_hash_table_insert(fleet->known_outcomes, g_string_free(key, false), outcome);
	return outcome;
}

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

static bool take_damage(const GError *error, void *data)
{
	struct fleet *fleet = data;

	refuse(error->message);
	g_ptr_array_add(fleet->damaged, g_strdup(error->message));
	if (fleet->damaged->len == MAX_DAMAGED)
		say("stopping at the limit of %d damaged runs", MAX_DAMAGED);
	return fleet->damaged->len < MAX_DAMAGED;
}

static bool add_run(struct fleet *fleet, const json_t *host, struct outcome *outcome,
		    struct origin origin, GError **error)
{
	const char *name = json_get_text(host, "name");
	struct host_run *run;

	if (!name || !*name)
		return fail(error,
			    "%s:%u: this run names no host; report merges the runs of live checks",
			    origin.path, origin.line);
	if (fleet->runs->len == MAX_RUNS)
		return fail(error, "%s:%u: this run exceeds the limit of %d", origin.path,
			    origin.line, MAX_RUNS);
	run = g_new0(struct host_run, 1);
	run->name = keep(fleet, name);
	run->time = json_integer_value(json_object_get(host, "time"));
	run->outcome = outcome;
	for (size_t i = 0; i < TRAIT_COUNT; i++)
		run->traits[i] = keep(fleet, json_get_text(host, trait_names[i]) ?: "none");
	g_ptr_array_add(fleet->runs, run);
	return true;
}

static bool take_run(const char *text, size_t length, struct origin origin, void *data)
{
	struct fleet *fleet = data;
	g_autoptr(GBytes) body = NULL;
	g_autoptr(json_t) host = cut_host(text, length, &body);
	struct outcome *outcome = body ? g_hash_table_lookup(fleet->known_bodies, body) : NULL;
	g_autoptr(GError) error = NULL;
	struct saved saved = { 0 };

	if (outcome) {
		add_run(fleet, host, outcome, origin, &error);
	} else if (saved_parse(&saved, text, length, origin, &error)) {
		const json_t *own = json_object_get(saved.document, "host");

		outcome = share_outcome(fleet, &saved);
		add_run(fleet, own, outcome, origin, &error);
		if (body && json_equal(own, host) && fleet->body_bytes + length <= MAX_BODY_BYTES) {
			fleet->body_bytes += length;
			g_hash_table_insert(fleet->known_bodies, g_steal_pointer(&body), outcome);
		}
	}
	saved_clear(&saved);
	return !error || (take_damage(error, fleet) && fleet->runs->len < MAX_RUNS);
}

struct stream_sink fleet_sink(struct fleet *fleet)
{
	return (struct stream_sink){ take_run, take_damage, fleet };
}
