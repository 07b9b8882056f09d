// SPDX-License-Identifier: GPL-2.0
/*
 * The generic netlink family, as include/fpmsr.yaml specifies it. A handler runs inside the
 * sender's sendmsg(), so "current" is the caller.
 */
#include <linux/capability.h>
#include <linux/cpumask.h>
#include <net/genetlink.h>

#include "client.h"
#include "compat.h"
#include "netlink.h"

static struct genl_family fpmsr_family;

static const struct nla_policy get_policy[FPMSR_A_CPU + 1] = {
	[FPMSR_A_CPU] = { .type = NLA_U32 },
};

static const struct nla_policy event_policy[FPMSR_A_EVENT_MAX + 1] = {
	[FPMSR_A_EVENT_CODE] = { .type = NLA_U16 },
	[FPMSR_A_EVENT_UMASK] = { .type = NLA_U8 },
	[FPMSR_A_EVENT_COUNTERS] = NLA_POLICY_MIN(NLA_U32, 1),
};

static const struct nla_policy lease_policy[FPMSR_A_EVENT + 1] = {
	[FPMSR_A_EVENT] = NLA_POLICY_NESTED(event_policy),
};

static const struct nla_policy window_policy[FPMSR_A_BEGIN + 1] = {
	[FPMSR_A_END] = { .type = NLA_FLAG },
	[FPMSR_A_BEGIN] = { .type = NLA_FLAG },
};

/* Accepts nothing. Without a policy, old kernels would ignore attributes. */
static const struct nla_policy release_policy[FPMSR_A_PAD + 1];

/* perf's own rule, in the initial user namespace. GENL_ADMIN_PERM would test CAP_NET_ADMIN. */
static int check_permission(const struct sk_buff *request, struct netlink_ext_ack *extack)
{
	if (netlink_capable(request, CAP_PERFMON) || netlink_capable(request, CAP_SYS_ADMIN))
		return 0;

	NL_SET_ERR_MSG(extack, "the module serves only callers with CAP_PERFMON");
	return -EPERM;
}

static int put_foreign(struct sk_buff *msg, const struct fpmsr_survey *survey)
{
	unsigned long foreign = survey->foreign;
	unsigned int i;

	for_each_set_bit(i, &foreign, FPMSR_MAX_COUNTERS) {
		if (nla_put_u32(msg, FPMSR_A_FOREIGN_MSR, fpmsr_selector_msr(&survey->pmu, i)) ||
		    nla_put_u64_64bit(msg, FPMSR_A_FOREIGN_SELECTOR, survey->selectors[i],
				      FPMSR_A_PAD))
			return -EMSGSIZE;
	}

	return nla_put_u32(msg, FPMSR_A_FOREIGN, survey->foreign);
}

static int put_survey(struct sk_buff *msg, u32 portid, u32 seq, int flags, unsigned int cpu,
		      const struct fpmsr_survey *survey)
{
	void *header = genlmsg_put(msg, portid, seq, &fpmsr_family, flags, FPMSR_CMD_GET);

	if (!header)
		return -EMSGSIZE;

	if (nla_put_string(msg, FPMSR_A_VERSION, FPMSR_VERSION) ||
	    nla_put_u32(msg, FPMSR_A_CPU, cpu) ||
	    nla_put_u32(msg, FPMSR_A_VENDOR, survey->vendor) ||
	    nla_put_u32(msg, FPMSR_A_COUNTERS, survey->pmu.counters) ||
	    nla_put_u32(msg, FPMSR_A_WIDTH, survey->pmu.width) ||
	    nla_put_u32(msg, FPMSR_A_CORE_TYPE, survey->pmu.core_type) ||
	    put_foreign(msg, survey)) {
		genlmsg_cancel(msg, header);
		return -EMSGSIZE;
	}

	genlmsg_end(msg, header);
	return 0;
}

static int fpmsr_nl_get_doit(struct sk_buff *request, struct genl_info *info)
{
	const struct nlattr *cpu_attr = info->attrs[FPMSR_A_CPU];
	unsigned int cpu = cpu_attr ? nla_get_u32(cpu_attr) : raw_smp_processor_id();
	struct fpmsr_survey survey;
	struct sk_buff *reply;
	int err;

	err = check_permission(request, info->extack);
	if (err)
		return err;

	err = fpmsr_pmu_survey(cpu, &survey, info->extack);
	if (err)
		return err;

	reply = genlmsg_new(GENLMSG_DEFAULT_SIZE, GFP_KERNEL);
	if (!reply)
		return -ENOMEM;

	err = put_survey(reply, info->snd_portid, info->snd_seq, 0, cpu, &survey);
	if (err) {
		nlmsg_free(reply);
		return err;
	}

	return genlmsg_reply(reply, info);
}

static int fpmsr_nl_get_start(struct netlink_callback *cb)
{
	int err = check_permission(cb->skb, cb->extack);

	if (err)
		return err;

	if (nlmsg_attrlen(cb->nlh, GENL_HDRLEN)) {
		NL_SET_ERR_MSG(cb->extack, "a dump takes no attributes");
		return -EINVAL;
	}

	return 0;
}

static int fpmsr_nl_get_dumpit(struct sk_buff *msg, struct netlink_callback *cb)
{
	long *cpu = &cb->args[0];
	struct fpmsr_survey survey;
	int err;

	for (; *cpu < nr_cpu_ids; ++*cpu) {
		if (!cpu_online(*cpu))
			continue;

		/* Nothing stops the CPU from going offline just now. */
		err = fpmsr_pmu_survey(*cpu, &survey, cb->extack);
		if (err == -ENODEV)
			continue;
		if (err)
			return err;

		if (put_survey(msg, NETLINK_CB(cb->skb).portid, cb->nlh->nlmsg_seq, NLM_F_MULTI,
			       *cpu, &survey))
			break;
	}

	return msg->len;
}

static int parse_event(const struct nlattr *nest, struct fpmsr_encoding *encoding,
		       struct netlink_ext_ack *extack)
{
	struct fpmsr_event event = { .allowed_counters = U32_MAX };
	struct nlattr *attrs[FPMSR_A_EVENT_MAX + 1];
	int err;

	err = nla_parse_nested(attrs, FPMSR_A_EVENT_MAX, nest, event_policy, extack);
	if (err)
		return err;

	if (!attrs[FPMSR_A_EVENT_CODE]) {
		NL_SET_ERR_MSG(extack, "an event needs a code");
		return -EINVAL;
	}

	event.code = nla_get_u16(attrs[FPMSR_A_EVENT_CODE]);
	if (attrs[FPMSR_A_EVENT_UMASK])
		event.umask = nla_get_u8(attrs[FPMSR_A_EVENT_UMASK]);
	if (attrs[FPMSR_A_EVENT_COUNTERS])
		event.allowed_counters = nla_get_u32(attrs[FPMSR_A_EVENT_COUNTERS]);

	return fpmsr_pmu_encode(&event, encoding, extack);
}

static int parse_event_set(const struct genl_info *info, struct fpmsr_event_set *set)
{
	const struct nlattr *nest;
	int remaining, err;

	/* The policy has let nothing but events through. */
	nlmsg_for_each_attr(nest, info->nlhdr, GENL_HDRLEN, remaining) {
		if (set->count == FPMSR_MAX_EVENTS) {
			NL_SET_ERR_MSG_ATTR(info->extack, nest, "too many events for one lease");
			return -EINVAL;
		}

		err = parse_event(nest, &set->events[set->count++], info->extack);
		if (err) {
			NL_SET_BAD_ATTR(info->extack, nest);
			return err;
		}
	}

	if (!set->count) {
		NL_SET_ERR_MSG(info->extack, "a lease needs an event");
		return -EINVAL;
	}

	return 0;
}

static int fpmsr_nl_lease_doit(struct sk_buff *request, struct genl_info *info)
{
	struct fpmsr_event_set set = {};
	struct fpmsr_client *client;
	int err;

	err = check_permission(request, info->extack);
	if (err)
		return err;

	err = parse_event_set(info, &set);
	if (err)
		return err;

	client = fpmsr_client_find_or_create(request);
	if (!client)
		return -ENOMEM;

	mutex_lock(&client->lock);
	err = fpmsr_lease_take(&client->lease, &set, info->extack);
	mutex_unlock(&client->lock);

	return err;
}

static int put_result(struct sk_buff *msg, struct genl_info *info,
		      const struct fpmsr_result *result)
{
	void *header = genlmsg_put_reply(msg, info, &fpmsr_family, 0, FPMSR_CMD_WINDOW);
	unsigned int i;

	if (!header)
		return -EMSGSIZE;

	if (result->disturbance && nla_put_u32(msg, FPMSR_A_DISTURBANCE, result->disturbance))
		return -EMSGSIZE;

	for (i = 0; i < result->event_count; i++) {
		if (nla_put_u64_64bit(msg, FPMSR_A_COUNT, result->counts[i], FPMSR_A_PAD))
			return -EMSGSIZE;
	}

	genlmsg_end(msg, header);
	return 0;
}

/* The reply is allocated between the two windows, because sleeping inside one would void it. */
static int step_window(struct fpmsr_lease *lease, struct genl_info *info)
{
	struct fpmsr_result result = {};
	struct sk_buff *reply;
	int err;

	if (info->attrs[FPMSR_A_END]) {
		err = fpmsr_lease_end(lease, &result, info->extack);
		if (err)
			return err;
	}

	reply = genlmsg_new(FPMSR_MAX_EVENTS * nla_total_size_64bit(sizeof(u64)), GFP_KERNEL);
	if (!reply)
		return -ENOMEM;

	err = put_result(reply, info, &result);
	if (!err && info->attrs[FPMSR_A_BEGIN])
		err = fpmsr_lease_begin(lease, info->extack);
	if (err) {
		nlmsg_free(reply);
		return err;
	}

	/* A caller that sees an error must be able to begin again. */
	err = genlmsg_reply(reply, info);
	if (err)
		fpmsr_lease_abandon_window(lease);
	return err;
}

static int fpmsr_nl_window_doit(struct sk_buff *request, struct genl_info *info)
{
	struct fpmsr_client *client;
	int err;

	err = check_permission(request, info->extack);
	if (err)
		return err;

	if (!info->attrs[FPMSR_A_END] && !info->attrs[FPMSR_A_BEGIN]) {
		NL_SET_ERR_MSG(info->extack, "a window request needs end, begin or both");
		return -EINVAL;
	}

	client = fpmsr_client_find(request);
	if (!client)
		return fpmsr_refuse_without_lease(info->extack);

	mutex_lock(&client->lock);
	err = step_window(&client->lease, info);
	mutex_unlock(&client->lock);

	return err;
}

static int fpmsr_nl_release_doit(struct sk_buff *request, struct genl_info *info)
{
	struct fpmsr_client *client;
	int err;

	err = check_permission(request, info->extack);
	if (err)
		return err;

	client = fpmsr_client_find(request);
	if (!client)
		return 0;

	mutex_lock(&client->lock);
	fpmsr_lease_release(&client->lease);
	mutex_unlock(&client->lock);

	return 0;
}

static const struct genl_ops fpmsr_ops[] = {
	{
		.cmd = FPMSR_CMD_GET,
		.doit = fpmsr_nl_get_doit,
		.start = fpmsr_nl_get_start,
		.dumpit = fpmsr_nl_get_dumpit,
		FPMSR_OP_POLICY(get_policy),
	},
	{
		.cmd = FPMSR_CMD_LEASE,
		.doit = fpmsr_nl_lease_doit,
		FPMSR_OP_POLICY(lease_policy),
	},
	{
		.cmd = FPMSR_CMD_WINDOW,
		.doit = fpmsr_nl_window_doit,
		FPMSR_OP_POLICY(window_policy),
	},
	{
		.cmd = FPMSR_CMD_RELEASE,
		.doit = fpmsr_nl_release_doit,
		FPMSR_OP_POLICY(release_policy),
	},
};

#ifndef HAVE_GENL_OP_POLICY
static const struct nla_policy family_policy[FPMSR_A_BEGIN + 1] = {
	[FPMSR_A_CPU] = { .type = NLA_U32 },
	[FPMSR_A_EVENT] = NLA_POLICY_NESTED(event_policy),
	[FPMSR_A_END] = { .type = NLA_FLAG },
	[FPMSR_A_BEGIN] = { .type = NLA_FLAG },
};

#define VALIDATE(info, policy)                                                        \
	nlmsg_parse((info)->nlhdr, GENL_HDRLEN, NULL, ARRAY_SIZE(policy) - 1, policy, \
		    (info)->extack)

/* The family's policy lets one command's attributes through to another. */
static int fpmsr_nl_pre_doit(const struct genl_ops *op, struct sk_buff *request,
			     struct genl_info *info)
{
	switch (op->cmd) {
	case FPMSR_CMD_GET:
		return VALIDATE(info, get_policy);
	case FPMSR_CMD_LEASE:
		return VALIDATE(info, lease_policy);
	case FPMSR_CMD_WINDOW:
		return VALIDATE(info, window_policy);
	default:
		return VALIDATE(info, release_policy);
	}
}
#endif

static struct genl_family fpmsr_family __ro_after_init = {
	.name = FPMSR_FAMILY_NAME,
	.version = FPMSR_FAMILY_VERSION,
	.module = THIS_MODULE,
	.ops = fpmsr_ops,
	.n_ops = ARRAY_SIZE(fpmsr_ops),
	.netnsok = true,
	/* Waiting for the global genl mutex would void windows. */
	.parallel_ops = true,
#ifndef HAVE_GENL_OP_POLICY
	.policy = family_policy,
	.maxattr = ARRAY_SIZE(family_policy) - 1,
	.pre_doit = fpmsr_nl_pre_doit,
#endif
};

int __init fpmsr_netlink_init(void)
{
	return genl_register_family(&fpmsr_family);
}

/* Returns once no handler is running. */
void fpmsr_netlink_exit(void)
{
	genl_unregister_family(&fpmsr_family);
}
