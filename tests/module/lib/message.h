/* SPDX-License-Identifier: GPL-2.0 */
/* Generic netlink without a library, which would hide errnos and refuse to build bad requests. */
#ifndef MESSAGE_H
#define MESSAGE_H

#include <stddef.h>
#include <stdint.h>
#include <linux/genetlink.h>

#define ERROR_TEXT_SIZE 128

struct message {
	struct nlmsghdr header;
	struct genlmsghdr genl;
	char attributes[1024];
};

/* A run of attributes. */
struct attributes {
	const char *next;
	const char *end;
};

typedef void reply_handler(struct attributes reply, void *context);

void message_init(struct message *message, int family, int command, int flags);
struct nlattr *message_put(struct message *message, int type, const void *data, size_t size);
void message_put_u32(struct message *message, int type, uint32_t value);
struct nlattr *message_begin_nest(struct message *message, int type);
void message_end_nest(struct message *message, struct nlattr *nest);

/* Sends a request and takes its whole answer. Returns 0 or a negative errno, with its text. */
int message_exchange(int fd, const struct message *request, reply_handler *handler, void *context,
		     char error_text[ERROR_TEXT_SIZE]);

/* These return NULL when there is none. */
const struct nlattr *attributes_next(struct attributes *attributes);
const struct nlattr *attributes_find(struct attributes attributes, int type);

int attribute_type(const struct nlattr *attribute);
struct attributes attribute_payload(const struct nlattr *attribute);
uint64_t attribute_number(const struct nlattr *attribute);

#endif
