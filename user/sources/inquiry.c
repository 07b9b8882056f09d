// SPDX-License-Identifier: GPL-2.0
/* Starts the process that questions a tool, and takes its answer. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "sources/inquiry.h"
#include "util/deadline.h"
#include "util/process.h"

static void end_group(__maybe_unused int signal)
{
	kill(0, SIGKILL);
}

static __noreturn void answer(int fd, inquiry_question *ask, const char *program)
{
	const struct rlimit most = { 2 * MAX_CAPTURED_BYTES, 2 * MAX_CAPTURED_BYTES };
	FILE *stream = fdopen(fd, "w");
	GError *error = NULL;
	json_t *object;

	/* A tool may be a script with children of its own, and they must all go when we do. */
	if (!stream || setpgid(0, 0))
		_exit(1);
	signal(SIGTERM, end_group);
	process_end_with_parent(SIGTERM);
	setrlimit(RLIMIT_FSIZE, &most);
	setrlimit(RLIMIT_CORE, &(struct rlimit){});
	process_init();
	object = ask(program, &error) ?: json_pack("{so}", "error", json_text(error->message));
	json_dumpf(object, stream, JSON_COMPACT);
	fclose(stream);
	_exit(0);
}

void inquiry_start(struct inquiry *inquiry, inquiry_question *ask, const char *program)
{
	int ends[2] = { -1, -1 };

	inquiry->started_us = g_get_monotonic_time();
	inquiry->pid = pipe2(ends, O_CLOEXEC) ? -1 : process_fork(NULL);
	if (!inquiry->pid)
		answer(ends[1], ask, program);
	if (inquiry->pid < 0) {
		inquiry->pid = -errno;
		close(ends[0]);
	} else {
		/* Here too, so that the group is there to be ended however soon. */
		setpgid(inquiry->pid, inquiry->pid);
		inquiry->answer = fdopen(ends[0], "r");
	}
	close(ends[1]);
}

void inquiry_cancel(struct inquiry *inquiry)
{
	if (inquiry->pid > 0) {
		kill(-inquiry->pid, SIGKILL);
		waitpid(inquiry->pid, NULL, 0);
		fclose(inquiry->answer);
	}
	inquiry->pid = 0;
}

json_t *inquiry_finish(struct inquiry *inquiry, GError **error)
{
	const int patience =
		MAX(TOOL_PATIENCE_MS - (int)((g_get_monotonic_time() - inquiry->started_us) /
					     G_TIME_SPAN_MILLISECOND),
		    0);
	/* Its events need the other half of the time. */
	const bool hurried = deadline_left_ms() >= 0 && deadline_left_ms() / 2 < patience;
	struct pollfd ready = { inquiry->pid > 0 ? fileno(inquiry->answer) : -1, POLLIN };
	json_t *object = NULL;

	if (inquiry->pid < 0)
		fail(error, "it cannot be started: %s", strerror(-inquiry->pid));
	else if (TEMP_FAILURE_RETRY(poll(&ready, 1, hurried ? deadline_left_ms() / 2 : patience)) >
		 0)
		object = json_loadf(inquiry->answer, 0, NULL) ?:
				 json_pack("{ss}", "error", "its answer was cut short");
	else
		fail(error, hurried ? "it did not answer in time for the deadline" :
				      "it hangs or is very slow");
	inquiry_cancel(inquiry);
	if (json_get_text(object, "error")) {
		fail(error, "%s", json_get_text(object, "error"));
		g_clear_pointer(&object, json_decref);
	}
	return object;
}
