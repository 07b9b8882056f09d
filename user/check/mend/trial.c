// SPDX-License-Identifier: GPL-2.0
/* Writes a batch's fixes into its text, reads that again, and finds each metric in it. */
#include "check/mend/trial.h"

/* Subjects are keyed by their metric's PMU and name. */
static guint hash_metric(const void *key)
{
	const struct metric *metric = key;

	return name_hash(metric->name) * 31 +
	       (metric->pmu ? g_direct_hash(metric->pmu) : name_hash(metric->pmu_name));
}

static gboolean same_metric(const void *left, const void *right)
{
	const struct metric *a = left, *b = right;

	return same_name(a->name, b->name) && same_name(a->pmu_name, b->pmu_name);
}

void fix_trial_init(struct fix_trial *trial, const GPtrArray *batch, const struct scope *scope)
{
	struct subject *subject;

	*trial = (struct fix_trial){ batch, scope, multimap_new(hash_metric, same_metric),
				     g_ptr_array_new(), g_ptr_array_new() };
	/* A line that can only be taken out is not what others mean by its name. */
	for_each_subject(subject, batch)
		if (!subject->metric->removable || subject->metric->part_count)
			multimap_add(trial->by_name, subject->metric, subject);
}

void fix_trial_clear(struct fix_trial *trial)
{
	g_hash_table_unref(trial->by_name);
	g_ptr_array_unref(trial->rewritten);
	g_ptr_array_unref(trial->mended);
}

GPtrArray *fix_trial_used(const struct fix_trial *trial, const struct subject *subject,
			  const struct metric *metric)
{
	struct metric key = { .pmu_name = metric->pmu_name, .pmu = metric->pmu };
	GPtrArray *used = g_ptr_array_new();

	for (guint i = 0; metric->uses && i < metric->uses->len; i++) {
		struct subject *named, *nearest = NULL;
		const GPtrArray *all;

		key.name = metric->uses->pdata[i];
		all = g_hash_table_lookup(trial->by_name, &key);
		for (guint j = 0; all && j < all->len; j++) {
			named = all->pdata[j];
			if (!nearest || named->input == subject->input)
				nearest = named;
		}
		if (nearest && nearest != subject)
			g_ptr_array_add(used, nearest);
	}
	return used;
}

static void mend_input(struct fix_trial *trial, struct input *input)
{
	g_autoptr(GPtrArray) fixes = g_ptr_array_new();
	const struct mapping *mapping = input->mapping;
	const GString *text;
	struct subject *subject;

	for_each_item(subject, input->subjects)
		if (subject->active && subject->plan == PLAN_REWRITE)
			g_ptr_array_add(fixes, &subject->fix);
	input->mended_text = mapping_mend(input->mapping, fixes);
	for_each_item(subject, input->subjects)
		if (subject_is_rewritten(subject))
			g_ptr_array_add(trial->rewritten, subject);

	text = input->mended_text;
	input->mended_mapping = mapping_parse(mapping->path,
					      g_string_new_len(text->str, (gssize)text->len), false,
					      NULL);
	if (input->mended_mapping && input->mended_mapping->format != mapping->format)
		g_clear_pointer(&input->mended_mapping, mapping_free);
	if (input->mended_mapping) {
		input->mended_mapping->provenance = mapping->provenance;
		input->mended_mapping->provenance.mended = true;
	}
}

/* Where a file has one name several times, the metrics are matched in order. */
static void match_twins(const struct input *input)
{
	g_autoptr(GHashTable) unmatched = multimap_new(hash_metric, same_metric);
	struct subject *subject;

	for (guint i = input->subjects->len; i--;) {
		subject = input->subjects->pdata[i];
		multimap_add(unmatched, subject->metric, subject);
	}
	for_each_item(subject, input->mended->subjects) {
		GPtrArray *originals = g_hash_table_lookup(unmatched, subject->metric);

		if (originals && originals->len) {
			subject->twin = g_ptr_array_remove_index(originals, originals->len - 1);
			subject->twin->twin = subject;
		}
	}
}

void fix_trial_run(struct fix_trial *trial)
{
	g_autoptr(GPtrArray) peers = g_ptr_array_new();
	const struct subject *subject;
	struct input *input;
	bool any = false;

	g_ptr_array_set_size(trial->rewritten, 0);
	g_ptr_array_set_size(trial->mended, 0);
	for_each_subject(subject, trial->batch)
		any |= subject->active;
	for_each_item(input, trial->batch) {
		input_forget_mended(input);
		if (any)
			mend_input(trial, input);
		if (input->mended_mapping)
			g_ptr_array_add(peers, input->mended_mapping);
	}
	for_each_item(input, trial->batch) {
		if (input->mended_mapping)
			input->mended = input_new(input->mended_mapping, trial->scope, peers, NULL);
		if (input->mended) {
			g_ptr_array_add(trial->mended, input->mended);
			match_twins(input);
		}
	}
}
