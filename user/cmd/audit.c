// SPDX-License-Identifier: GPL-2.0
/* The audit command: judges files by the documents, or by a saved run. */
#include "cmd/cmd.h"
#include "cpu/libpfm.h"
#include "util/nearest.h"
#include "util/terminal.h"

static bool refuse_cpu(const char *typed, GError **error)
{
	g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
	g_autofree char *hint = NULL;

	for (const struct pmu *pmu = pmu_next(NULL); pmu; pmu = pmu_next(pmu)) {
		g_auto(GStrv) aliases = g_strsplit(pmu->aliases ?: "", " ", -1);

		g_ptr_array_add(names, g_strdup(pmu->name));
		for (char **alias = aliases; *alias; alias++)
			g_ptr_array_add(names, g_strdup(*alias));
	}
	hint = nearest_names(typed, names);
	return fail(
		error,
		"--cpu %s: not a CPU's name%s; give a short one (zen4), a code name (genoa), libpfm4's (skx) or perf's (AuthenticAMD-23-1)",
		typed, hint);
}

/* @unknown is filled in for a real CPU that has no table. */
static bool target_named_cpu(struct scope *scope, const char *name, struct pmu *unknown,
			     GError **error)
{
	const struct pmu *pmu = pmu_by_name(name);
	const char *taken_for = NULL;
	struct identity identity;
	const bool spelled_out = !pmu && identity_parse(&identity, name);
	g_autofree char *folded = g_ascii_strdown(name, -1);

	if (spelled_out)
		pmu = pmu_by_identity(&identity, &taken_for);
	if (pmu) {
		scope_add_target(scope, (struct target){ pmu, same_name(taken_for, pmu->name) ?
								      NULL :
								      taken_for });
		return true;
	}
	if (!spelled_out && libpfm_pmu_id(folded) < 0)
		return refuse_cpu(name, error);
	*unknown = pmu_unknown(name, VENDOR_OTHER);
	scope_add_target(scope, (struct target){ unknown });
	scope->unjudgeable = "fpmsr has no table for this CPU";
	return true;
}

static bool use_saved_run(struct request *request, struct saved *saved, const char *path,
			  struct result *result, GError **error)
{
	const struct matrix *matrix;

	if (!saved_load(saved, path, error) || !saved_read_matrix(saved, path, error))
		return false;
	for_each_item(matrix, saved->matrices)
		scope_add_target(&request->scope, (struct target){ matrix->pmu });
	request->saved_matrices = saved->matrices;
	result->source = saved->source;
	result->backends = matrices_backends(saved->matrices);
	return true;
}

enum status audit_main(const struct options *options)
{
	g_autoptr(GError) error = NULL;
	struct request request = {};
	struct saved saved = {};
	struct result result;
	enum status status;
	struct pmu unknown[MAX_TARGETS];
	const char *name;

	libpfm_allow_absent_pmus(true);
	result_init(&result, "documented");
	for_each_item(name, options->cpu_names)
		if (!error)
			target_named_cpu(&request.scope, name, &unknown[name_at], &error);
	if (options->run)
		use_saved_run(&request, &saved, options->run, &result, &error);
	status = error ? refuse(error->message) : run_pipeline(options, &request, &result);
	result_clear(&result);
	saved_clear(&saved);
	return status;
}
