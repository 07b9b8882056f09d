// SPDX-License-Identifier: GPL-2.0
/*
 * Keeps one idle task event open. The kernel patches its scheduler whenever the first such event
 * comes or the last goes, and QEMU may then run the patch's int3 after it is gone: an oops.
 */
#include <errno.h>
#include <error.h>
#include <linux/perf_event.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

int main(void)
{
	struct perf_event_attr attr = { .size = sizeof(attr),
					.type = PERF_TYPE_SOFTWARE,
					.config = PERF_COUNT_SW_CPU_CLOCK,
					.disabled = 1 };

	if (syscall(SYS_perf_event_open, &attr, 0, -1, -1, 0) < 0 || daemon(0, 0))
		error(EXIT_FAILURE, errno, "cannot hold an event");
	return pause();
}
