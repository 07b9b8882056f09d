// SPDX-License-Identifier: GPL-2.0
#include "matmul/print.h"
#include "model/result.h"

json_t *finding_to_json(const struct finding *finding)
{
	g_autofree char *cause = finding_cause(finding);
	json_t *object = json_object();

	json_set_text(object, "metric", finding->metric);
	json_set_text(object, "pmu", finding->pmu);
	if (finding->cpus)
		json_object_set_new(object, "cpus", json_cpus(finding->cpus));
	json_set_text(object, "verdict", verdict_name(finding->verdict));
	json_set_text(object, "layer", layer_name(finding->layer));
	json_set_text(object, "file", finding->file);
	if (finding->line)
		json_object_set_new(object, "line", json_integer(finding->line));
	if (finding->witness) {
		json_set_text(object, "witness", finding->witness);
		json_object_set_new(object, "expected", json_count(finding->expected));
		json_object_set_new(object, "observed", json_count(finding->observed));
	}
	json_set_text(object, "cause", cause);
	json_set_text(object, "fix", finding->fix);
	if (finding->odd_cpu)
		json_object_set_new(object, "odd_cpu", json_true());
	if (finding->in_baseline)
		json_object_set_new(object, "in_baseline", json_true());
	return object;
}

static json_t *columns_to_json(const struct matrix *matrix, const GArray *columns)
{
	json_t *object = json_object();

	for (guint i = 0; i < columns->len; i++) {
		const struct column *column = &g_array_index(columns, struct column, i);
		g_autofree char *name = NULL;
		json_t *cells = json_array();
		struct event event;

		for_each_workload(w)
			if (matrix->rows.has[w])
				json_array_append_new(cells, column->cells[w] == CELL_MISSING ?
								     json_null() :
								     json_count(cell_real(
									     column->cells[w])));
		event_from_config(&event, column->id);
		name = event_format(event);
		json_object_set_new(object, name, cells);
	}
	return object;
}

static json_t *matrix_to_json(const struct matrix *matrix)
{
	g_autofree char *obstacle = obstacle_format(&matrix->obstacle);
	json_t *names = json_array();
	json_t *object = json_pack("{so so so}", "pmu", json_text(matrix->pmu->name), "cpus",
				   json_cpus(&matrix->cpus), "workloads", names);

	for_each_workload(w)
		if (matrix->rows.has[w])
			json_array_append_new(names, json_string(workloads[w].name));
	for (enum backend backend = BACKEND_MSR; backend <= BACKEND_PERF; backend++)
		if (matrix_backends(matrix) & BIT(backend))
			json_object_set_new(object, backend_name(backend),
					    columns_to_json(matrix, matrix->columns[backend]));
	json_set_text(object, "obstacle", obstacle);
	return object;
}

json_t *backends_to_json(unsigned int backends)
{
	json_t *array = json_array();

	for (enum backend backend = 0; backend < BACKEND_COUNT; backend++)
		if (backends & BIT(backend))
			json_array_append_new(array, json_string(backend_name(backend)));
	return array;
}

json_t *result_to_json(const struct result *result)
{
	json_t *document = json_document(), *findings = json_array();
	const struct finding *finding;
	const struct matrix *matrix;

	if (result->host)
		json_object_set(document, "host", result->host);
	json_set_text(document, "source", result->source);
	json_object_set_new(document, "read_through", backends_to_json(result->backends));
	for_each_item(finding, result->findings)
		json_array_append_new(findings, finding_to_json(finding));
	json_object_set_new(document, "findings", findings);
	json_object_set_new(document, "notes", json_texts(result->notes));
	json_object_set_new(document, "remarks", json_texts(result->remarks));
	if (result->not_covered) {
		json_object_set_new(document, "not_covered", json_texts(result->not_covered));
		json_object_set_new(document, "not_checked", json_cpus(&result->not_checked));
	}
	if (result->matmul)
		json_object_set_new(document, "matmul", matmul_to_json(result->matmul));
	if (result->groups) {
		json_t *list = json_array();

		for_each_item(matrix, result->groups)
			json_array_append_new(list, matrix_to_json(matrix));
		json_object_set_new(document, "matrix", list);
	}
	return document;
}
