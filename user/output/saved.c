// SPDX-License-Identifier: GPL-2.0
/* Writes a result as JSON, and reads such a saved run back. */
#include <string.h>

#include "output/saved.h"
#include "util/terminal.h"

json_t *backends_to_json(unsigned int backends)
{
	json_t *array = json_array();

	for (enum backend backend = 0; backend < BACKEND_COUNT; backend++)
		if (backends & BIT(backend))
			json_array_append_new(array, json_string(backend_name(backend)));
	return array;
}

static unsigned int backends_of(const json_t *document)
{
	unsigned int backends = 0;
	const json_t *name;
	size_t i;

	json_array_foreach(json_object_get(document, "read_through"), i, name)
		for (enum backend backend = 0; backend < BACKEND_COUNT; backend++)
			if (same_name(json_string_value(name), backend_name(backend)))
				backends |= BIT(backend);
	return backends;
}

static json_t *matmul_to_json(const GArray *rows)
{
	json_t *array = json_array();

	for (guint i = 0; i < rows->len; i++) {
		const struct matmul_row *row = &g_array_index(rows, struct matmul_row, i);

		json_array_append_new(array,
				      json_pack("{ss ss ss sI sI sI so}", "metric", row->metric,
						"read_through", backend_name(row->backend),
						"workload", row->workload, "expected",
						(json_int_t)row->expected, "high",
						(json_int_t)row->high, "low", (json_int_t)row->low,
						"average", json_count(row->average)));
	}
	return array;
}

static json_t *mended_to_json(const struct summary *summary)
{
	json_t *verdicts = json_object();

	for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
		json_object_set_new(verdicts, verdict_name(verdict),
				    json_integer(summary->verdicts[verdict]));
	return json_pack("{si so}", "status", summary->status, "verdicts", verdicts);
}

static json_t *summary_to_json(const struct result *result)
{
	json_t *summary = json_pack("{si}", "status", result->summary.status);

	if (!result->matrices)
		return summary;
	json_set_text(summary, "counters",
		      verdict_name(result->counters ? result->counters->verdict :
						      VERDICT_NOT_MEASURED));
	json_object_set_new(summary, "tools", tools_to_json(result->tools, true));
	json_object_set_new(summary, "judged_in_full", json_texts(result->judged_in_full));
	return summary;
}

static json_t *result_to_json(const struct result *result)
{
	json_t *document = json_document(), *findings = json_array();
	const struct finding *finding;
	const struct matrix *matrix;

	if (result->host)
		json_object_set(document, "host", result->host);
	json_set_text(document, "source", result->source);
	json_object_set_new(document, "read_through", backends_to_json(result->backends));
	json_object_set_new(document, "summary", summary_to_json(result));
	if (result->matrices)
		json_object_set_new(document, "recipes", recipes_to_json(result->recipes));
	for_each_item(finding, result->findings)
		json_array_append_new(findings, finding_to_json(finding));
	json_object_set_new(document, "findings", findings);
	json_object_set_new(document, "notes", json_texts(result->notes));
	json_object_set_new(document, "remarks", json_texts(result->file_notes));
	if (result->skipped->len)
		json_object_set_new(document, "skipped", json_texts(result->skipped));
	if (result->not_covered) {
		json_object_set_new(document, "not_covered", json_texts(result->not_covered));
		json_object_set_new(document, "not_checked", json_cpus(&result->not_checked));
	}
	if (result->has_mended)
		json_object_set_new(document, "mended", mended_to_json(&result->mended));
	if (result->readings) {
		json_object_set(document, "readings", result->readings);
		json_object_set_new(document, "seconds",
				    json_pack("{sf sf}", "tool", result->tool_seconds, "own",
					      result->own_seconds));
	}
	if (result->fields)
		json_object_set(document, "fields", result->fields);
	if (result->matmul)
		json_object_set_new(document, "matmul", matmul_to_json(result->matmul));
	if (result->matrices) {
		json_t *list = json_array();

		for_each_item(matrix, result->matrices)
			json_array_append_new(list, matrix_to_json(matrix));
		json_object_set_new(document, "matrix", list);
	}
	return document;
}

void result_print_json(const struct result *result)
{
	g_autoptr(json_t) document = result_to_json(result);
	const char *line;

	for_each_item(line, result->file_notes)
		say("%s", line);
	for_each_item(line, result->written)
		say("%s", line);
	json_print(document);
}

bool saved_parse(struct saved *saved, const char *text, size_t length, struct origin origin,
		 GError **error)
{
	const size_t mark = mark_length(text, length);
	const json_t *findings, *finding, *schema;
	json_error_t stop;
	size_t i;

	*saved = (struct saved){ json_loadb(text + mark, length - mark, 0, &stop),
				 .findings = findings_new() };
	if (!saved->document)
		return fail(error, "%s:%u: bad JSON: %s", origin.path,
			    origin.line + MAX(stop.line, 1) - 1, stop.text);
	schema = json_object_get(saved->document, "schema");
	findings = json_object_get(saved->document, "findings");
	saved->backends = backends_of(saved->document);
	saved->source = json_get_text(saved->document, "source");
	if (json_integer_value(schema) > SCHEMA_VERSION)
		return fail(
			error,
			"%s:%u: a later fpmsr saved this run, in schema %lld; this one reads up to %d",
			origin.path, origin.line, json_integer_value(schema), SCHEMA_VERSION);
	if (json_integer_value(schema) < 1 || !json_is_array(findings) || !saved->source)
		return fail(error, "%s:%u: not a saved run: it lacks schema, source or findings",
			    origin.path, origin.line);
	json_array_foreach(findings, i, finding)
		if (!finding_from_json(finding, saved->findings))
			return fail(error, "%s:%u: finding %zu is damaged", origin.path,
				    origin.line, i + 1);
	return true;
}

bool saved_load(struct saved *saved, const char *path, GError **error)
{
	g_autoptr(GString) text = file_read(path, MAX_RUN_BYTES, error);

	*saved = (struct saved){};
	return text && saved_parse(saved, text->str, text->len, (struct origin){ path, 1 }, error);
}

static const struct pmu *find_pmu(struct saved *saved, const char *name)
{
	const struct pmu *known = pmu_by_name(name), *pmu;
	const struct pmu unknown = pmu_unknown(name, VENDOR_OTHER);

	if (known)
		return known;
	for_each_item(pmu, saved->unknown_pmus)
		if (same_name(pmu->name, name))
			return pmu;
	g_ptr_array_add(saved->unknown_pmus, g_memdup2(&unknown, sizeof(unknown)));
	return saved->unknown_pmus->pdata[saved->unknown_pmus->len - 1];
}

static bool read_matrix(struct saved *saved, const json_t *object)
{
	const char *pmu = json_get_text(object, "pmu");
	struct matrix *matrix;

	if (!pmu || saved->matrices->len == MAX_SAVED_MATRICES)
		return false;
	matrix = matrix_new(find_pmu(saved, pmu));
	g_ptr_array_add(saved->matrices, matrix);
	matrix->kernel =
		g_intern_string(json_get_text(json_object_get(saved->document, "host"), "kernel"));
	matrix->under_hypervisor = json_get_text(json_object_get(saved->document, "host"),
						 "hypervisor") &&
				   !same_name(saved->source, "emulated");
	return matrix_from_json(object, matrix);
}

bool saved_read_matrix(struct saved *saved, const char *path, GError **error)
{
	const json_t *list = json_object_get(saved->document, "matrix"), *object;
	size_t i;

	saved->matrices = matrices_new();
	saved->unknown_pmus = g_ptr_array_new_with_free_func(g_free);
	if (!json_array_size(list))
		return fail(error,
			    "%s:1: this run holds no matrix; save one with fpmsr-check --json",
			    path);
	json_array_foreach(list, i, object)
		if (!read_matrix(saved, object))
			return fail(
				error,
				"%s:1: matrix %zu is damaged, or exceeds the limit of %d matrices or %d events",
				path, i + 1, MAX_SAVED_MATRICES, MAX_SAVED_EVENTS);
	return true;
}

void saved_clear(struct saved *saved)
{
	g_clear_pointer(&saved->findings, g_ptr_array_unref);
	g_clear_pointer(&saved->matrices, g_ptr_array_unref);
	g_clear_pointer(&saved->unknown_pmus, g_ptr_array_unref);
	g_clear_pointer(&saved->document, json_decref);
}
