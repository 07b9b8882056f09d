// SPDX-License-Identifier: GPL-2.0
#include "check.h"
#include "cpu.h"
#include "work.h"

#define ADDS_PER_ROUND 5
#define MULTIPLIES_PER_ROUND 3
#define LANES 4

/* The adds are 20 FLOPs, more than an unpaired Zen counter takes in a cycle. */
void work_run(unsigned long rounds)
{
	asm volatile(".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n"
		     "xorps %%xmm\\n, %%xmm\\n\n"
		     ".endr\n"
		     "1:\n"
		     ".irp n, 0, 1, 2, 3, 4\n"
		     "addps %%xmm\\n, %%xmm\\n\n"
		     ".endr\n"
		     ".irp n, 5, 6, 7\n"
		     "mulss %%xmm\\n, %%xmm\\n\n"
		     ".endr\n"
		     "dec %0\n"
		     "jnz 1b"
		     : "+r"(rounds)
		     :
		     : "cc", "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7");
}

struct event work_event(enum work_kind kind)
{
	if (cpu_is_amd())
		return (struct event){ .code = 0x03, .umask = kind == PACKED_ADDS ? 0x01 : 0x02 };

	return (struct event){ .code = 0xc7, .umask = kind == PACKED_ADDS ? 0x08 : 0x02 };
}

/* AMD counts lanes, and Intel instructions. */
uint64_t work_expected(enum work_kind kind, unsigned long rounds)
{
	if (kind == SCALAR_MULTIPLIES)
		return rounds * MULTIPLIES_PER_ROUND;

	return rounds * ADDS_PER_ROUND * (cpu_is_amd() ? LANES : 1);
}

int work_lease(struct client *client, unsigned int kinds)
{
	struct event events[] = { work_event(PACKED_ADDS), work_event(SCALAR_MULTIPLIES) };

	return client_lease(client, events, kinds);
}

bool work_check_result(const struct result *result, unsigned long rounds)
{
	if (result->disturbance)
		return false;

	check(result->event_count >= 1 && result->event_count <= WORK_KINDS);
	for (unsigned int kind = 0; kind < result->event_count; kind++)
		check_equal(result->counts[kind], work_expected(kind, rounds));
	return true;
}

int work_try_window(struct client *client, unsigned long rounds)
{
	struct result result;
	int err;

	err = client_window(client, BEGIN, NULL);
	if (err)
		return err;

	work_run(rounds);
	err = client_window(client, END, &result);
	return err ? err : work_check_result(&result, rounds);
}

void work_check_counts(struct client *client, unsigned long rounds)
{
	int outcome = 0;

	for (int attempt = 0; attempt < MAX_ATTEMPTS && !outcome; attempt++)
		outcome = work_try_window(client, rounds);
	check_equal(outcome, 1);
}
