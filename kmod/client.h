/* SPDX-License-Identifier: GPL-2.0 */
#ifndef FPMSR_CLIENT_H
#define FPMSR_CLIENT_H

#include <linux/mutex.h>
#include <linux/skbuff.h>

#include "lease.h"

/*
 * A socket that has asked for a lease. It is freed only when the socket has closed or the family
 * is gone. No request can be running then, so a handler needs no reference.
 */
struct fpmsr_client {
	struct list_head node;
	struct sock *sk; /* a counted reference */
	u32 portid;
	struct mutex lock; /* protects @lease from threads that share the socket */
	struct fpmsr_lease lease;
};

struct fpmsr_client *fpmsr_client_find(const struct sk_buff *request);
struct fpmsr_client *fpmsr_client_find_or_create(const struct sk_buff *request);

int fpmsr_clients_init(void);
void fpmsr_clients_exit(void);

#endif /* FPMSR_CLIENT_H */
