// SPDX-License-Identifier: GPL-2.0
/* Installed in the guest as fault and pmu-state: hands its command line to the plugin. */
#include <errno.h>
#include <error.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../plugin/request.h"

static struct request request;

static void send_request(void)
{
	unsigned int leaf = REQUEST_LEAF;

	asm volatile("cpuid" : "+a"(leaf) : "D"(&request) : "ebx", "ecx", "edx", "memory");
}

int main(int argc, char **argv)
{
	size_t length;

	/* The plugin cannot take a page fault. */
	memset(&request, 0, sizeof(request));
	length = snprintf(request.text, sizeof(request.text), "%s", program_invocation_short_name);
	for (int i = 1; i < argc && length < sizeof(request.text); i++)
		length += snprintf(request.text + length, sizeof(request.text) - length, " %s",
				   argv[i]);

	send_request();
	if (request.status == REQUEST_UNANSWERED)
		error(EXIT_FAILURE, 0, "this is not the test machine");
	fputs(request.text, request.status == REQUEST_DONE ? stdout : stderr);
	return request.status == REQUEST_DONE ? EXIT_SUCCESS : EXIT_FAILURE;
}
