// SPDX-License-Identifier: GPL-2.0
#include "matmul/print.h"
#include "model/result.h"

json_t *finding_to_json(const struct finding *finding)
{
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
	json_set_text(object, "cause", finding->cause);
	json_set_text(object, "fix", finding->fix);
	if (finding->odd_cpu)
		json_object_set_new(object, "odd_cpu", json_true());
	if (finding->in_baseline)
		json_object_set_new(object, "in_baseline", json_true());
	return object;
}

static json_t *columns_to_json(const struct reading *reading, const GArray *columns)
{
	json_t *object = json_object();

	for (guint i = 0; i < columns->len; i++) {
		const struct column *column = &g_array_index(columns, struct column, i);
		g_autofree char *name = NULL;
		json_t *cells = json_array();
		struct event event;

		for_each_workload(w)
			if (reading->rows.has[w])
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

static json_t *reading_to_json(const struct reading *reading)
{
	json_t *names = json_array();
	json_t *object = json_pack("{so so so}", "pmu", json_text(reading->pmu->name), "cpus",
				   json_cpus(&reading->cpus), "workloads", names);

	for_each_workload(w)
		if (reading->rows.has[w])
			json_array_append_new(names, json_string(workloads[w].name));
	for (enum path path = PATH_MSR; path <= PATH_PERF; path++)
		if (reading_paths(reading) & BIT(path))
			json_object_set_new(object, path_name(path),
					    columns_to_json(reading, reading->columns[path]));
	json_set_text(object, "obstacle", reading->obstacle);
	return object;
}

json_t *paths_to_json(unsigned int paths)
{
	json_t *array = json_array();

	for (enum path path = 0; path < PATH_COUNT; path++)
		if (paths & BIT(path))
			json_array_append_new(array, json_string(path_name(path)));
	return array;
}

json_t *run_to_json(const struct run *run)
{
	json_t *document = json_document(), *findings = json_array();
	const struct finding *finding;
	const struct reading *reading;

	if (run->host)
		json_object_set(document, "host", run->host);
	json_set_text(document, "source", run->source);
	json_object_set_new(document, "read_through", paths_to_json(run->paths));
	for_each_item(finding, run->findings)
		json_array_append_new(findings, finding_to_json(finding));
	json_object_set_new(document, "findings", findings);
	json_object_set_new(document, "notes", json_texts(run->notes));
	json_object_set_new(document, "remarks", json_texts(run->remarks));
	if (run->not_covered) {
		json_object_set_new(document, "not_covered", json_texts(run->not_covered));
		json_object_set_new(document, "not_checked", json_cpus(&run->not_checked));
	}
	if (run->matmul)
		json_object_set_new(document, "matmul", matmul_to_json(run->matmul));
	if (run->groups) {
		json_t *matrices = json_array();

		for_each_item(reading, run->groups)
			json_array_append_new(matrices, reading_to_json(reading));
		json_object_set_new(document, "matrix", matrices);
	}
	return document;
}
