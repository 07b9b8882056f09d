// SPDX-License-Identifier: GPL-2.0
/* Loads libpfm4, and asks it for PMUs and event encodings. */
#include <dlfcn.h>
#include <perfmon/pfmlib_perf_event.h>
#include <stdlib.h>

#include "cpu/libpfm.h"

#define SONAME "libpfm.so.4"
#define ENCODE_ABSENT "LIBPFM_ENCODE_INACTIVE"
/* A later library numbers more PMUs than this header does. */
#define MAX_PMU_ID 2048
#define MAX_CODES 8
#define MAX_CACHED 4096

struct encoding {
	const char *problem;
	uint64_t selector;
};

static struct {
	const char *wanted;
	bool allow_absent;
	bool tried;
	void *library;
	const char *path;
	const char *detected;
	unsigned int pmu_count;
	GHashTable *ids;
	GHashTable *encodings; /* "pmu::name" -> struct encoding; libpfm4 is slow to ask */
	typeof(pfm_initialize) *initialize;
	typeof(pfm_terminate) *terminate;
	typeof(pfm_get_pmu_info) *get_pmu_info;
	typeof(pfm_get_os_event_encoding) *get_os_event_encoding;
	typeof(pfm_strerror) *strerror;
} pfm;

void libpfm_unload(void)
{
	if (pfm.library) {
		if (pfm.terminate)
			pfm.terminate();
		dlclose(pfm.library);
	}
	g_clear_pointer(&pfm.ids, g_hash_table_unref);
	g_clear_pointer(&pfm.encodings, g_hash_table_unref);
	pfm = (typeof(pfm)){ .wanted = pfm.wanted, .allow_absent = pfm.allow_absent };
}

void libpfm_use(const char *path)
{
	if (g_strcmp0(path, pfm.wanted) && (!path || g_strcmp0(path, pfm.path)))
		libpfm_unload();
	pfm.wanted = g_intern_string(path);
}

void libpfm_allow_absent_pmus(bool allow)
{
	if (allow != pfm.allow_absent)
		libpfm_unload();
	pfm.allow_absent = allow;
}

static void list_pmus(void)
{
	for (int id = PFM_PMU_NONE + 1; id < MAX_PMU_ID; id++) {
		pfm_pmu_info_t info = { .size = sizeof(info) };

		if (pfm.get_pmu_info(id, &info) != PFM_SUCCESS)
			continue;
		pfm.pmu_count++;
		if (info.type != PFM_PMU_TYPE_CORE)
			continue;
		if (info.is_present || pfm.allow_absent)
			g_hash_table_insert(pfm.ids, (char *)info.name, GINT_TO_POINTER(id));
		if (info.is_present && !same_name(info.name, "ix86arch"))
			pfm.detected = g_intern_string(info.name);
	}
}

/* libpfm4 takes the setting only from the environment, where no child should find it. */
static bool initialise(void)
{
	const bool set_here = pfm.allow_absent && !getenv(ENCODE_ABSENT);
	int status;

	if (set_here)
		setenv(ENCODE_ABSENT, "1", false);
	status = pfm.initialize();
	if (set_here)
		unsetenv(ENCODE_ABSENT);
	return status == PFM_SUCCESS;
}

static bool load(void)
{
	g_autofree char *path = NULL;
	Dl_info where;
	void *library;

	if (pfm.tried)
		return pfm.path;
	pfm.tried = true;
	library = dlopen(pfm.wanted ?: SONAME, RTLD_LAZY);
	if (!library)
		return false;
	pfm.library = library;
	pfm.terminate = dlsym(library, "pfm_terminate");
	pfm.initialize = dlsym(library, "pfm_initialize");
	pfm.get_pmu_info = dlsym(library, "pfm_get_pmu_info");
	pfm.get_os_event_encoding = dlsym(library, "pfm_get_os_event_encoding");
	pfm.strerror = dlsym(library, "pfm_strerror");
	if (!pfm.initialize || !pfm.get_pmu_info || !pfm.get_os_event_encoding || !pfm.strerror ||
	    !dladdr(pfm.initialize, &where) || !initialise())
		return false;
	pfm.ids = g_hash_table_new(g_str_hash, g_str_equal);
	pfm.encodings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
	list_pmus();
	path = realpath(where.dli_fname, NULL);
	pfm.path = g_intern_string(path);
	return pfm.path;
}

const char *libpfm_path(void)
{
	return load() ? pfm.path : NULL;
}

unsigned int libpfm_pmu_count(void)
{
	return load() ? pfm.pmu_count : 0;
}

const char *libpfm_detected_pmu(void)
{
	return load() ? pfm.detected : NULL;
}

int libpfm_pmu_id(const char *pmu)
{
	return (load() ? GPOINTER_TO_INT(g_hash_table_lookup(pfm.ids, pmu)) : 0) ?: -1;
}

static struct encoding *encode(const char *qualified)
{
	uint64_t codes[MAX_CODES] = {};
	pfm_pmu_encode_arg_t result = { .codes = codes,
					.count = MAX_CODES,
					.size = sizeof(result) };
	const int status = pfm.get_os_event_encoding(qualified, PFM_PLM3, PFM_OS_NONE, &result);
	struct encoding *encoding = g_new(struct encoding, 1);

	*encoding = (struct encoding){ status == PFM_SUCCESS ? NULL : pfm.strerror(status),
				       codes[0] };
	return encoding;
}

const char *libpfm_encode(const char *pmu, const char *name, uint64_t *selector)
{
	g_autofree char *qualified = g_strconcat(pmu, "::", name, NULL);
	struct encoding *encoding;

	if (!load())
		return "libpfm4 is not installed";
	encoding = g_hash_table_lookup(pfm.encodings, qualified);
	if (!encoding) {
		encoding = encode(qualified);
		if (g_hash_table_size(pfm.encodings) == MAX_CACHED)
			g_hash_table_remove_all(pfm.encodings);
		g_hash_table_insert(pfm.encodings, g_steal_pointer(&qualified), encoding);
	}
	*selector = encoding->selector;
	return encoding->problem;
}

const char *libpfm_encode_for_perf(const char *pmu, const char *name,
				   struct perf_encoding *encoding)
{
	g_autofree char *qualified = g_strconcat(pmu, "::", name, NULL);
	struct perf_event_attr attr = {};
	pfm_perf_encode_arg_t result = { .attr = &attr, .size = sizeof(result) };
	int status;

	if (!load())
		return "libpfm4 is not installed";
	status = pfm.get_os_event_encoding(qualified, PFM_PLM0 | PFM_PLM3, PFM_OS_PERF_EVENT_EXT,
					   &result);
	*encoding = (struct perf_encoding){ attr.config, attr.exclude_user, attr.exclude_host,
					    result.cpu >= 0 };
	return status == PFM_SUCCESS ? NULL : pfm.strerror(status);
}

const char *libpfm_override(void)
{
	static const char *const names[] = { "LIBPFM_FORCE_PMU", "LIBPFM_DISABLED_PMUS" };

	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		if (getenv(names[i]))
			return names[i];
	return NULL;
}
