// SPDX-License-Identifier: GPL-2.0
/* The MSR backend: counts through fpmsr.ko. */
#include <errno.h>

#include "counter/msr/link.h"

#define ZEN_FAMILY 0x17
#define ZEN_FLOPS_EVENT 0x03
#define TSX_COUNTER BIT(3)

struct msr {
	struct link link;
	struct nl_msg *begin, *lap;
	unsigned int room; /* how many counters are thought to be free */
	bool in_window;
};

struct reply {
	int64_t *counts;
	size_t count;
};

static int refused(struct counter *counter, int error)
{
	const struct msr *msr = counter->state;

	return counter_fail(counter, error, NULL, "%s", msr->link.problem);
}

static int msr_open(struct counter *counter)
{
	const struct cpu_context *context = counter->context;
	struct msr *msr = g_new0(struct msr, 1);
	const int error = link_open(&msr->link, context->family);

	counter->state = msr;
	if (error)
		return refused(counter, error);
	msr->room = context->counters;
	msr->begin = link_request(&msr->link, FPMSR_CMD_WINDOW, 0);
	nla_put_flag(msr->begin, FPMSR_A_BEGIN);
	msr->lap = link_request(&msr->link, FPMSR_CMD_WINDOW, 0);
	nla_put_flag(msr->lap, FPMSR_A_END);
	nla_put_flag(msr->lap, FPMSR_A_BEGIN);
	return 0;
}

static unsigned int counters_for(const struct cpu_context *context, const struct event *events,
				 size_t count)
{
	const bool zen = context->identity.vendor != VENDOR_INTEL &&
			 context->identity.family >= ZEN_FAMILY;
	unsigned int needed = count;

	for (size_t i = 0; i < count; i++)
		needed += zen && events[i].code == ZEN_FLOPS_EVENT;
	return MAX(needed, pmu_counters_needed(context->pmu, events, count));
}

static int lease(struct counter *counter, const struct event *events, size_t count)
{
	const struct cpu_context *context = counter->context;
	struct msr *msr = counter->state;
	struct nl_msg *request = link_request(&msr->link, FPMSR_CMD_LEASE, NLM_F_ACK);
	int error;

	for (size_t i = 0; i < count; i++) {
		const struct event_table *table = pmu_event(context->pmu, events[i].code);
		struct nlattr *nest = nla_nest_start(request, NLA_F_NESTED | FPMSR_A_EVENT);
		const uint32_t allowed = (table && table->counters ? table->counters : UINT32_MAX) &
					 ~(context->identity.tsx_spoils_counter_3 ? TSX_COUNTER :
										    0);

		nla_put_u16(request, FPMSR_A_EVENT_CODE, events[i].code);
		nla_put_u8(request, FPMSR_A_EVENT_UMASK, events[i].umask);
		if (allowed != UINT32_MAX)
			nla_put_u32(request, FPMSR_A_EVENT_COUNTERS, allowed);
		nla_nest_end(request, nest);
	}
	error = link_exchange(&msr->link, request, NULL, NULL);
	nlmsg_free(request);
	/* A malformed request leaves the old lease, and its window, as they were. */
	if (error != -EINVAL && error != -ERANGE)
		msr->in_window = false;
	return error == -ERANGE ? -EINVAL : error;
}

static int msr_select(struct counter *counter, const uint64_t *ids, size_t count)
{
	struct event events[FPMSR_MAX_EVENTS] = {};
	struct msr *msr = counter->state;

	count = MIN(count, FPMSR_MAX_EVENTS);
	for (size_t i = 0; i < count; i++)
		event_from_config(&events[i], ids[i]);
	for (;;) {
		int error;

		while (count > 1 && counters_for(counter->context, events, count) > msr->room)
			count--;
		error = lease(counter, events, count);
		if (!error)
			return (int)count;
		if (count == 1 || (error != -ENOSPC && error != -EINVAL))
			return refused(counter, error);
		if (error == -ENOSPC)
			msr->room = counters_for(counter->context, events, count) - 1;
		else
			count = 1;
	}
}

static void take_counts(struct nlmsghdr *message, void *data)
{
	struct reply *reply = data;
	struct nlattr *field;
	int left;

	nlmsg_for_each_attr(field, message, GENL_HDRLEN, left)
		if (nla_type(field) == FPMSR_A_COUNT && reply->count < MAX_SELECTED)
			reply->counts[reply->count++] = (int64_t)nla_get_u64(field);
}

static int msr_lap(struct counter *counter, int64_t counts[MAX_SELECTED])
{
	struct msr *msr = counter->state;
	struct reply reply = { counts };
	const int error = link_exchange(&msr->link, msr->in_window ? msr->lap : msr->begin,
					take_counts, &reply);

	msr->in_window = !error;
	if (error)
		return refused(counter, error);
	return reply.count == counter->selected ? 0 : -EAGAIN;
}

static void msr_close(struct counter *counter)
{
	struct msr *msr = counter->state;

	nlmsg_free(msr->begin);
	nlmsg_free(msr->lap);
	link_close(&msr->link);
	g_free(msr);
}

const struct counter_ops msr_ops = { msr_open, msr_select, msr_lap, msr_close };
