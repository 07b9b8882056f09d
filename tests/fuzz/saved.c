// SPDX-License-Identifier: GPL-2.0
/* A saved run as report, --baseline and audit --run read it. */
#include <sys/mman.h>
#include <unistd.h>

#include "check/steps.h"
#include "fleet/fleet.h"
#include "fuzz.h"
#include "judge/judge.h"

static void merge(const uint8_t *data, size_t size)
{
	const int fd = memfd_create("runs", 0);
	g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", fd);
	struct fleet fleet;
	struct intake *intake = intake_new(&fleet);
	const struct stream_sink sink = intake_sink(intake);

	g_assert(write(fd, data, size) == (ssize_t)size);
	fleet_init(&fleet);
	stream_read(path, &sink);
	intake_finish(intake);
	fleet_settle(&fleet, FAIL_ON_DEFAULT);
	if (fleet.hosts->len) {
		fleet_print_text(&fleet);
		fleet_print_json(&fleet);
		fleet_print_prometheus(&fleet);
	}
	fleet_clear(&fleet);
	close(fd);
}

static void judge_matrix(const struct saved *saved)
{
	g_autoptr(GPtrArray) findings = findings_new();
	const struct matrix *group;

	for_each_item(group, saved->matrices)
		if (pmu_has_events(group->pmu))
			judge_event_on_all_cpus(group->pmu,
						(struct event){ group->pmu->events[0]->code, 0x0f },
						saved->matrices, false, findings);
	baseline_mark(saved->findings, findings);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct saved saved;

	merge(data, size);
	if (saved_parse(&saved, (const char *)data, size, (struct origin){ "run", 1 }, NULL) &&
	    saved_read_matrix(&saved, "run", NULL))
		judge_matrix(&saved);
	saved_clear(&saved);
	return 0;
}
