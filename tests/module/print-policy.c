// SPDX-License-Identifier: GPL-2.0
/* Prints what the loaded module accepts, as "spec.py policy" prints what the spec allows. */
#include <inttypes.h>
#include <stdio.h>

#include "check.h"
#include "client.h"

#define MAX_POLICIES 16

struct rule {
	unsigned int type;
	uint64_t min, max;
	unsigned int nested_policy;
};

struct policies {
	int of_command[FPMSR_CMD_MAX + 1];
	struct rule rules[MAX_POLICIES][FPMSR_A_MAX + 1];
};

static uint64_t number_or_0(struct attributes attributes, int type)
{
	const struct nlattr *attribute = attributes_find(attributes, type);

	return attribute ? attribute_number(attribute) : 0;
}

static const struct nlattr *first_child(const struct nlattr *nest)
{
	struct attributes children = attribute_payload(nest);

	return attributes_next(&children);
}

static void read_rule(const struct nlattr *policy, struct policies *policies)
{
	const struct nlattr *attribute = first_child(policy);
	struct attributes fields = attribute_payload(attribute);

	check(attribute_type(policy) < MAX_POLICIES && attribute_type(attribute) <= FPMSR_A_MAX);
	policies->rules[attribute_type(policy)][attribute_type(attribute)] = (struct rule){
		.type = number_or_0(fields, NL_POLICY_TYPE_ATTR_TYPE),
		.min = number_or_0(fields, NL_POLICY_TYPE_ATTR_MIN_VALUE_U),
		.max = number_or_0(fields, NL_POLICY_TYPE_ATTR_MAX_VALUE_U),
		.nested_policy = number_or_0(fields, NL_POLICY_TYPE_ATTR_POLICY_IDX),
	};
}

static void read_command(const struct nlattr *command, struct policies *policies)
{
	check(attribute_type(command) <= FPMSR_CMD_MAX);
	policies->of_command[attribute_type(command)] =
		attribute_number(attributes_find(attribute_payload(command), CTRL_ATTR_POLICY_DO));
}

static void read_reply(struct attributes reply, void *policies)
{
	const struct nlattr *command = attributes_find(reply, CTRL_ATTR_OP_POLICY);
	const struct nlattr *policy = attributes_find(reply, CTRL_ATTR_POLICY);

	if (command)
		read_command(first_child(command), policies);
	if (policy)
		read_rule(first_child(policy), policies);
}

static void print_policy(const struct policies *policies, int policy, int indent)
{
	check(policy >= 0 && policy < MAX_POLICIES);

	for (int attribute = 0; attribute <= FPMSR_A_MAX; attribute++) {
		const struct rule *rule = &policies->rules[policy][attribute];

		if (rule->type == NL_ATTR_TYPE_INVALID)
			continue;

		printf("%*sattribute %d: ", indent, "", attribute);
		if (rule->type == NL_ATTR_TYPE_FLAG) {
			puts("flag");
		} else if (rule->type == NL_ATTR_TYPE_NESTED) {
			puts("nest");
			print_policy(policies, rule->nested_policy, indent + 2);
		} else {
			check(rule->type >= NL_ATTR_TYPE_U8 && rule->type <= NL_ATTR_TYPE_U64);
			printf("u%d from %" PRIu64 " to %" PRIu64 "\n",
			       8 << (rule->type - NL_ATTR_TYPE_U8), rule->min, rule->max);
		}
	}
}

int main(void)
{
	struct client client = client_open();
	static struct policies policies;
	uint16_t family = client.family;
	struct message request;

	for (int command = 1; command <= FPMSR_CMD_MAX; command++)
		policies.of_command[command] = -1;

	message_init(&request, GENL_ID_CTRL, CTRL_CMD_GETPOLICY, NLM_F_DUMP);
	message_put(&request, CTRL_ATTR_FAMILY_ID, &family, sizeof(family));
	check_equal(message_exchange(client.fd, &request, read_reply, &policies, client.error_text),
		    0);

	for (int command = 1; command <= FPMSR_CMD_MAX; command++) {
		printf("command %d\n", command);
		print_policy(&policies, policies.of_command[command], 2);
	}
	return 0;
}
