// SPDX-License-Identifier: GPL-2.0
/* Remembers what the caller gave this process, so that a child can be given the same. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "util/process.h"
#include "util/terminal.h"

#define MAX_COMPLAINT 200

/* An inherited SIG_IGN for SIGCHLD would hide how a child ended. */
static const struct {
	int number;
	sighandler_t handler;
} signals[] = {
	{ SIGPIPE, SIG_IGN },
	{ SIGXFSZ, SIG_IGN },
	{ SIGCHLD, SIG_DFL },
};

static struct {
	bool saved;
	struct sigaction actions[ARRAY_SIZE(signals)];
	struct rlimit files;
	struct cpuset cpus;
} inherited;

/* In a child of process_fork(): who forked it. getppid() forgets that when the parent ends. */
static pid_t forked_by;

void process_init(void)
{
	for (size_t i = 0; i < ARRAY_SIZE(signals); i++)
		sigaction(signals[i].number,
			  &(struct sigaction){ .sa_handler = signals[i].handler },
			  &inherited.actions[i]);
	getrlimit(RLIMIT_NOFILE, &inherited.files);
	cpuset_allowed(&inherited.cpus);
	inherited.saved = true;
}

void process_allow_many_files(void)
{
	struct rlimit limit;

	if (getrlimit(RLIMIT_NOFILE, &limit))
		return;
	limit.rlim_cur = limit.rlim_max;
	setrlimit(RLIMIT_NOFILE, &limit);
}

void process_confine_children(const struct cpuset *cpus)
{
	inherited.cpus = *cpus;
}

static void restore_inherited(bool with_affinity)
{
	for (size_t i = 0; i < ARRAY_SIZE(signals); i++)
		sigaction(signals[i].number, &inherited.actions[i], NULL);
	setrlimit(RLIMIT_NOFILE, &inherited.files);
	if (with_affinity)
		cpuset_confine(&inherited.cpus);
}

pid_t process_fork(const struct cpuset *cpus)
{
	const pid_t parent = getpid();
	struct cpuset own;
	int fork_errno;
	pid_t child;

	cpuset_allowed(&own);
	if (cpus && cpuset_confine(cpus))
		return -1;
	child = fork();
	fork_errno = errno;
	if (child) {
		cpuset_confine(&own);
	} else {
		forked_by = parent;
		if (inherited.saved)
			restore_inherited(!cpus);
	}
	errno = fork_errno;
	return child;
}

void process_end_with_parent(int signal)
{
	prctl(PR_SET_PDEATHSIG, signal);
	/* No signal comes from a parent that has already ended. */
	if (getppid() != forked_by)
		_exit(1);
}

void *process_shared_memory(size_t size)
{
	void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);

	if (memory == MAP_FAILED)
		g_error("out of memory");
	return memory;
}

int process_exec(char *const *argv)
{
	int error;

	execvp(argv[0], argv);
	error = errno;
	say("%s: %s", argv[0], strerror(error));
	return error == ENOENT ? EXIT_NOT_FOUND : EXIT_NOT_EXECUTABLE;
}

static GString *take_text(int fd, GError **error)
{
	g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", fd);
	GString *text = file_read(path, MAX_CAPTURED_BYTES, NULL);

	close(fd);
	if (!text && !*error)
		fail(error, "its output exceeds the limit of %zu MiB", MAX_CAPTURED_BYTES / MIB);
	return text;
}

/* The streams are files, so that nothing waits for a grandchild that keeps one open. */
struct capture capture_start(char *const *argv, bool with_errors)
{
	const int output = memfd_create("output", MFD_CLOEXEC);
	const int errors = with_errors ? fcntl(output, F_DUPFD_CLOEXEC, 0) :
					 memfd_create("errors", MFD_CLOEXEC);
	const pid_t child = output < 0 || errors < 0 ? -1 : process_fork(NULL);

	if (!child) {
		process_end_with_parent(SIGKILL);
		fcntl(output, F_SETFL, O_APPEND);
		dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
		dup2(output, STDOUT_FILENO);
		dup2(errors, STDERR_FILENO);
		_exit(process_exec(argv));
	}
	return (struct capture){ child < 0 ? -errno : child, output, errors };
}

void capture_cancel(struct capture capture)
{
	if (capture.child > 0) {
		kill(capture.child, SIGKILL);
		TEMP_FAILURE_RETRY(waitpid(capture.child, NULL, 0));
	}
	close(capture.output);
	close(capture.errors);
}

GString *capture_finish(struct capture capture, GError **error)
{
	g_autoptr(GString) text = NULL, complaint = NULL;
	g_autofree char *ending = NULL;
	int status = 0;

	if (capture.child < 0 || TEMP_FAILURE_RETRY(waitpid(capture.child, &status, 0)) < 0)
		fail(error, "it cannot be started: %s",
		     strerror(capture.child < 0 ? -capture.child : errno));
	text = take_text(capture.output, error);
	complaint = take_text(capture.errors, error);
	if (*error || !status)
		return *error ? NULL : g_steal_pointer(&text);
	ending = WIFSIGNALED(status) ?
			 g_strdup_printf("it died (%s)", strsignal(WTERMSIG(status))) :
			 g_strdup_printf("it exited with %d", WEXITSTATUS(status));
	g_strstrip(complaint->str);
	fail(error, "%s%s%.*s", ending, *complaint->str ? ": " : "",
	     (int)MIN(strcspn(complaint->str, "\n"), MAX_COMPLAINT), complaint->str);
	return NULL;
}

GString *process_capture(char *const *argv, bool with_errors, GError **error)
{
	return capture_finish(capture_start(argv, with_errors), error);
}
