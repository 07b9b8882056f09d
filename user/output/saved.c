// SPDX-License-Identifier: GPL-2.0
#include <math.h>
#include <string.h>

#include "model/metric.h"
#include "output/saved.h"

static bool read_cpus(const json_t *array, struct cpuset *cpus)
{
	const json_t *cpu;
	size_t i;

	json_array_foreach(array, i, cpu) {
		if (!json_is_integer(cpu) || (uint64_t)json_integer_value(cpu) >= MAX_CPUS)
			return false;
		cpuset_add(cpus, (int)json_integer_value(cpu));
	}
	return json_is_array(array);
}

static bool read_finding(const json_t *object, GPtrArray *findings)
{
	struct finding *finding = finding_new(json_get_text(object, "metric"),
					      json_get_text(object, "pmu"));
	const json_t *cpus = json_object_get(object, "cpus");
	const char *cause = json_get_text(object, "cause");

	g_ptr_array_add(findings, finding);
	finding->cpus = cpus ? g_new0(struct cpuset, 1) : NULL;
	finding->file = g_strdup(json_get_text(object, "file"));
	finding->line = json_integer_value(json_object_get(object, "line"));
	finding->witness = g_strdup(json_get_text(object, "witness"));
	finding->expected = json_number_value(json_object_get(object, "expected"));
	finding->observed = json_number_value(json_object_get(object, "observed"));
	if (cause)
		finding_add_reason(finding, "%s", cause);
	finding->fix = g_strdup(json_get_text(object, "fix"));
	finding->odd_cpu = json_is_true(json_object_get(object, "odd_cpu"));
	return finding->metric && finding->pmu && (!cpus || read_cpus(cpus, finding->cpus)) &&
	       verdict_parse(json_get_text(object, "verdict"), &finding->verdict) &&
	       layer_parse(json_get_text(object, "layer"), &finding->layer);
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
		if (!read_finding(finding, saved->findings))
			return fail(error, "%s:%u: finding %zu is damaged", origin.path,
				    origin.line, i + 1);
	return true;
}

bool saved_load(struct saved *saved, const char *path, GError **error)
{
	g_autoptr(GString) text = file_read(path, MAX_RUN_BYTES, error);

	*saved = (struct saved){ 0 };
	return text && saved_parse(saved, text->str, text->len, (struct origin){ path, 1 }, error);
}

/* Workloads that this release does not know are passed over. */
static bool read_column(struct column *column, const json_t *cells, const GArray *rows)
{
	const json_t *cell;
	size_t i;

	if (!json_is_array(cells) || json_array_size(cells) != rows->len)
		return false;
	json_array_foreach(cells, i, cell) {
		const double scaled = json_number_value(cell) * CELL_SCALE;
		const int w = g_array_index(rows, int, i);

		if (json_is_null(cell))
			continue;
		if (!json_is_number(cell) || fabs(scaled) > INT32_MAX)
			return false;
		if (w >= 0)
			column->cells[w] = (int32_t)lround(scaled);
	}
	return true;
}

static bool read_backend(struct matrix *matrix, enum backend backend, json_t *columns,
			 const GArray *rows)
{
	const char *name;
	json_t *cells;

	if (json_object_size(columns) > MAX_SAVED_EVENTS)
		return false;
	json_object_foreach(columns, name, cells) {
		uint64_t config;

		if (!event_parse_raw(name, &config) ||
		    !read_column(matrix_add_column(matrix, backend, config), cells, rows))
			return false;
	}
	return !columns || json_is_object(columns);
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

static bool read_group(struct saved *saved, const json_t *object)
{
	g_autoptr(GArray) rows = g_array_new(false, false, sizeof(int));
	const char *obstacle = json_get_text(object, "obstacle");
	const char *pmu = json_get_text(object, "pmu");
	struct matrix *matrix;
	const json_t *name;
	size_t i;

	if (!pmu || saved->groups->len == MAX_SAVED_GROUPS)
		return false;
	matrix = matrix_new(find_pmu(saved, pmu));
	g_ptr_array_add(saved->groups, matrix);
	if (obstacle)
		obstacle_set(&matrix->obstacle, OBSTACLE_COUNTING, NULL, "%s", obstacle);
	json_array_foreach(json_object_get(object, "workloads"), i, name) {
		const int w = workload_find(json_string_value(name));

		g_array_append_val(rows, w);
		if (w >= 0)
			matrix->rows.has[w] = true;
	}
	return read_cpus(json_object_get(object, "cpus"), &matrix->cpus) &&
	       read_backend(matrix, BACKEND_MSR, json_object_get(object, backend_name(BACKEND_MSR)),
			    rows) &&
	       read_backend(matrix, BACKEND_PERF,
			    json_object_get(object, backend_name(BACKEND_PERF)), rows);
}

bool saved_read_matrix(struct saved *saved, const char *path, GError **error)
{
	const json_t *list = json_object_get(saved->document, "matrix"), *object;
	size_t i;

	saved->groups = matrices_new();
	saved->unknown_pmus = g_ptr_array_new_with_free_func(g_free);
	if (!json_array_size(list))
		return fail(error,
			    "%s:1: this run holds no matrix; save one with fpmsr-check --json",
			    path);
	json_array_foreach(list, i, object)
		if (!read_group(saved, object))
			return fail(
				error,
				"%s:1: matrix %zu is damaged, or exceeds the limit of %d matrices or %d events",
				path, i + 1, MAX_SAVED_GROUPS, MAX_SAVED_EVENTS);
	return true;
}

void saved_clear(struct saved *saved)
{
	g_clear_pointer(&saved->findings, g_ptr_array_unref);
	g_clear_pointer(&saved->groups, g_ptr_array_unref);
	g_clear_pointer(&saved->unknown_pmus, g_ptr_array_unref);
	g_clear_pointer(&saved->document, json_decref);
}
