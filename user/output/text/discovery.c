// SPDX-License-Identifier: GPL-2.0
/* What discovery found: the fields of each umask, and the formulas. */
#include <string.h>

#include "output/text/parts.h"

static void print_fields(const json_t *fields)
{
	const json_t *field;
	size_t i;

	json_array_foreach(fields, i, field) {
		const int mask = (int)json_integer_value(json_object_get(field, "mask"));
		const int value = (int)json_integer_value(json_object_get(field, "value"));
		g_autofree char *umask = __builtin_popcount(mask) == 1 && value ?
						 g_strdup_printf("bit 0x%02x", mask) :
						 g_strdup_printf("field 0x%02x = 0x%02x", mask,
								 value);

		if (!i)
			print_newline();
		print_line("event 0x%02x, umask %s: %s",
			   (int)json_integer_value(json_object_get(field, "event")), umask,
			   json_get_text(field, "counts"));
	}
}

void discovery_print(const struct result *result)
{
	g_autofree char *backends = backends_format(result->backends);
	g_autofree char *not_covered = join_texts(result->not_covered, ", ");
	g_autofree char *cpus = findings_cpus(result->findings);
	const struct finding *finding;
	unsigned int found = 0;

	print_line("Read through: %s, on CPU %s", backends, cpus);
	if (*not_covered)
		print_line("Not covered:  %s (this machine cannot run such work)", not_covered);
	print_fields(result->fields);
	print_newline();
	for_each_item(finding, result->findings) {
		g_autofree char *cause = finding_cause(finding);

		found += !!finding->fix;
		if (finding->fix)
			print_line("%s  found: %s", finding->metric, finding->fix);
		else if (finding->verdict == VERDICT_UNAVAILABLE)
			print_wrapped(finding->metric, (int)strlen(finding->metric) + 2,
				      COLOUR_YELLOW, "not found: %s", cause);
	}
	unmeasured_print(result->findings);
	print_line("Result: %s (%u of %u found%s)", status_name(result->summary.status), found,
		   result->findings->len,
		   found ? ", each measured exact on all work that runs here" : "");
}
