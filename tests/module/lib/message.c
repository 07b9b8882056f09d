// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>

#include "check.h"
#include "message.h"

void message_init(struct message *message, int family, int command, int flags)
{
	message->header = (struct nlmsghdr){
		.nlmsg_len = offsetof(struct message, attributes),
		.nlmsg_type = family,
		.nlmsg_flags = NLM_F_REQUEST | flags,
	};
	message->genl = (struct genlmsghdr){ .cmd = command, .version = 1 };
}

struct nlattr *message_put(struct message *message, int type, const void *data, size_t size)
{
	struct nlattr *attribute = (void *)((char *)message + message->header.nlmsg_len);
	size_t room = NLA_HDRLEN + NLA_ALIGN(size);

	message->header.nlmsg_len += room;
	check(message->header.nlmsg_len <= sizeof(*message));

	memset(attribute, 0, room);
	attribute->nla_type = type;
	attribute->nla_len = NLA_HDRLEN + size;
	if (size)
		memcpy(attribute + 1, data, size);
	return attribute;
}

void message_put_u32(struct message *message, int type, uint32_t value)
{
	message_put(message, type, &value, sizeof(value));
}

struct nlattr *message_begin_nest(struct message *message, int type)
{
	return message_put(message, type | NLA_F_NESTED, NULL, 0);
}

void message_end_nest(struct message *message, struct nlattr *nest)
{
	nest->nla_len = (char *)message + message->header.nlmsg_len - (char *)nest;
}

static struct attributes attributes_after(const struct nlmsghdr *header, size_t fixed_size)
{
	const char *start = (const char *)header;

	return (struct attributes){ start + NLMSG_SPACE(fixed_size), start + header->nlmsg_len };
}

/* An ack and the end of a dump both start with an errno. The socket must have NETLINK_CAP_ACK. */
static int read_status(const struct nlmsghdr *header, char error_text[ERROR_TEXT_SIZE])
{
	size_t fixed_size = header->nlmsg_type == NLMSG_DONE ? sizeof(int) :
							       sizeof(struct nlmsgerr);
	const struct nlattr *text;

	text = attributes_find(attributes_after(header, fixed_size), NLMSGERR_ATTR_MSG);
	if (text)
		snprintf(error_text, ERROR_TEXT_SIZE, "%s", attribute_payload(text).next);
	return *(const int *)NLMSG_DATA(header);
}

int message_exchange(int fd, const struct message *request, reply_handler *handler, void *context,
		     char error_text[ERROR_TEXT_SIZE])
{
	alignas(struct nlmsghdr) char buffer[8192];

	error_text[0] = '\0';
	if (send(fd, request, request->header.nlmsg_len, 0) < 0)
		return -errno;

	for (;;) {
		/* The kernel answers inside send(), so an empty queue means a missing reply. */
		int size = recv(fd, buffer, sizeof(buffer), MSG_DONTWAIT);
		const struct nlmsghdr *header = (const void *)buffer;

		if (size < 0)
			return errno == EAGAIN ? -ENOMSG : -errno;

		for (; NLMSG_OK(header, size); header = NLMSG_NEXT(header, size)) {
			if (header->nlmsg_type == NLMSG_ERROR || header->nlmsg_type == NLMSG_DONE)
				return read_status(header, error_text);
			if (handler)
				handler(attributes_after(header, GENL_HDRLEN), context);
			if (!(request->header.nlmsg_flags & (NLM_F_ACK | NLM_F_DUMP)))
				return 0;
		}
	}
}

const struct nlattr *attributes_next(struct attributes *attributes)
{
	const struct nlattr *attribute = (const void *)attributes->next;

	if (attributes->next >= attributes->end)
		return NULL;

	check(attribute->nla_len >= NLA_HDRLEN);
	attributes->next += NLA_ALIGN(attribute->nla_len);
	return attribute;
}

const struct nlattr *attributes_find(struct attributes attributes, int type)
{
	const struct nlattr *attribute;

	do
		attribute = attributes_next(&attributes);
	while (attribute && attribute_type(attribute) != type);

	return attribute;
}

int attribute_type(const struct nlattr *attribute)
{
	return attribute->nla_type & NLA_TYPE_MASK;
}

struct attributes attribute_payload(const struct nlattr *attribute)
{
	const char *start = (const char *)attribute;

	return (struct attributes){ start + NLA_HDRLEN, start + attribute->nla_len };
}

uint64_t attribute_number(const struct nlattr *attribute)
{
	uint64_t value = 0;

	check(attribute && attribute->nla_len <= NLA_HDRLEN + sizeof(value));
	memcpy(&value, attribute + 1, attribute->nla_len - NLA_HDRLEN);
	return value;
}
