// SPDX-License-Identifier: GPL-2.0
/* Prints the merged runs, as text and as JSON. */
#include "fleet/fleet.h"
#include "fleet/hostlist.h"
#include "output/text.h"
#include "util/terminal.h"

#define NAME_WIDTH 14

static GPtrArray *names_of(const struct outcome *outcome)
{
	GPtrArray *names = g_ptr_array_new();
	const struct host_run *run;

	for_each_item(run, outcome->hosts)
		g_ptr_array_add(names, (char *)run->name);
	return names;
}

static struct outcome *usual_outcome(const struct fleet *fleet)
{
	return fleet->outcomes->pdata[fleet->outcomes->len - 1];
}

static void print_title(const char *kind, const struct outcome *outcome)
{
	g_autoptr(GPtrArray) names = names_of(outcome);
	g_autofree char *hosts = hostlist_format(names);
	g_autofree char *backends = backends_format(outcome->backends);

	print_line("%s: %s (%u host%s; %s; read through %s)", kind, hosts, names->len,
		   names->len == 1 ? "" : "s", outcome->source, backends);
}

static void print_odd(struct outcome *odd, struct outcome *usual)
{
	g_autoptr(json_t) differences = fleet_differences(odd, usual);
	const struct shared_finding *shared;
	const json_t *difference;
	size_t i;

	print_title("Odd", odd);
	for (int passing = 0; passing < 2; passing++)
		for_each_item(shared, odd->findings)
			if (!shared->usual &&
			    (shared->finding->verdict == VERDICT_MISCOUNTS) != passing)
				finding_print(shared->finding, NAME_WIDTH);
	json_array_foreach(differences, i, difference)
		print_line("  Set apart by %s: %s, where the usual hosts have %s",
			   json_get_text(difference, "trait"), json_get_text(difference, "odd"),
			   json_get_text(difference, "usual"));
	if (!json_array_size(differences))
		print_line(
			"  Kernel, microcode, libpfm4, PAPI and CPU model are as on usual hosts.");
	print_newline();
}

static void print_changes(const struct fleet *fleet)
{
	g_autoptr(json_t) changes = fleet_changes(fleet);
	const json_t *change;
	size_t i;

	if (fleet->runs->len == fleet->hosts->len)
		return;
	print_line("%s", json_array_size(changes) ?
				 "Changed between runs:" :
				 "Nothing changed between the runs of any one host.");
	json_array_foreach(changes, i, change)
		print_line("  %s: %s: %s -> %s", json_get_text(change, "host"),
			   json_get_text(change, "what"), json_get_text(change, "before"),
			   json_get_text(change, "after"));
	print_newline();
}

void fleet_print_text(const struct fleet *fleet)
{
	struct outcome *usual = usual_outcome(fleet), *outcome;
	const struct shared_finding *shared;

	for_each_item(outcome, fleet->outcomes)
		if (outcome != usual)
			print_odd(outcome, usual);
	print_changes(fleet);
	print_title(fleet->outcomes->len > 1 ? "Usual" : "All alike", usual);
	for_each_item(shared, usual->findings)
		finding_print(shared->finding, NAME_WIDTH);
	print_newline();
	print_line("Result: %s (hosts: %u, odd: %u, damaged runs: %u)", status_name(fleet->status),
		   fleet->hosts->len, fleet->hosts->len - usual->hosts->len, fleet->damaged->len);
}

void fleet_print_github(const struct fleet *fleet)
{
	g_autoptr(GPtrArray) findings = g_ptr_array_new();
	const struct shared_finding *shared;

	for_each_item(shared, fleet->findings)
		g_ptr_array_add(findings, shared->finding);
	findings_print_github(findings, fleet->fail_on);
	print_line("Result: %s", status_name(fleet->status));
}

static json_t *odd_to_json(const struct fleet *fleet)
{
	json_t *groups = json_array();
	struct outcome *outcome;

	for_each_item(outcome, fleet->outcomes) {
		g_autoptr(GPtrArray) names = names_of(outcome);

		if (outcome != usual_outcome(fleet))
			json_array_append_new(groups,
					      json_pack("{so so}", "hosts", json_texts(names),
							"differences",
							fleet_differences(outcome,
									  usual_outcome(fleet))));
	}
	return groups;
}

void fleet_print_json(const struct fleet *fleet)
{
	g_autoptr(json_t) document = json_document();
	json_t *findings = json_array();
	const char *source = usual_outcome(fleet)->source;
	const struct shared_finding *shared;
	const struct outcome *outcome;
	unsigned int backends = 0;

	for_each_item(outcome, fleet->outcomes) {
		/* If any run is emulated, the report says "emulated". */
		source = same_name(outcome->source, "emulated") ? outcome->source : source;
		backends |= outcome->backends;
	}
	for_each_item(shared, fleet->findings) {
		json_t *finding = finding_to_json(shared->finding);

		json_object_set_new(finding, "hosts", json_texts(shared->hosts));
		json_array_append_new(findings, finding);
	}
	json_set_text(document, "source", source);
	json_object_set_new(document, "read_through", backends_to_json(backends));
	json_object_set_new(document, "summary", json_pack("{si}", "status", fleet->status));
	json_object_set_new(document, "findings", findings);
	json_object_set_new(document, "odd", odd_to_json(fleet));
	json_object_set_new(document, "changes", fleet_changes(fleet));
	json_object_set_new(document, "damaged", json_texts(fleet->damaged));
	json_print(document);
}
