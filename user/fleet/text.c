// SPDX-License-Identifier: GPL-2.0
/* The merged runs, for people: the answers for each type of CPU, and then what is wrong. */
#include <string.h>

#include "fleet/fleet.h"
#include "fleet/hostlist.h"
#include "output/text.h"
#include "util/terminal.h"

#define NAME_WIDTH 14
#define ANSWER_COLUMN 19
#define LIST_ROOM 40
#define MAX_UNCHECKED_LINES 3
#define MAX_CHANGE_LINES 4

/* "n[01-06]", or "n1 and 900 more" where that would take more than @room. */
static char *list_hosts(const GPtrArray *names, size_t room)
{
	g_autofree char *list = hostlist_format(names);

	if (strlen(list) <= room || names->len == 1)
		return g_steal_pointer(&list);
	return g_strdup_printf("%s and %u more", (char *)names->pdata[0], names->len - 1);
}

static enum verdict answer_of(const struct host_group *group, unsigned int topic)
{
	const struct answers *answers = &group_outcome(group)->answers;

	return topic == TOPIC_COUNTERS ? answers->counters : answers->tools[topic];
}

/* The answer of most hosts, and then each other one with its hosts. */
static void append_answer(GString *text, const struct cpu_type *type, unsigned int topic)
{
	static const char *const words[VERDICT_COUNT + 1] = {
		[VERDICT_OK] = "yes",
		[VERDICT_LIMITED] = "adds SP and DP",
		[VERDICT_ESTIMATED] = "estimates",
		[VERDICT_MIS_MAPPED] = "no",
		[VERDICT_MISCOUNTS] = "no",
		[VERDICT_UNAVAILABLE] = "has none",
		[VERDICT_NOT_MEASURED] = "not measured",
		[NOT_INSTALLED] = "not judged",
	};
	const enum verdict usual = answer_of(usual_group(type), topic);
	g_autoptr(GString) others = g_string_new(NULL);
	const struct host_group *group;

	for (enum verdict verdict = 0; verdict <= NOT_INSTALLED; verdict++) {
		g_autoptr(GPtrArray) names = g_ptr_array_new();
		g_autofree char *hosts = NULL;

		for_each_item(group, type->groups)
			if (verdict != usual && answer_of(group, topic) == verdict)
				g_ptr_array_extend_and_steal(names, host_names(group->hosts));
		hosts = list_hosts(names, LIST_ROOM);
		if (names->len)
			append_part(others, ", ", "%s on %s", words[verdict], hosts);
	}
	if (usual == NOT_INSTALLED && !others->len)
		return;
	append_part(text, "; ", "%s%s%s%s%s",
		    topic == TOPIC_COUNTERS ? "" : all_sources[topic]->format->name,
		    topic == TOPIC_COUNTERS ? "" : " ", words[usual], others->len ? ", but " : "",
		    others->str);
}

static char *wrong_kind(const struct finding *finding)
{
	if (finding->verdict != VERDICT_MIS_MAPPED)
		return NULL;
	return g_strdup_printf("%s%s",
			       finding_counts_flops(finding) ? "FLOP counts" : "instruction counts",
			       finding->in_baseline ? ", in the baseline" : "");
}

static char *sound_kind(const struct finding *finding)
{
	return verdict_passes(finding->verdict) || finding->verdict == VERDICT_UNAVAILABLE ?
		       g_strdup(verdict_name(finding->verdict)) :
		       NULL;
}

static void print_kinds(const char *label, const GPtrArray *findings,
			char *(*kind_of)(const struct finding *finding))
{
	g_autoptr(GPtrArray) kinds = findings_group(findings, kind_of);
	const GPtrArray *group;

	for_each_item(group, kinds) {
		g_autofree char *kind = kind_of(group->pdata[0]),
				*names = metric_names(group, 80 - ANSWER_COLUMN - strlen(" ()") -
								     strlen(kind));

		print_wrapped(label, ANSWER_COLUMN, COLOUR_NONE, "%s (%s)", names, kind);
	}
}

static void print_in_full(const GPtrArray *findings)
{
	const struct finding *finding;

	for (int passing = 0; passing < 2; passing++)
		for_each_item(finding, findings)
			if ((finding->verdict == VERDICT_MISCOUNTS) != passing)
				finding_print(finding, NAME_WIDTH);
}

static void print_counting_faults(const GPtrArray *findings)
{
	g_autoptr(GPtrArray) relevant = g_ptr_array_new();
	struct finding *finding;

	for_each_item(finding, findings)
		if (!finding->aside)
			g_ptr_array_add(relevant, finding);
	unmeasured_print(relevant);
	miscounts_print(relevant);
}

static void print_title(const char *kind, const GPtrArray *names, size_t room, const char *details)
{
	g_autofree char *hosts = list_hosts(names, room);

	print_line("%s: %s (%u host%s; %s)", kind, hosts, names->len, names->len == 1 ? "" : "s",
		   details);
}

static void print_type(const struct fleet *fleet, const struct cpu_type *type)
{
	g_autoptr(GString) counters = g_string_new(NULL), tools = g_string_new(NULL);
	const struct outcome *usual = group_outcome(usual_group(type));
	g_autoptr(GPtrArray) names = g_ptr_array_new();
	const struct host_group *group;

	for_each_item(group, type->groups)
		g_ptr_array_extend_and_steal(names, host_names(group->hosts));
	print_title(type->title, names,
		    fleet->verbose ? SIZE_MAX : LIST_ROOM - strlen("(10000 hosts)"),
		    usual->answers.source);
	append_answer(counters, type, TOPIC_COUNTERS);
	for (unsigned int tool = 0; tool < SOURCE_COUNT; tool++)
		append_answer(tools, type, tool);
	print_wrapped("  Counters right?", ANSWER_COLUMN, COLOUR_NONE, "%s", counters->str);
	print_wrapped("  Tools right?", ANSWER_COLUMN, COLOUR_NONE, "%s", tools->str);
	if (usual->answers.recipe)
		print_line("%-*s%s", ANSWER_COLUMN, "  DP count", usual->answers.recipe);
	if (fleet->verbose) {
		print_in_full(usual->findings);
		print_newline();
		return;
	}
	print_kinds("  Wrong", usual->findings, wrong_kind);
	print_counting_faults(usual->findings);
}

static void print_odd(const struct fleet *fleet, struct host_group *odd,
		      const struct cpu_type *type)
{
	const struct answers *answers = &group_outcome(odd)->answers;
	g_autoptr(json_t) differences = fleet_differences(odd, usual_group(type));
	g_autoptr(GPtrArray) own = group_own_findings(odd, usual_group(type)),
			     names = host_names(odd->hosts);
	g_autofree char *backends = backends_format(answers->backends);
	g_autofree char *details = g_strdup_printf("%s; %s; read through %s", type->title,
						   answers->source, backends);
	const json_t *difference;
	size_t i;

	print_newline();
	print_title("Odd", names, SIZE_MAX, details);
	if (!own->len)
		print_line(
			"  It has no finding of its own, but less was judged or read than is usual.");
	if (fleet->verbose) {
		print_in_full(own);
	} else {
		print_counting_faults(own);
		print_kinds("  Wrong", own, wrong_kind);
		if (odd->faults <= usual_group(type)->faults)
			print_kinds("  Only here", own, sound_kind);
	}
	json_array_foreach(differences, i, difference)
		print_line("  Set apart by %s: %s, where the usual hosts have %s",
			   json_get_text(difference, "trait"), json_get_text(difference, "odd"),
			   json_get_text(difference, "usual"));
	if (!json_array_size(differences))
		print_line(
			"  Kernel, microcode, libpfm4, PAPI and CPU model are as on usual hosts.");
}

static char *change_text(const void *item, __maybe_unused const void *data)
{
	const struct change *change = item;

	return g_strdup_printf("%s: %s -> %s", change->what, change->before, change->after);
}

static void print_changes(const struct fleet *fleet)
{
	g_autoptr(GPtrArray) changes = fleet_changes(fleet),
			     alike = items_group(changes, change_text, NULL);
	const struct change *change;
	const GPtrArray *group;

	if (alike->len)
		print_line("Changed between runs:");
	for_each_item(group, alike) {
		g_autoptr(GPtrArray) names = g_ptr_array_new();
		g_autofree char *hosts = NULL, *text = change_text(group->pdata[0], NULL);

		if (group_at == MAX_CHANGE_LINES && !fleet->verbose) {
			print_line("  and %u more, which --verbose lists", alike->len - group_at);
			break;
		}
		/* A host's changes are together, and may repeat. */
		for_each_item(change, group)
			if (!names->len || names->pdata[names->len - 1] != change->host)
				g_ptr_array_add(names, (char *)change->host);
		hosts = list_hosts(names, fleet->verbose ? SIZE_MAX : LIST_ROOM);
		print_line("  %s: %s", hosts, text);
	}
}

static void print_not_checked(const struct fleet *fleet)
{
	g_autoptr(GPtrArray) groups = items_group(fleet->hosts, host_not_checked, NULL);
	const GPtrArray *group;

	for_each_item(group, groups) {
		g_autoptr(GPtrArray) names = host_names(group);
		g_autofree char *cpus = host_not_checked(group->pdata[0], NULL),
				*hosts = list_hosts(names, fleet->verbose ? SIZE_MAX : LIST_ROOM);

		if (group_at == MAX_UNCHECKED_LINES && !fleet->verbose) {
			print_line("Not checked: CPUs of further hosts, which --verbose lists");
			break;
		}
		print_line("Not checked: CPU %s of %s", cpus, hosts);
	}
}

void fleet_print_text(const struct fleet *fleet)
{
	const struct cpu_type *type;
	struct host_group *group;
	unsigned int odd = 0;

	for_each_item(type, fleet->types)
		print_type(fleet, type);
	print_changes(fleet);
	print_not_checked(fleet);
	for_each_item(type, fleet->types) {
		for_each_item(group, type->groups) {
			if (group == usual_group(type))
				continue;
			print_odd(fleet, group, type);
			odd += group->hosts->len;
		}
	}
	print_newline();
	print_line("Result: %s (hosts: %u, odd: %u, damaged runs: %u)",
		   fleet->status == STATUS_FAULT &&
				   !findings_worst_failure(fleet->findings, fleet->fail_on) &&
				   findings_are_complete(fleet->findings) ?
			   "exit 1 for instruction counts" :
			   status_name(fleet->status),
		   fleet->hosts->len, odd, fleet->damaged->len);
}
