// SPDX-License-Identifier: GPL-2.0
/* Runs the steps of the pipeline in order. */
#include "check/steps.h"
#include "machine/measure.h"
#include "matmul/matmul.h"

void check_init(struct check *check, const struct request *request, struct result *result)
{
	struct scope *scope = request->machine ? &request->machine->scope : &check->request.scope;

	*check = (struct check){
		.request = *request,
		.environment = { request->machine, request->papi_library, scope, result },
		.read_paths = g_ptr_array_new_with_free_func(g_free),
		.mappings = g_ptr_array_new_with_free_func((GDestroyNotify)mapping_free),
		.skipped = g_ptr_array_new_with_free_func((GDestroyNotify)mapping_free),
		.inputs = g_ptr_array_new_with_free_func((GDestroyNotify)input_free),
		.raw_counts = g_ptr_array_new_with_free_func((GDestroyNotify)metric_free),
		.first_asked = G_MAXUINT,
		.trial_findings = findings_new(),
		.errors = g_ptr_array_new_with_free_func(g_free),
		.known_errors = g_hash_table_new(g_str_hash, g_str_equal),
		.result = result,
	};
	scope->other_cpus_too = request->for_writing;
}

void check_clear(struct check *check)
{
	sources_cancel(&check->environment);
	g_ptr_array_unref(check->raw_counts);
	g_ptr_array_unref(check->inputs);
	g_ptr_array_unref(check->read_paths);
	g_ptr_array_unref(check->mappings);
	g_ptr_array_unref(check->skipped);
	g_ptr_array_unref(check->trial_findings);
	g_hash_table_unref(check->known_errors);
	g_ptr_array_unref(check->errors);
}

bool check_fail(struct check *check, GError **error)
{
	/* One bad file may be the reason that several others cannot be read. */
	if (!g_hash_table_contains(check->known_errors, (*error)->message)) {
		char *message = g_strdup((*error)->message);

		g_ptr_array_add(check->errors, message);
		g_hash_table_add(check->known_errors, message);
	}
	g_clear_error(error);
	check->result->summary.status = STATUS_BAD_INPUT;
	return false;
}

/* Files that may use each other's definitions have the same key. */
static char *batch_key(const struct mapping *mapping)
{
	g_autofree char *folder = mapping_folder(mapping);

	if (!mapping->format->folder_shares_names)
		return g_strdup_printf("%p", mapping);
	if (mapping->format->one_core_type)
		*strrchr(folder, '/') = 0;
	return g_strdup_printf("%s/%p/%s", mapping->format->tool,
			       mapping->format->one_core_type ? mapping_folder_pmu(mapping) : NULL,
			       folder);
}

/* Of the mappings from @first on. Adds to @batches: arrays of the inputs that share their names. */
static void interpret(struct check *check, guint first, GPtrArray *batches)
{
	g_autoptr(GHashTable) peers = multimap_new(g_str_hash, g_str_equal);
	g_autoptr(GHashTable) inputs = g_hash_table_new(g_str_hash, g_str_equal);
	g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
	const char *key;

	for (guint i = first; i < check->mappings->len; i++) {
		g_ptr_array_add(keys, batch_key(check->mappings->pdata[i]));
		multimap_add(peers, keys->pdata[i - first], check->mappings->pdata[i]);
	}
	for_each_item(key, keys) {
		struct mapping *mapping = check->mappings->pdata[first + key_at];
		GError *error = NULL;
		struct input *input = input_new(mapping, check->environment.scope,
						g_hash_table_lookup(peers, key), &error);
		const bool opens_batch = !g_hash_table_contains(inputs, key);

		if (!input) {
			check_fail(check, &error);
			continue;
		}
		g_ptr_array_add(check->inputs, input);
		if (mapping->also_read)
			g_ptr_array_add(check->read_paths, g_strdup(mapping->also_read));
		multimap_add(inputs, key, input);
		if (opens_batch)
			g_ptr_array_add(batches, g_hash_table_lookup(inputs, key));
	}
}

static struct summary summarise(const struct check *check, const GPtrArray *findings)
{
	if (check->request.baseline)
		baseline_mark(check->request.baseline, findings);
	return findings_summarise(findings, check->request.fail_on, check->request.machine);
}

/* No fix to a file mends a raw event, so what is wrong with those from @first_raw on remains. */
static struct summary summarise_mended(const struct check *check, guint first_raw)
{
	g_autoptr(GPtrArray) findings = g_ptr_array_new();
	const struct subject *subject;
	const struct input *input;
	struct finding *finding;

	for_each_item(input, check->inputs) {
		const struct input *written = input->mended_text && check_writes(check, input) ?
						      input->mended :
						      input;

		for (guint i = 0; written && i < written->subjects->len; i++) {
			subject = written->subjects->pdata[i];
			if (subject->selected && (written == input || subject->twin->selected))
				g_ptr_array_extend(findings, subject->findings, NULL, NULL);
		}
	}
	for_each_item(finding, check->result->findings)
		if (finding_at >= first_raw && finding->verdict != VERDICT_OK)
			g_ptr_array_add(findings, finding);
	return summarise(check, findings);
}

/* Returns false if there was nothing to count, or a backend failed. */
static bool count_products(const struct check *check)
{
	const struct request *request = &check->request;
	g_autoptr(GPtrArray) metrics = g_ptr_array_new();
	const struct subject *subject;

	for_each_subject(subject, check->inputs)
		if (subject->selected)
			g_ptr_array_add(metrics, (void *)subject->metric);
	return matmul_count(request->machine, metrics, request->matmul_order, check->result);
}

/* The counters are read while the tools that were asked work out their answers. */
static bool measure(struct check *check, GPtrArray *batches, GArray *requests)
{
	recipes_request(check, requests);
	if (!live_measure(check, requests))
		return false;
	if (!sources_pending(&check->environment))
		return true;
	check->first_asked = check->inputs->len;
	for (guint known = check->mappings->len; check_load_answer(check);
	     known = check->mappings->len)
		interpret(check, known, batches);
	return check_select(check) && live_measure(check, requests);
}

static void conclude_live(struct check *check)
{
	struct result *result = check->result;
	bool complete;

	/* Only now, since the files that --fix writes do not have these faults. */
	check_judge_as_saved(check);
	recipes_find(check);
	complete = tools_conclude(check);
	result->summary = summarise(check, result->findings);
	complete &= !check->request.matmul_order || count_products(check);
	if (!complete)
		result->summary.status = result->summary.status ?: STATUS_NOT_MEASURED;
}

static void conclude_audit(const struct check *check)
{
	if (check->request.baseline)
		regressions_find(check);
	check->result->summary = summarise(check, check->result->findings);
}

bool check_run(struct check *check)
{
	g_autoptr(GPtrArray)
		batches = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
	struct machine *machine = check->request.machine;
	g_autoptr(GArray) requests = requests_new();
	struct result *result = check->result;
	const GPtrArray *batch;
	guint first_raw;

	if (!check_load(check))
		return false;
	result->fail_on = check->request.fail_on;
	result->has_baseline = check->request.baseline;
	result->named = check_names_metrics(check);
	result->overview = machine && check->installed && !result->named;
	interpret(check, 0, batches);
	if ((check->errors->len && !check->inputs->len) || !check_select(check) ||
	    (machine && !measure(check, batches, requests)))
		return false;
	check_judge(check, check->inputs, machine ? machine->matrices : NULL, result->findings);
	first_raw = result->findings->len;
	if (machine) {
		live_describe(check);
		tools_add_missing(check);
		raw_events_judge(check, requests);
	}
	for_each_item(batch, batches)
		mend_batch(check, batch);
	if (check->request.for_writing)
		result->mended = summarise_mended(check, first_raw);
	if (machine)
		conclude_live(check);
	else
		conclude_audit(check);
	if (check->errors->len) {
		result->summary.status = STATUS_BAD_INPUT;
		result->mended.status = STATUS_BAD_INPUT;
	}
	return true;
}
