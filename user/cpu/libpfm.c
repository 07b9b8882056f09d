// SPDX-License-Identifier: GPL-2.0
#include <dlfcn.h>
#include <perfmon/pfmlib.h>
#include <stdlib.h>

#include "cpu/libpfm.h"

#define SONAME "libpfm.so.4"
#define ENCODE_ABSENT "LIBPFM_ENCODE_INACTIVE"
/* A later library numbers more PMUs than this header does. */
#define MAX_PMU_ID 2048
#define MAX_CODES 8

static struct {
	char *preferred;
	bool allow_absent;
	bool tried;
	char *path;
	const char *detected;
	unsigned int pmu_count;
	GHashTable *ids;
	typeof(pfm_initialize) *initialize;
	typeof(pfm_get_pmu_info) *get_pmu_info;
	typeof(pfm_get_os_event_encoding) *get_os_event_encoding;
	typeof(pfm_strerror) *strerror;
} pfm;

void libpfm_prefer(const char *path)
{
	if (!pfm.preferred)
		pfm.preferred = g_strdup(path);
}

void libpfm_allow_absent_pmus(void)
{
	pfm.allow_absent = true;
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
			pfm.detected = info.name;
	}
}

static bool load(void)
{
	Dl_info where;
	void *library;

	if (pfm.tried)
		return pfm.path;
	pfm.tried = true;
	library = dlopen(pfm.preferred ?: SONAME, RTLD_LAZY);
	if (!library)
		return false;
	pfm.initialize = dlsym(library, "pfm_initialize");
	pfm.get_pmu_info = dlsym(library, "pfm_get_pmu_info");
	pfm.get_os_event_encoding = dlsym(library, "pfm_get_os_event_encoding");
	pfm.strerror = dlsym(library, "pfm_strerror");
	if (!pfm.initialize || !pfm.get_pmu_info || !pfm.get_os_event_encoding || !pfm.strerror ||
	    !dladdr(pfm.initialize, &where))
		return false;
	if (pfm.allow_absent)
		setenv(ENCODE_ABSENT, "1", true);
	if (pfm.initialize() != PFM_SUCCESS)
		return false;
	pfm.ids = g_hash_table_new(g_str_hash, g_str_equal);
	list_pmus();
	pfm.path = realpath(where.dli_fname, NULL);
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

const char *libpfm_encode(const char *pmu, const char *name, uint64_t *selector)
{
	g_autofree char *qualified = g_strconcat(pmu, "::", name, NULL);
	uint64_t codes[MAX_CODES];
	pfm_pmu_encode_arg_t result = { .codes = codes,
					.count = MAX_CODES,
					.size = sizeof(result) };
	int status;

	if (!load())
		return "libpfm4 is not installed";
	status = pfm.get_os_event_encoding(qualified, PFM_PLM3, PFM_OS_NONE, &result);
	if (status != PFM_SUCCESS)
		return pfm.strerror(status);
	*selector = codes[0];
	return NULL;
}
