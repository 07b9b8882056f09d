// SPDX-License-Identifier: GPL-2.0
/*
 * For LD_PRELOAD: a child's parent is killed just before the child asks for a signal on its death.
 * SIGNAL is the number of that signal, which picks the children.
 */
#include <signal.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <linux/prctl.h>

int prctl(int option, unsigned long a, unsigned long b, unsigned long c, unsigned long d);

int prctl(int option, unsigned long a, unsigned long b, unsigned long c, unsigned long d)
{
	const char *wanted = getenv("SIGNAL");
	const pid_t parent = getppid();

	/* Only the checker itself, never a process that has adopted this one. */
	if (option == PR_SET_PDEATHSIG && wanted && a == strtoul(wanted, NULL, 10) &&
	    getsid(parent) == getsid(0)) {
		kill(parent, SIGKILL);
		while (getppid() == parent)
			usleep(1000);
	}
	return syscall(SYS_prctl, option, a, b, c, d);
}
