// SPDX-License-Identifier: GPL-2.0
/* Asks fpmsr.ko for its version and for each CPU's counters. */
#include <errno.h>

#include "counter/msr/link.h"
#include "counter/msr/module.h"

struct query {
	struct module *module;
	uint8_t protocol;
};

static struct foreign *read_foreign(struct nlmsghdr *reply)
{
	struct foreign *foreign = g_new0(struct foreign, 1);
	struct nlattr *field;
	int left;

	nlmsg_for_each_attr(field, reply, GENL_HDRLEN, left) {
		if (foreign->count == MAX_FOREIGN)
			break;
		if (nla_type(field) == FPMSR_A_FOREIGN_MSR)
			foreign->selectors[foreign->count].msr = nla_get_u32(field);
		if (nla_type(field) == FPMSR_A_FOREIGN_SELECTOR)
			foreign->selectors[foreign->count++].value = nla_get_u64(field);
	}
	return foreign;
}

static void take_cpu(struct nlmsghdr *reply, void *data)
{
	static const struct nla_policy policy[FPMSR_A_MAX + 1] = {
		[FPMSR_A_VERSION] = { .type = NLA_STRING },
		[FPMSR_A_CPU] = { .type = NLA_U32 },
		[FPMSR_A_COUNTERS] = { .type = NLA_U32 },
		[FPMSR_A_FOREIGN] = { .type = NLA_U32 },
	};
	struct query *query = data;
	struct module *module = query->module;
	struct nlattr *fields[FPMSR_A_MAX + 1];
	uint32_t cpu;

	query->protocol = genlmsg_hdr(reply)->version;
	if (genlmsg_parse(reply, 0, fields, FPMSR_A_MAX, policy))
		return;
	if (!module->version && fields[FPMSR_A_VERSION])
		module->version = g_strdup(nla_get_string(fields[FPMSR_A_VERSION]));
	cpu = fields[FPMSR_A_CPU] ? nla_get_u32(fields[FPMSR_A_CPU]) : MAX_CPUS;
	if (cpu >= MAX_CPUS || !fields[FPMSR_A_COUNTERS] || !fields[FPMSR_A_FOREIGN])
		return;
	module->counters[cpu] = nla_get_u32(fields[FPMSR_A_COUNTERS]);
	if (nla_get_u32(fields[FPMSR_A_FOREIGN]))
		g_hash_table_insert(module->foreign, GUINT_TO_POINTER(cpu), read_foreign(reply));
}

static void describe(struct module *module, struct link *link)
{
	struct nl_msg *request = link_request(link, FPMSR_CMD_GET, NLM_F_DUMP);
	struct query query = { module, FPMSR_FAMILY_VERSION };
	const int error = link_exchange(link, request, take_cpu, &query);

	nlmsg_free(request);
	if (query.protocol != FPMSR_FAMILY_VERSION)
		obstacle_set(&module->obstacle, OBSTACLE_MODULE, MODULE_MATCH_ADVICE,
			     "fpmsr.ko %s speaks protocol %u and fpmsr-check %s speaks %u",
			     module->version ?: "of another release", query.protocol, FPMSR_VERSION,
			     FPMSR_FAMILY_VERSION);
	else if (error)
		obstacle_set(&module->obstacle, OBSTACLE_MODULE,
			     error == -EPERM ? "run as root" : NULL, "fpmsr.ko cannot be used (%s)",
			     link->problem);
	else
		module->family = link->family;
}

void module_query(struct module *module)
{
	struct link link;

	*module = (struct module){ .foreign = g_hash_table_new_full(NULL, NULL, NULL, g_free) };
	module->loaded = !link_open(&link, 0);
	if (module->loaded)
		describe(module, &link);
	else
		obstacle_set(&module->obstacle, OBSTACLE_MODULE, NULL, "%s", link.problem);
	link_close(&link);
}

void module_clear(struct module *module)
{
	g_free(module->version);
	g_clear_pointer(&module->foreign, g_hash_table_unref);
}
