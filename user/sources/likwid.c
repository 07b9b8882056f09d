// SPDX-License-Identifier: GPL-2.0
/* LIKWID as a source: which groups it would pick here, and how it gets at the counters. */
#include <stdlib.h>
#include <string.h>

#include "sources/source.h"
#include "util/process.h"

#define USER_GROUPS ".likwid/groups"
#define MODE_PERF (-1)
#define MARK "fpmsr\t"

/*
 * likwid-perfctr is a Lua script, and Lua runs LUA_INIT first. This prints LIKWID's own settings
 * as soon as the script has loaded its library, and exits. Nothing touches the counters, so its
 * slow search for the access daemon is cut short.
 */
#define QUESTION                                                                          \
	"local load = require "                                                           \
	"function require(name) "                                                         \
	"local module = load(name) "                                                      \
	"if name ~= 'likwid' then return module end "                                     \
	"module.setenv('PATH', '/nonexistent') "                                          \
	"module.setenv('LIKWID_NO_ACCESS', '1') "                                         \
	"local config = module.getConfiguration() "                                       \
	"local known, cpu = pcall(module.getCpuInfo) "                                    \
	"print('fpmsr', module.version .. '.' .. module.release .. '.' .. module.minor, " \
	"config.daemonMode, config.groupPath, known and cpu and cpu.short_name or '') "   \
	"os.exit(0) "                                                                     \
	"end"

enum {
	FIELD_MARK,
	FIELD_VERSION,
	FIELD_MODE,
	FIELD_GROUPS,
	FIELD_CPU,
	FIELD_COUNT
};

static char *groups_beside(const char *program)
{
	g_autofree char *real = program ? realpath(program, NULL) : NULL;

	return g_canonicalize_filename("../../share/likwid/perfgroups",
				       real ?: "/usr/bin/likwid-perfctr");
}

static char *user_groups(void)
{
	return g_path_is_absolute(g_get_home_dir()) ?
		       g_canonicalize_filename(USER_GROUPS, g_get_home_dir()) :
		       NULL;
}

static void find(GPtrArray *paths)
{
	g_autofree char *program = g_find_program_in_path(likwid_source.program);
	char *const folders[] = { groups_beside(program), user_groups() };

	for (size_t i = 0; i < ARRAY_SIZE(folders); i++) {
		g_autoptr(GDir) listing = folders[i] ? g_dir_open(folders[i], 0, NULL) : NULL;

		if (listing && g_dir_read_name(listing))
			g_ptr_array_add(paths, folders[i]);
		else
			g_free(folders[i]);
	}
}

/* A script that does not take the question only prints its version, and the answer is empty. */
static json_t *ask(const char *program, GError **error)
{
	g_autoptr(GString) output = NULL;
	g_auto(GStrv) fields = NULL;
	char *line;

	setenv("LUA_INIT", QUESTION, true);
	/* LIKWID has hwloc name the CPU, which would also start GPU runtimes and list every device. */
	setenv("HWLOC_PLUGINS_PATH", "", true);
	setenv("HWLOC_COMPONENTS", "-linux:pci,-linux:io,-linux:misc", false);
	output = process_capture((char *const *)(const char *[]){ program, "--version", NULL },
				 false, error);
	if (!output)
		return NULL;
	line = strstr(output->str, MARK) ?: output->str + output->len;
	line[strcspn(line, "\n")] = 0;
	fields = g_strsplit(line, "\t", -1);
	if (g_strv_length(fields) != FIELD_COUNT)
		return json_object();
	return json_pack("{so sb so so}", "version", json_text(fields[FIELD_VERSION]),
			 "through_perf", strtol(fields[FIELD_MODE], NULL, 10) == MODE_PERF,
			 "groups", json_text(fields[FIELD_GROUPS]), "cpu",
			 json_text(fields[FIELD_CPU]));
}

/* The folder in @groups that has this CPU's name, or NULL. The caller frees it. */
static char *guess_folder(const struct scope *scope, const char *groups)
{
	g_auto(GStrv) names = g_strsplit(scope->targets[0].pmu->aliases ?: "", " ", -1);
	g_autoptr(GDir) listing = g_dir_open(groups, 0, NULL);
	g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
	const char *name;
	guint at = 0;

	while (listing && (name = g_dir_read_name(listing)))
		if (pmu_by_name(name) == scope->targets[0].pmu)
			g_ptr_array_add(found, g_strdup(name));
	/* Where several serve one PMU, its first alias is the commonest CPU. */
	for (char **alias = names; *alias; alias++)
		if (g_ptr_array_find_with_equal_func(found, *alias, name_equal, &at))
			break;
	return found->len ? g_strdup(found->pdata[at]) : NULL;
}

/* @names has the groups so far, each of which hides a later one of its name. */
static void add_groups(const struct environment *environment, const char *groups, const char *cpu,
		       GHashTable *names, GPtrArray *mappings)
{
	g_autofree char *folder = g_build_filename(groups, cpu, NULL);
	g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
	const char *path;

	folder_list(folder, ".txt", paths, NULL);
	for_each_item(path, paths) {
		g_autofree char *parent = g_path_get_dirname(path);
		g_autoptr(GError) error = NULL;
		struct mapping *mapping;

		if (strcmp(parent, folder) != 0)
			continue;
		if (!g_hash_table_add(names, g_path_get_basename(path))) {
			result_note(environment->result,
				    "LIKWID never reads %s, as an installed group has its name",
				    path);
			continue;
		}
		mapping = mapping_load(path, true, &error);
		if (error)
			result_note(environment->result, "%s", error->message);
		if (mapping && mapping->format != &likwid_format)
			g_clear_pointer(&mapping, mapping_free);
		if (!mapping)
			continue;
		mapping->provenance.in_use = true;
		g_ptr_array_add(mappings, mapping);
	}
}

/* LIKWID's bridge takes a container to the host's devices. */
static bool reaches_msrs(const struct machine *machine)
{
	g_autofree char *plain = g_strdup_printf("/dev/cpu/%d/msr", machine->contexts->cpu),
			*safe = g_strconcat(plain, "_safe", NULL);

	return g_file_test(plain, G_FILE_TEST_EXISTS) || g_file_test(safe, G_FILE_TEST_EXISTS) ||
	       getenv("LIKWID_BRIDGE_PATH");
}

static void advise_later_release(const struct pmu *pmu, struct tool *tool)
{
	const char *release = pmu->known_to_likwid;
	g_autofree char *advice = release && strverscmp(tool->version ?: "", release) < 0 ?
					  g_strdup_printf("install LIKWID %s or later", release) :
					  NULL;

	obstacle_set(&tool->obstacle, OBSTACLE_TOOL_UNFIT, advice ?: "install a later LIKWID",
		     "it does not know this CPU");
}

static void add_installed(const struct environment *environment, const json_t *answer,
			  GPtrArray *mappings, struct tool *tool)
{
	g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autofree char *groups = g_strdup(json_get_text(answer, "groups")) ?:
					  groups_beside(tool->path);
	g_autofree char *cpu = g_strdup(json_get_text(answer, "cpu")) ?:
				       guess_folder(environment->scope, groups);
	g_autofree char *own = user_groups();

	if (cpu && *cpu)
		add_groups(environment, groups, cpu, names, mappings);
	if (cpu && *cpu && own)
		add_groups(environment, own, cpu, names, mappings);
	if (!g_hash_table_size(names))
		advise_later_release(environment->scope->targets[0].pmu, tool);
	else if (json_is_false(json_object_get(answer, "through_perf")) &&
		 !reaches_msrs(environment->machine))
		obstacle_set(&tool->obstacle, OBSTACLE_TOOL_UNFIT, "as root, modprobe msr",
			     "it needs the msr driver");
	else if (!json_object_size(answer))
		result_note(
			environment->result,
			"LIKWID does not say whether it counts through perf, so only its formulas are judged");
}

static void take_answer(const struct environment *environment, const json_t *answer,
			GPtrArray *mappings, struct tool *tool)
{
	const json_t *through_perf = json_object_get(answer, "through_perf");
	struct mapping *mapping;

	if (tool && answer)
		add_installed(environment, answer, mappings, tool);
	for_each_item(mapping, mappings)
		if (mapping->format == &likwid_format && through_perf)
			mapping->provenance.access = json_is_true(through_perf) ? ACCESS_PERF :
										  ACCESS_DIRECT;
}

/* A mended group needs a new name and a place of its own, so it is no one command. */
static bool recipe(__maybe_unused const struct environment *environment,
		   const struct metric *metric, bool mended, struct recipe *recipe)
{
	g_autofree char *name = g_strndup(metric->file->group,
					  strlen(metric->file->group) - strlen(".txt"));
	g_autofree char *group = shell_word(name);
	/* Without -f it takes what perf has left in an idle counter for a user, and reads 0. */
	g_autofree char *command = g_strdup_printf("likwid-perfctr%s -C %d -g %s",
						   metric->file->access == ACCESS_PERF ? "" : " -f",
						   cpuset_next(&recipe->cpus, 0), group);

	recipe->command = g_intern_string(command);
	recipe->formula = g_intern_string(metric->name);
	return !mended;
}

static char *how_to_use(__maybe_unused const struct environment *environment,
			__maybe_unused const struct mapping *mended,
			__maybe_unused const char *path)
{
	return g_strdup("To use a group, save it in ~/.likwid/groups/ARCH/ under a new name.");
}

const struct source likwid_source = {
	.format = &likwid_format,
	.find = find,
	.program = "likwid-perfctr",
	.ask = ask,
	.take_answer = take_answer,
	.recipe = recipe,
	.pins_program = true,
	.how_to_mend = "fpmsr-check --tool likwid --fix FOLDER writes mended groups",
	.how_to_use = how_to_use,
};
