// SPDX-License-Identifier: GPL-2.0
/* Creating and comparing findings, and the names of verdicts and layers. */
#include <string.h>

#include "model/finding.h"
#include "model/meaning.h"

static const char *const verdict_names[VERDICT_COUNT] = {
	[VERDICT_OK] = "ok",
	[VERDICT_LIMITED] = "limited",
	[VERDICT_ESTIMATED] = "estimated",
	[VERDICT_MIS_MAPPED] = "mis-mapped",
	[VERDICT_MISCOUNTS] = "miscounts",
	[VERDICT_UNAVAILABLE] = "unavailable",
	[VERDICT_NOT_MEASURED] = "not-measured",
};

static const char *const layer_names[LAYER_COUNT] = {
	[LAYER_HARDWARE] = "hardware", [LAYER_HARDWARE_OR_PERF] = "hardware-or-perf",
	[LAYER_PERF] = "perf",	       [LAYER_LIBPFM4] = "libpfm4",
	[LAYER_MAPPING] = "mapping",   [LAYER_HYPERVISOR] = "hypervisor",
};

const char *verdict_name(enum verdict verdict)
{
	return verdict_names[verdict];
}

bool verdict_parse(const char *name, enum verdict *verdict)
{
	for (*verdict = 0; *verdict < VERDICT_COUNT; ++*verdict)
		if (same_name(name, verdict_names[*verdict]))
			return true;
	return false;
}

int verdict_severity(enum verdict verdict)
{
	static const int severities[VERDICT_COUNT] = {
		[VERDICT_UNAVAILABLE] = 0, [VERDICT_OK] = 1,	       [VERDICT_LIMITED] = 2,
		[VERDICT_ESTIMATED] = 3,   [VERDICT_NOT_MEASURED] = 4, [VERDICT_MIS_MAPPED] = 5,
		[VERDICT_MISCOUNTS] = 6,
	};

	return severities[verdict];
}

const char *layer_name(enum layer layer)
{
	return layer_names[layer];
}

bool layer_parse(const char *name, enum layer *layer)
{
	for (*layer = 0; *layer < LAYER_COUNT; ++*layer)
		if (!g_strcmp0(name, layer_names[*layer]))
			return true;
	return false;
}

struct finding *finding_new(const char *metric, const char *pmu)
{
	struct finding *finding = g_new0(struct finding, 1);

	finding->metric = g_strdup(metric);
	finding->pmu = g_strdup(pmu);
	finding->verdict = VERDICT_NOT_MEASURED;
	finding->reasons = g_ptr_array_new_with_free_func(g_free);
	return finding;
}

struct finding *finding_copy(const struct finding *finding)
{
	struct finding *copy = g_memdup2(finding, sizeof(*finding));
	char **const texts[] = { &copy->tool,  &copy->metric,  &copy->pmu, &copy->file,
				 &copy->group, &copy->witness, &copy->fix };
	const char *reason;

	for (size_t i = 0; i < ARRAY_SIZE(texts); i++)
		*texts[i] = g_strdup(*texts[i]);
	copy->cpus = g_memdup2(finding->cpus, sizeof(*finding->cpus));
	copy->reasons = g_ptr_array_new_with_free_func(g_free);
	for_each_item(reason, finding->reasons)
		g_ptr_array_add(copy->reasons, g_strdup(reason));
	return copy;
}

void finding_free(struct finding *finding)
{
	g_free(finding->tool);
	g_free(finding->group);
	g_free(finding->metric);
	g_free(finding->pmu);
	g_free(finding->cpus);
	g_free(finding->file);
	g_free(finding->witness);
	g_ptr_array_unref(finding->reasons);
	g_free(finding->fix);
	g_free(finding);
}

GPtrArray *findings_new(void)
{
	return g_ptr_array_new_with_free_func((GDestroyNotify)finding_free);
}

void finding_set_verdict(struct finding *finding, enum verdict verdict, enum layer layer)
{
	g_ptr_array_set_size(finding->reasons, 0);
	finding->verdict = verdict;
	finding->layer = layer;
	if (verdict == VERDICT_NOT_MEASURED) {
		g_clear_pointer(&finding->witness, g_free);
		finding->expected = 0;
		finding->observed = 0;
	}
}

void finding_add_reason(struct finding *finding, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	g_ptr_array_add(finding->reasons, g_strdup_vprintf(format, args));
	va_end(args);
}

char *finding_cause(const struct finding *finding)
{
	return finding->reasons->len ? join_texts(finding->reasons, "; ") : NULL;
}

bool finding_same_reasons(const struct finding *a, const struct finding *b)
{
	bool same = a->reasons->len == b->reasons->len;

	for (guint i = 0; same && i < a->reasons->len; i++)
		same = !strcmp(a->reasons->pdata[i], b->reasons->pdata[i]);
	return same;
}

bool finding_agrees(const struct finding *a, const struct finding *b)
{
	return a->verdict == b->verdict && a->layer == b->layer && a->line == b->line &&
	       a->odd_cpu == b->odd_cpu && a->expected == b->expected &&
	       a->observed == b->observed && !g_strcmp0(a->metric, b->metric) &&
	       !g_strcmp0(a->tool, b->tool) && !g_strcmp0(a->pmu, b->pmu) &&
	       !g_strcmp0(a->file, b->file) && !g_strcmp0(a->witness, b->witness) &&
	       finding_same_reasons(a, b);
}

guint finding_agreement_hash(const void *key)
{
	const struct finding *finding = key;
	guint hash = g_str_hash(finding->metric) ^ g_str_hash(finding->file ?: "") ^ finding->line;
	const char *reason;

	for_each_item(reason, finding->reasons)
		hash = hash * 31 + g_str_hash(reason);
	return hash;
}

guint finding_hash(const void *key)
{
	const struct finding *finding = key;
	guint hash = finding_agreement_hash(key);

	for (size_t i = 0; finding->cpus && i < ARRAY_SIZE(finding->cpus->words); i++)
		if (finding->cpus->words[i])
			hash = hash * 31 + (guint)(finding->cpus->words[i] % G_MAXINT32 + i);
	return hash;
}

gboolean finding_equal(const void *left, const void *right)
{
	const struct finding *a = left, *b = right;

	return finding_agrees(a, b) && a->in_baseline == b->in_baseline && a->aside == b->aside &&
	       a->counts_flops == b->counts_flops && !g_strcmp0(a->fix, b->fix) &&
	       (a->cpus && b->cpus ? !memcmp(a->cpus, b->cpus, sizeof(*a->cpus)) :
				     a->cpus == b->cpus);
}

/* The first release did not save whether a metric counts FLOPs. */
bool finding_counts_flops(const struct finding *finding)
{
	const struct preset *preset = preset_find(finding->metric);

	return finding->counts_flops || (preset && preset->meaning.unit == UNIT_FLOPS);
}

bool finding_fails(const struct finding *finding, unsigned int fail_on)
{
	if (finding->regression)
		return true;
	return !finding->in_baseline && !finding->aside &&
	       (fail_on & BIT(finding->verdict) || (fail_on & FAIL_ON_ODD_CPU && finding->odd_cpu));
}
