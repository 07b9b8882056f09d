// SPDX-License-Identifier: GPL-2.0
/* Ties each lease to a netlink socket, so that closing the socket or dying releases it. */
#include <linux/hash.h>
#include <linux/netlink.h>
#include <linux/notifier.h>
#include <linux/slab.h>
#include <net/sock.h>

#include "client.h"

#define BUCKET_BITS 8

/*
 * Clients are hashed by port id, which is all that the close notifier is told. The socket is what
 * identifies one: ids repeat across namespaces, and are free for reuse before the notifier runs.
 * Each bucket has its own lock, so that windows on different CPUs seldom share one.
 */
static struct bucket {
	spinlock_t lock; /* protects @clients */
	struct list_head clients;
} buckets[1 << BUCKET_BITS];

static struct bucket *bucket_of(u32 portid)
{
	return &buckets[hash_32(portid, BUCKET_BITS)];
}

static struct fpmsr_client *find_locked(struct bucket *bucket, const struct sock *sk)
{
	struct fpmsr_client *client;

	list_for_each_entry(client, &bucket->clients, node) {
		if (client->sk == sk)
			return client;
	}

	return NULL;
}

struct fpmsr_client *fpmsr_client_find(const struct sk_buff *request)
{
	struct bucket *bucket = bucket_of(NETLINK_CB(request).portid);
	struct fpmsr_client *client;

	spin_lock(&bucket->lock);
	client = find_locked(bucket, NETLINK_CB(request).sk);
	spin_unlock(&bucket->lock);

	return client;
}

struct fpmsr_client *fpmsr_client_find_or_create(const struct sk_buff *request)
{
	struct bucket *bucket = bucket_of(NETLINK_CB(request).portid);
	struct fpmsr_client *client = fpmsr_client_find(request);
	struct fpmsr_client *fresh;

	if (client)
		return client;

	fresh = kzalloc(sizeof(*fresh), GFP_KERNEL_ACCOUNT);
	if (!fresh)
		return NULL;
	fresh->sk = NETLINK_CB(request).sk;
	fresh->portid = NETLINK_CB(request).portid;
	mutex_init(&fresh->lock);

	/* Another thread on the same socket may have got here first. */
	spin_lock(&bucket->lock);
	client = find_locked(bucket, fresh->sk);
	if (!client) {
		sock_hold(fresh->sk);
		list_add(&fresh->node, &bucket->clients);
		swap(client, fresh);
	}
	spin_unlock(&bucket->lock);

	kfree(fresh);
	return client;
}

static void destroy_all(struct list_head *clients)
{
	struct fpmsr_client *client, *next;

	list_for_each_entry_safe(client, next, clients, node) {
		list_del(&client->node);
		fpmsr_lease_release(&client->lease);
		sock_put(client->sk);
		mutex_destroy(&client->lock);
		kfree(client);
	}
}

/* Other ids are left to their own notifications, so that close() returns with the lease gone. */
static void reap_closed(u32 portid)
{
	struct bucket *bucket = bucket_of(portid);
	struct fpmsr_client *client, *next;
	LIST_HEAD(closed);

	spin_lock(&bucket->lock);
	list_for_each_entry_safe(client, next, &bucket->clients, node) {
		if (client->portid == portid && sock_flag(client->sk, SOCK_DEAD))
			list_move(&client->node, &closed);
	}
	spin_unlock(&bucket->lock);

	destroy_all(&closed);
}

static int socket_closed(struct notifier_block *block, unsigned long action, void *data)
{
	const struct netlink_notify *notify = data;

	if (action == NETLINK_URELEASE && notify->protocol == NETLINK_GENERIC)
		reap_closed(notify->portid);

	return NOTIFY_DONE;
}

static struct notifier_block close_notifier = {
	.notifier_call = socket_closed,
};

int __init fpmsr_clients_init(void)
{
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(buckets); i++) {
		spin_lock_init(&buckets[i].lock);
		INIT_LIST_HEAD(&buckets[i].clients);
	}

	return netlink_register_notifier(&close_notifier);
}

/* Call once no request can arrive. An open socket does not pin the module. */
void fpmsr_clients_exit(void)
{
	unsigned int i;

	netlink_unregister_notifier(&close_notifier);

	for (i = 0; i < ARRAY_SIZE(buckets); i++)
		destroy_all(&buckets[i].clients);
}
