// SPDX-License-Identifier: GPL-2.0
/* Picks the metrics to report: those that are listed by default, or those that were named. */
#include "check/steps.h"
#include "util/nearest.h"

bool check_wants(const struct check *check, const char *metric)
{
	for (guint i = 0; check_names_metrics(check) && i < check->request.metrics->len; i++)
		if (same_name(without_papi_prefix(check->request.metrics->pdata[i]),
			      without_papi_prefix(metric)))
			return true;
	return !check_names_metrics(check);
}

static bool select_named(const struct check *check, const char *name)
{
	struct subject *subject;
	bool found = false;

	for_each_subject(subject, check->inputs) {
		if (subject->metric->listing != LISTED_NEVER &&
		    same_name(without_papi_prefix(subject->metric->name),
			      without_papi_prefix(name))) {
			subject->selected = true;
			found = true;
		}
	}
	return found;
}

static bool refuse_metric(struct check *check, const char *typed)
{
	g_autoptr(GPtrArray) names = g_ptr_array_new();
	g_autofree char *hint = NULL;
	const struct subject *subject;
	GError *error = NULL;

	for_each_subject(subject, check->inputs)
		if (subject->metric->listing != LISTED_NEVER)
			g_ptr_array_add(names, (void *)without_papi_prefix(subject->metric->name));
	for (size_t i = 0; i < PRESET_COUNT && check->environment.installed &&
			   !check->environment.machine->papi_table;
	     i++)
		g_ptr_array_add(names, (void *)preset_short_name(&presets[i]));
	hint = nearest_names(without_papi_prefix(typed), names);
	fail(&error, "--metric %s: no FP metric has this name%s", typed, hint);
	return check_fail(check, &error);
}

/* A tool that cannot list its metrics may well have this one. Its own finding says why. */
static bool is_excused(const struct check *check, const char *name)
{
	const GPtrArray *baseline = check->request.machine ? NULL : check->request.baseline;
	const struct tool *tool;

	/* It is no mistake to ask for a metric that has gone since. */
	for (guint i = 0; baseline && i < baseline->len; i++)
		if (same_name(without_papi_prefix(
				      ((const struct finding *)baseline->pdata[i])->metric),
			      without_papi_prefix(name)))
			return true;
	for_each_item(tool, check->result->tools)
		if (tool->obstacle.kind &&
		    sources_defining(name) & source_bit(source_named(tool->name)))
			return true;
	return sources_pending(&check->environment);
}

bool check_select(struct check *check)
{
	const GPtrArray *names = check->request.metrics;
	const bool all = !check_names_metrics(check);
	struct subject *subject;

	for_each_subject(subject, check->inputs) {
		const enum listing listing = subject->metric->listing;

		subject->selected = listing == LISTED_ALWAYS ||
				    (all &&
				     (listing == LISTED_BY_DEFAULT || listing == LISTED_BRIEFLY));
	}
	for (guint i = 0; !all && i < names->len; i++)
		if (!select_named(check, names->pdata[i]) && !is_excused(check, names->pdata[i]))
			return refuse_metric(check, names->pdata[i]);
	return true;
}
