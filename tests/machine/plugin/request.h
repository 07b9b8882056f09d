/* SPDX-License-Identifier: GPL-2.0 */
/* How a guest program talks to the plugin. */
#ifndef MACHINE_REQUEST_H
#define MACHINE_REQUEST_H

/*
 * Execute cpuid with this leaf and with RDI pointing to a struct request that is in RAM.
 * The plugin replaces the text with its reply.
 */
#define REQUEST_LEAF 0x4f504d55

enum request_status {
	REQUEST_UNANSWERED,
	REQUEST_DONE,
	REQUEST_REFUSED
};

struct request {
	char status;
	char text[128 * 1024 - 1];
};

#endif
