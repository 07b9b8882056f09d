// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include "check.h"
#include "client.h"

static void read_family(struct attributes reply, void *family)
{
	*(int *)family = attribute_number(attributes_find(reply, CTRL_ATTR_FAMILY_ID));
}

int client_try_open(struct client *client, uint32_t portid)
{
	struct sockaddr_nl address = { .nl_family = AF_NETLINK, .nl_pid = portid };
	struct message request;
	int on = 1, err;

	client->fd = socket(AF_NETLINK, SOCK_RAW, NETLINK_GENERIC);
	check(client->fd >= 0);
	check(!setsockopt(client->fd, SOL_NETLINK, NETLINK_EXT_ACK, &on, sizeof(on)));
	check(!setsockopt(client->fd, SOL_NETLINK, NETLINK_CAP_ACK, &on, sizeof(on)));

	message_init(&request, GENL_ID_CTRL, CTRL_CMD_GETFAMILY, 0);
	message_put(&request, CTRL_ATTR_FAMILY_NAME, FPMSR_FAMILY_NAME, sizeof(FPMSR_FAMILY_NAME));

	if (bind(client->fd, (struct sockaddr *)&address, sizeof(address)))
		err = -errno;
	else
		err = message_exchange(client->fd, &request, read_family, &client->family,
				       client->error_text);
	if (err)
		client_close(client);
	return err;
}

struct client client_open(void)
{
	struct client client;

	check_equal(client_try_open(&client, 0), 0);
	return client;
}

void client_close(struct client *client)
{
	check(!close(client->fd));
}

void client_discard_unread(struct client *client)
{
	char byte;

	while (recv(client->fd, &byte, 1, MSG_DONTWAIT) > 0 || errno == ENOBUFS)
		;
}

int client_send(struct client *client, const struct message *request)
{
	return message_exchange(client->fd, request, NULL, NULL, client->error_text);
}

void read_description(struct attributes reply, void *context)
{
	const struct nlattr *version = attributes_find(reply, FPMSR_A_VERSION);
	struct description *description = context;

	check(version);
	snprintf(description->version, sizeof(description->version), "%s",
		 attribute_payload(version).next);
	description->cpu = attribute_number(attributes_find(reply, FPMSR_A_CPU));
	description->vendor = attribute_number(attributes_find(reply, FPMSR_A_VENDOR));
	description->counters = attribute_number(attributes_find(reply, FPMSR_A_COUNTERS));
	description->width = attribute_number(attributes_find(reply, FPMSR_A_WIDTH));
	description->core_type = attribute_number(attributes_find(reply, FPMSR_A_CORE_TYPE));
	description->foreign = attribute_number(attributes_find(reply, FPMSR_A_FOREIGN));
}

int client_get(struct client *client, int cpu, struct description *description)
{
	struct message request;

	message_init(&request, client->family, FPMSR_CMD_GET, 0);
	if (cpu != CALLERS_CPU)
		message_put_u32(&request, FPMSR_A_CPU, cpu);
	return message_exchange(client->fd, &request, read_description, description,
				client->error_text);
}

int client_dump(struct client *client, reply_handler *handler, void *context)
{
	struct message request;

	message_init(&request, client->family, FPMSR_CMD_GET, NLM_F_DUMP);
	return message_exchange(client->fd, &request, handler, context, client->error_text);
}

void put_event(struct message *message, const struct event *event)
{
	struct nlattr *nest = message_begin_nest(message, FPMSR_A_EVENT);

	message_put(message, FPMSR_A_EVENT_CODE, &event->code, sizeof(event->code));
	message_put(message, FPMSR_A_EVENT_UMASK, &event->umask, sizeof(event->umask));
	if (event->counters)
		message_put_u32(message, FPMSR_A_EVENT_COUNTERS, event->counters);
	message_end_nest(message, nest);
}

int client_lease(struct client *client, const struct event *events, unsigned int count)
{
	struct message request;

	message_init(&request, client->family, FPMSR_CMD_LEASE, NLM_F_ACK);
	for (unsigned int i = 0; i < count; i++)
		put_event(&request, &events[i]);
	return client_send(client, &request);
}

static void read_result(struct attributes reply, void *context)
{
	const struct nlattr *attribute;
	struct result *result = context;

	*result = (struct result){};
	while ((attribute = attributes_next(&reply))) {
		if (attribute_type(attribute) == FPMSR_A_DISTURBANCE) {
			result->disturbance = attribute_number(attribute);
		} else if (attribute_type(attribute) == FPMSR_A_COUNT) {
			check(result->event_count < FPMSR_MAX_EVENTS);
			result->counts[result->event_count++] = attribute_number(attribute);
		}
	}
	check(!result->disturbance || !result->event_count);
}

int client_window(struct client *client, unsigned int steps, struct result *result)
{
	struct message request;

	message_init(&request, client->family, FPMSR_CMD_WINDOW, 0);
	if (steps & END)
		message_put(&request, FPMSR_A_END, NULL, 0);
	if (steps & BEGIN)
		message_put(&request, FPMSR_A_BEGIN, NULL, 0);
	return message_exchange(client->fd, &request, result ? read_result : NULL, result,
				client->error_text);
}

int client_release(struct client *client)
{
	struct message request;

	message_init(&request, client->family, FPMSR_CMD_RELEASE, NLM_F_ACK);
	return client_send(client, &request);
}
