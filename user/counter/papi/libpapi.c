// SPDX-License-Identifier: GPL-2.0
/* Finds, loads and starts libpapi, and reads its FP presets. */
#include <dlfcn.h>
#include <glob.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "counter/papi/libpapi.h"

#define OLDEST_MAJOR 5
#define NEWEST_MAJOR 15
#define MINORS 16
/* Later releases append to PAPI_event_info_t, and fill all of it. */
#define EVENT_INFO_ROOM ((size_t)256 << 10)

struct libpapi libpapi;

bool papi_fail(struct papi_facts *facts, const char *format, ...)
{
	va_list args;

	facts->counts = false;
	va_start(args, format);
	obstacle_vset(&facts->obstacle, OBSTACLE_PAPI, NULL, format, args);
	va_end(args);
	return false;
}

uint32_t papi_preset_code(const struct papi_facts *facts, const char *name)
{
	const struct preset *preset = preset_find(name);

	return preset ? (uint32_t)facts->presets[preset - presets].code : 0;
}

/* The user's programs may need any release, so any libpapi in LD_LIBRARY_PATH comes first. */
static char *find_in_library_path(void)
{
	g_auto(GStrv) folders = g_strsplit_set(getenv("LD_LIBRARY_PATH") ?: "", ":;", -1);
	char *file = NULL;

	for (char **folder = folders; *folder && !file; folder++) {
		g_autofree char *pattern = g_build_filename(*folder, "libpapi.so*", NULL);
		glob_t found;

		if (!**folder || glob(pattern, 0, NULL, &found))
			continue;
		file = g_strdup(found.gl_pathv[0]);
		globfree(&found);
	}
	return file;
}

static void *open_installed(void)
{
	static const char *const suffixes[] = { "",	".8.0", ".7.3", ".7.2", ".7.1",
						".7.0", ".7",	".6.0", ".5.7", ".5" };
	void *library = NULL;

	for (size_t i = 0; i < ARRAY_SIZE(suffixes) && !library; i++) {
		g_autofree char *name = g_strconcat("libpapi.so", suffixes[i], NULL);

		library = dlopen(name, RTLD_LAZY);
	}
	return library;
}

static char *choose_file(const char *path)
{
	if (!path)
		return find_in_library_path();
	/* dlopen() would search for a bare name, where the user means the file. */
	return g_file_test(path, G_FILE_TEST_EXISTS) ? g_canonicalize_filename(path, NULL) :
						       g_strdup(path);
}

static void file_of(void *symbol, char path[PATH_MAX])
{
	Dl_info where;

	if (!symbol || !dladdr(symbol, &where) || !realpath(where.dli_fname, path))
		*path = 0;
}

static void *find_function(void *library, const char *name, const char **missing)
{
	void *function = dlsym(library, name);

	if (!function)
		*missing = name;
	return function;
}

bool libpapi_load(const char *path, struct papi_facts *facts)
{
	g_autofree char *file = choose_file(path);
	void *library = file ? dlopen(file, RTLD_LAZY) : open_installed();
	const char *missing = NULL;

	if (!library)
		return papi_fail(facts, "%s", file ? dlerror() : "PAPI is not installed");
#define PAPI_FIND(name) libpapi.name = find_function(library, "PAPI_" #name, &missing);
	PAPI_FUNCTIONS(PAPI_FIND)
	if (missing)
		return papi_fail(facts, "%s: not a libpapi: it lacks %s", file ?: "libpapi.so",
				 missing);
	file_of(libpapi.library_init, facts->path);
	file_of(dlsym(library, "pfm_initialize"), facts->libpfm_path);
	return true;
}

/* The library accepts only its own version. It rejects any other without side effects. */
static int initialise(void)
{
	int result = PAPI_EINVAL;

	for (int major = OLDEST_MAJOR; major <= NEWEST_MAJOR; major++)
		for (int minor = 0; minor < MINORS && result == PAPI_EINVAL; minor++)
			result = libpapi.library_init(PAPI_VERSION_NUMBER(major, minor, 0, 0));
	return result;
}

static void read_preset(const char *name, PAPI_event_info_t *info, struct papi_preset *preset)
{
	g_autoptr(GString) line = g_string_new(NULL);
	int code = 0;

	/* For a name that it does not know, PAPI 7.2 returns success and sets no code. */
	if (libpapi.event_name_to_code(name, &code) != PAPI_OK || !code ||
	    libpapi.get_event_info(code, info) != PAPI_OK || !info->count)
		return;
	g_string_printf(line, "PRESET,%s,%s", name, info->derived);
	if (!strcmp(info->derived, "DERIVED_POSTFIX"))
		g_string_append_printf(line, ",%s", info->postfix);
	for (unsigned int i = 0; i < MIN(info->count, PAPI_MAX_INFO_TERMS); i++)
		g_string_append_printf(line, ",%s", info->name[i]);
	g_strlcpy(preset->line, line->str, sizeof(preset->line));
	preset->code = code;
}

static unsigned long thread_id(void)
{
	return pthread_self();
}

/* Some start a GPU runtime, as PAPI starts or when it is asked for a name that it does not know. */
static void disable_other_components(void)
{
	static const char *const names[] = { "cuda",	  "nvml",      "rocm",
					     "rocm_smi",  "rocp_sdk",  "amd_smi",
					     "intel_gpu", "sysdetect", "perf_event_uncore" };

	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		libpapi.disable_component_by_name(names[i]);
}

/* Past 64 of them PAPI moves its table, while other threads read it without a lock. */
void libpapi_reserve_event_sets(size_t count)
{
	g_autofree int *sets = g_new(int, count);

	for (size_t i = 0; i < count; i++) {
		sets[i] = PAPI_NULL;
		libpapi.create_eventset(&sets[i]);
	}
	for (size_t i = 0; i < count; i++)
		libpapi.destroy_eventset(&sets[i]);
}

void libpapi_start(struct papi_facts *facts)
{
	g_autofree PAPI_event_info_t *info = g_malloc0(EVENT_INFO_ROOM);
	const PAPI_component_info_t *component;
	int result;

	disable_other_components();
	result = initialise();

	if (result < 0) {
		papi_fail(facts, "PAPI does not start: %s",
			  libpapi.strerror(result) ?: "unknown error");
		return;
	}
	facts->version = libpapi.get_opt(PAPI_LIB_VERSION, NULL);
	/* The fields up to this one have had the same offsets since PAPI 5. */
	component = libpapi.get_component_info(libpapi.get_component_index("perf_event"));
	if (!component || *component->disabled_reason) {
		facts->disabled_itself = true;
		papi_fail(facts, "PAPI disables itself (%.200s)",
			  component ? component->disabled_reason :
				      "it has no perf_event component");
		return;
	}
	facts->counts = libpapi.thread_init(thread_id) == PAPI_OK;
	if (!facts->counts)
		papi_fail(facts, "PAPI does not support threads");
	for (size_t i = 0; i < PRESET_COUNT; i++)
		read_preset(presets[i].name, info, &facts->presets[i]);
}

char *papi_release(const struct papi_facts *facts)
{
	if (facts->version <= 0)
		return NULL;
	return g_strdup_printf("%d.%d.%d", PAPI_VERSION_MAJOR(facts->version),
			       PAPI_VERSION_MINOR(facts->version),
			       PAPI_VERSION_REVISION(facts->version));
}
