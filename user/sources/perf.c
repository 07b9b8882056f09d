// SPDX-License-Identifier: GPL-2.0
/* perf, whose tables are compiled in. */
#include "sources/source.h"

static char *how_to_use(__maybe_unused const struct environment *environment,
			__maybe_unused const struct mapping *mended,
			__maybe_unused const char *path)
{
	return g_strdup("To use perf's files, put them in tools/perf/pmu-events and rebuild perf.");
}

const struct source perf_source = {
	.format = &perf_format,
	.how_to_use = how_to_use,
};
