// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>

#include "cmd/cmd.h"
#include "cmd/conclude.h"
#include "cpu/libpfm.h"
#include "judge/judge.h"
#include "machine/machine.h"
#include "sources/installed.h"
#include "util/terminal.h"

struct audit {
	const struct options *options;
	struct target targets[MAX_CORE_TYPES];
	struct scope scope;
	struct pmu unknown;
	struct saved measured, baseline;
	GPtrArray *mappings;
	struct result result;
	bool bad_input;
};

static void add_target(struct audit *audit, const struct pmu *pmu, const char *libpfm4_name)
{
	for (size_t i = 0; i < audit->scope.target_count; i++)
		if (audit->targets[i].pmu == pmu)
			return;
	if (audit->scope.target_count < MAX_CORE_TYPES)
		audit->targets[audit->scope.target_count++] = (struct target){ pmu, libpfm4_name };
}

static bool target_named_cpu(struct audit *audit, const char *name, GError **error)
{
	const struct pmu *pmu = pmu_by_name(name);
	const char *taken_for = NULL;
	struct identity identity;
	const bool spelled_out = !pmu && identity_parse(&identity, name);
	g_autofree char *folded = g_ascii_strdown(name, -1);

	if (spelled_out)
		pmu = pmu_by_identity(&identity, &taken_for);
	if (pmu) {
		add_target(audit, pmu, same_name(taken_for, pmu->name) ? NULL : taken_for);
		return true;
	}
	if (!spelled_out && libpfm_pmu_id(folded) < 0)
		return fail(
			error,
			"--cpu %s: not a CPU's name; give libpfm4's (skx), a short one (zen4) or perf's (AuthenticAMD-23-1)",
			name);
	audit->unknown = pmu_unknown(name, VENDOR_OTHER);
	add_target(audit, &audit->unknown, NULL);
	return true;
}

static bool choose_targets(struct audit *audit, GError **error)
{
	const struct options *options = audit->options;
	const struct matrix *group;

	audit->scope = (struct scope){ .targets = audit->targets, .metrics = options->metrics };
	if (options->cpu_name)
		return target_named_cpu(audit, options->cpu_name, error);
	if (!options->run)
		return true;
	if (!saved_load(&audit->measured, options->run, error) ||
	    !saved_read_matrix(&audit->measured, options->run, error))
		return false;
	for_each_item(group, audit->measured.groups)
		add_target(audit, group->pmu, NULL);
	audit->result.source = audit->measured.source;
	audit->result.backends = matrices_backends(audit->measured.groups);
	return true;
}

/* One bad file does not keep the others from being judged. */
static void load_operand(struct audit *audit, const char *operand)
{
	const bool folder = g_file_test(operand, G_FILE_TEST_IS_DIR);
	g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
	const guint before = audit->mappings->len;
	g_autoptr(GError) error = NULL;
	const char *path;

	if (folder)
		folder_list(operand, ".csv .txt .json", paths, &error);
	else
		g_ptr_array_add(paths, g_strdup(operand));
	for_each_item(path, paths) {
		g_autoptr(GError) problem = NULL;
		struct mapping *mapping = mapping_load(path, folder, &problem);

		if (mapping)
			g_ptr_array_add(audit->mappings, mapping);
		else if (problem)
			audit->bad_input = refuse(problem);
	}
	if (!error && !audit->bad_input && audit->mappings->len == before)
		fail(&error, "%s: no PAPI, LIKWID or perf definitions in this folder", operand);
	if (error)
		audit->bad_input = refuse(error);
}

static void judge_all(struct audit *audit)
{
	const struct mapping *mapping;
	struct finding *finding;
	struct metric *metric;

	for_each_item(mapping, audit->mappings) {
		for_each_item(metric, mapping->metrics) {
			if (metric->pmu == &audit->unknown) {
				metric_set_problem(metric, METRIC_UNJUDGEABLE,
						   "fpmsr has no table for this CPU");
			}
			judge_everywhere(metric, audit->measured.groups, audit->result.findings);
		}
	}
	for_each_item(finding, audit->result.findings) {
		if (finding->odd_cpu) {
			g_autofree char *cpus = cpuset_format(finding->cpus);

			finding_add_reason(finding, "this is CPU %s of the saved run", cpus);
		}
		g_clear_pointer(&finding->cpus, g_free);
	}
}

static enum status run_audit(struct audit *audit, GError **error)
{
	const struct options *options = audit->options;
	g_autoptr(GPtrArray) operands = options->files->len ? g_ptr_array_ref(options->files) :
							      installed_tables();
	struct result *result = &audit->result;
	const char *operand;
	enum status status;

	libpfm_allow_absent_pmus(true);
	if (!choose_targets(audit, error) || !load_baseline(options, &audit->baseline, error))
		return STATUS_BAD_INPUT;
	if (!operands->len)
		result_note(
			result,
			"neither PAPI's table nor LIKWID's groups are installed: name the files to audit");
	for_each_item(operand, operands)
		load_operand(audit, operand);
	if ((audit->bad_input && !audit->mappings->len) ||
	    !mappings_interpret(audit->mappings, &audit->scope, error) ||
	    !check_metric_names(options, audit->mappings, error))
		return STATUS_BAD_INPUT;
	judge_all(audit);
	mappings_mend(audit->mappings);
	collect_fixes(result, audit->mappings);
	if (options->baseline)
		saved_mark_known(&audit->baseline, result->findings);
	status = audit->bad_input ? STATUS_BAD_INPUT :
				    findings_status(result->findings, options->fail_on, false);
	write_fixes(options, audit->mappings, result, error);
	if (!print_as_json(options, result)) {
		result_print_heading(result);
		result_print_findings(result);
		result_print_result(result, status);
	}
	return status;
}

enum status audit_main(const struct options *options)
{
	struct audit audit = { .options = options, .mappings = mappings_new() };
	g_autoptr(GError) error = NULL;
	enum status status;

	result_init(&audit.result, "documented");
	status = run_audit(&audit, &error);
	result_clear(&audit.result);
	g_ptr_array_unref(audit.mappings);
	saved_clear(&audit.measured);
	saved_clear(&audit.baseline);
	return error ? refuse(error) : status;
}
