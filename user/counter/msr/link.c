// SPDX-License-Identifier: GPL-2.0
/* Sends requests to fpmsr.ko and receives its replies. */
#include <errno.h>
#include <netlink/genl/ctrl.h>
#include <stdlib.h>
#include <string.h>

#include "counter/msr/link.h"

#define MORE 1

static int set_problem(struct link *link, int error, const char *text)
{
	g_strlcpy(link->problem, text, sizeof(link->problem));
	return error;
}

int link_open(struct link *link, int family)
{
	static const int on = 1;
	int error;

	*link = (struct link){ .socket = nl_socket_alloc(), .family = family };
	error = link->socket ? genl_connect(link->socket) : -NLE_NOMEM;
	if (error)
		return set_problem(link, -EIO, nl_geterror(error));
	if (!family)
		link->family = genl_ctrl_resolve(link->socket, FPMSR_FAMILY_NAME);
	if (link->family < 0)
		return set_problem(link, -ENOENT, "fpmsr.ko is not loaded");
	/* One message and one system call each way. */
	nl_socket_disable_auto_ack(link->socket);
	nl_socket_disable_msg_peek(link->socket);
	setsockopt(nl_socket_get_fd(link->socket), SOL_NETLINK, NETLINK_EXT_ACK, &on, sizeof(on));
	setsockopt(nl_socket_get_fd(link->socket), SOL_NETLINK, NETLINK_CAP_ACK, &on, sizeof(on));
	return 0;
}

void link_close(struct link *link)
{
	nl_socket_free(link->socket);
}

struct nl_msg *link_request(const struct link *link, uint8_t command, int flags)
{
	struct nl_msg *request = nlmsg_alloc();

	if (!request || !genlmsg_put(request, NL_AUTO_PORT, NL_AUTO_SEQ, link->family, 0, flags,
				     command, FPMSR_FAMILY_VERSION))
		g_error("out of memory");
	return request;
}

/* libnl parses no extended ack. With NETLINK_CAP_ACK its attributes follow the header. */
static int read_status(struct link *link, struct nlmsghdr *message)
{
	const int status = *(const int *)nlmsg_data(message);
	const int header = message->nlmsg_type == NLMSG_ERROR ? sizeof(struct nlmsgerr) :
								sizeof(int);
	const struct nlattr *text = message->nlmsg_flags & NLM_F_ACK_TLVS ?
					    nlmsg_find_attr(message, header, NLMSGERR_ATTR_MSG) :
					    NULL;

	if (status == -ENOENT && !text)
		return set_problem(link, status, "fpmsr.ko was unloaded");
	return status ? set_problem(link, status,
				    text ? nla_get_string(text) : g_strerror(-status)) :
			0;
}

static int receive(struct link *link, void (*take)(struct nlmsghdr *reply, void *data), void *data)
{
	struct sockaddr_nl sender;
	unsigned char *buffer = NULL;
	int length = nl_recv(link->socket, &sender, &buffer, NULL), status = MORE;

	if (length <= 0)
		return set_problem(link, -EIO, nl_geterror(length));
	for (struct nlmsghdr *message = (void *)buffer;
	     !sender.nl_pid && status == MORE && nlmsg_ok(message, length);
	     message = nlmsg_next(message, &length)) {
		if (message->nlmsg_type == NLMSG_ERROR || message->nlmsg_type == NLMSG_DONE) {
			status = read_status(link, message);
		} else if (take) {
			take(message, data);
			status = message->nlmsg_flags & NLM_F_MULTI ? MORE : 0;
		}
	}
	free(buffer);
	return status;
}

int link_exchange(struct link *link, struct nl_msg *request,
		  void (*take)(struct nlmsghdr *reply, void *data), void *data)
{
	int status = nl_send_auto(link->socket, request);

	if (status < 0)
		return set_problem(link, -EIO, nl_geterror(status));
	do {
		status = receive(link, take, data);
	} while (status == MORE);
	return status;
}
