// SPDX-License-Identifier: GPL-2.0
/* Finds the CPU that a perfmon file is for. */
#include <string.h>

#include "formats/perfmon/perfmon.h"
#include "util/file.h"

/* A file lies in CPU/events or CPU/metrics, beside which the map stands. */
#define DEPTH 2
#define ATOM "0x20"

enum {
	FIELD_MODEL,
	FIELD_VERSION,
	FIELD_FILE,
	FIELD_KIND,
	FIELD_CORE_TYPE,
	FIELD_NATIVE_MODEL,
	FIELD_COUNT
};

/* Of a pattern of steppings, as in GenuineIntel-6-55-[56789ABCDEF], the first will do. */
static const struct pmu *pmu_of_row(char **fields)
{
	char *steppings = strchr(fields[FIELD_MODEL], '[');
	struct identity identity;

	if (steppings && steppings[1]) {
		steppings[0] = steppings[1];
		steppings[1] = 0;
	}
	if (!identity_parse(&identity, fields[FIELD_MODEL]))
		return NULL;
	if (same_name(fields[FIELD_CORE_TYPE], ATOM))
		identity.core_type = CLAMP(g_ascii_strtoull(fields[FIELD_NATIVE_MODEL], NULL, 16),
					   CORE_TYPE_GRACEMONT, CORE_TYPE_LATER_ATOM);
	return pmu_by_identity(&identity, NULL);
}

static const struct pmu *look_in_map(const char *path)
{
	g_autofree char *absolute = g_canonicalize_filename(path, NULL);
	g_autofree char *top = g_canonicalize_filename("../../..", absolute);
	g_autofree char *map_path = g_build_filename(top, "mapfile.csv", NULL);
	g_autoptr(GString) map = g_file_test(map_path, G_FILE_TEST_IS_REGULAR) ?
					 file_read(map_path, MAX_MAPPING_BYTES, NULL) :
					 NULL;
	const char *listed_as = absolute + strlen(top);
	const struct pmu *pmu = NULL;
	struct line line = {};

	while (map && !pmu && next_line(map, &line)) {
		const char *start = map->str + line.span.offset;
		g_autofree char *row = memmem(start, line.span.length, listed_as,
					      strlen(listed_as)) ?
					       g_strndup(start, line.span.length) :
					       NULL;
		g_auto(GStrv) fields = row ? g_strsplit(row, ",", -1) : NULL;

		if (fields && g_strv_length(fields) >= FIELD_COUNT &&
		    !strcmp(fields[FIELD_FILE], listed_as))
			pmu = pmu_of_row(fields);
	}
	return pmu;
}

const struct pmu *perfmon_pmu_of_path(const char *path)
{
	return look_in_map(path) ?: pmu_named_in(path, DEPTH);
}
