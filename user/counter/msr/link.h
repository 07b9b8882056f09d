/* SPDX-License-Identifier: GPL-2.0 */
/* A generic netlink socket to fpmsr.ko. Errors are negative errnos. */
#ifndef FPMSR_COUNTER_MSR_LINK_H
#define FPMSR_COUNTER_MSR_LINK_H

#include <netlink/genl/genl.h>

#include "counter/counter.h"
#include "fpmsr.h"

struct link {
	struct nl_sock *socket;
	int family;
	char problem[256]; /* of the last error: the module's own words, if it gave any */
};

/* With a @family of 0 it looks the family up, which loads an installed module. */
int link_open(struct link *link, int family);
void link_close(struct link *link);

struct nl_msg *link_request(const struct link *link, uint8_t command, int flags);

/* Sends @request, which may be sent again, and hands each reply to @take. */
int link_exchange(struct link *link, struct nl_msg *request,
		  void (*take)(struct nlmsghdr *reply, void *data), void *data);

#endif
