// SPDX-License-Identifier: GPL-2.0
#include "cpu/libpfm.h"
#include "fuzz.h"
#include "judge/judge.h"

static const char *const paths[] = { "zen/FLOPS_DP.txt", "zen5/MEM_SP.txt", "skylakex/FLOPS_DP.txt",
				     "spr/FLOPS_SP.txt", "meteorlake/t.json" };

struct fixes {
	unsigned int rewritten;
	unsigned int commented_out;
};

/* Takes @text, and returns it mended, or NULL if it is bad input. */
static GString *audit(const struct format *format, const char *path, GString *text,
		      struct fixes *fixes)
{
	g_autoptr(GPtrArray) mappings = mappings_new(), findings = findings_new();
	struct mapping *mapping = mapping_parse(path, text, false, NULL);
	struct metric *metric;

	*fixes = (struct fixes){ 0 };
	if (!mapping)
		return NULL;
	g_ptr_array_add(mappings, mapping);
	if (mapping->format != format || !mappings_interpret(mappings, &(struct scope){ 0 }, NULL))
		return NULL;
	for_each_item(metric, mapping->metrics)
		judge_everywhere(metric, NULL, findings);
	mappings_mend(mappings);
	for_each_item(metric, mapping->metrics) {
		if (metric->fix && metric->fix[0] == '#')
			fixes->commented_out++;
		else if (metric->fix)
			fixes->rewritten++;
	}
	return mapping_render(mapping);
}

int fuzz_table(const struct format *format, const uint8_t *data, size_t size)
{
	const char *path = paths[size % ARRAY_SIZE(paths)];
	struct fixes first, second;
	GString *mended;

	libpfm_allow_absent_pmus(true);
	mended = audit(format, path, g_string_new_len((const char *)data, (gssize)size), &first);
	if (!mended)
		return 0;
	mended = audit(format, path, mended, &second);
	/* The line that was commented out may have been the file's only definition. */
	if (!mended && first.commented_out && !first.rewritten)
		return 0;
	g_assert(mended && !second.rewritten && !second.commented_out);
	g_string_free(mended, true);
	return 0;
}
