/* SPDX-License-Identifier: GPL-2.0 */
/* The module's commands. Each returns 0 or a negative errno. */
#ifndef CLIENT_H
#define CLIENT_H

#include "fpmsr.h"
#include "message.h"

enum window_step {
	END = 1,
	BEGIN = 2,
};

struct client {
	int fd;
	int family;
	char error_text[ERROR_TEXT_SIZE];
};

struct event {
	uint16_t code;
	uint8_t umask;
	uint32_t counters; /* 0 leaves the attribute out */
};

struct description {
	char version[32];
	unsigned int cpu, vendor, counters, width, core_type, foreign;
};

struct result {
	unsigned int disturbance;
	unsigned int event_count;
	uint64_t counts[FPMSR_MAX_EVENTS];
};

/* Port id 0 lets the kernel choose. Fails only with -EADDRINUSE, or -ENOENT for no module. */
int client_try_open(struct client *client, uint32_t portid);
struct client client_open(void);
void client_close(struct client *client);
void client_discard_unread(struct client *client);

int client_send(struct client *client, const struct message *request);
int client_get(struct client *client, int cpu, struct description *description);
int client_dump(struct client *client, reply_handler *handler, void *context);
int client_lease(struct client *client, const struct event *events, unsigned int count);
int client_window(struct client *client, unsigned int steps, struct result *result);
int client_release(struct client *client);

void put_event(struct message *message, const struct event *event);
void read_description(struct attributes reply, void *description);

#define CALLERS_CPU (-1)

#endif
