// SPDX-License-Identifier: GPL-2.0
#include <inttypes.h>
#include <string.h>

#include "cpu/names.h"
#include "formats/papi/papi.h"
#include "judge/judge.h"

/* What becomes of one block: lines that leave it or join it, under the CPU lines that get them. */
struct rework {
	const struct papi_block *block;
	unsigned int removed;
	GPtrArray *headers; /* each one or more CPU lines */
	GPtrArray *bodies; /* a GString for each header */
};

struct mender {
	struct mapping *mapping;
	const struct papi_table *table;
	GPtrArray *reworks;
	GPtrArray *pending; /* metrics whose line is still to be placed */
};

/* One division, at the end: PAPI works in doubles and then cuts the fraction off. */
static void append_postfix(GString *line, const struct sum *sum)
{
	struct ratio divisor = whole(1);

	for (unsigned int i = 0; i < sum->count; i++)
		divisor = ratio_mul(divisor,
				    whole(ratio_den(ratio_mul(divisor, sum->addends[i].weight))));
	g_string_append(line, "DERIVED_POSTFIX,");
	for (unsigned int i = 0; i < sum->count; i++) {
		const int64_t weight = ratio_mul(divisor, sum->addends[i].weight).num;

		g_string_append_printf(line, "N%u|", i);
		if (ABS(weight) != 1)
			g_string_append_printf(line, "%" PRId64 "|*|", ABS(weight));
		if (i)
			g_string_append(line, weight < 0 ? "-|" : "+|");
	}
	if (divisor.num != 1)
		g_string_append_printf(line, "%" PRId64 "|/|", divisor.num);
}

static const char *spell_definition(struct mapping *mapping, const struct metric *metric)
{
	const struct sum *sum = &metric->solution->sums[0];
	g_autoptr(GString) line = g_string_new(NULL);
	bool unweighted = true;

	g_string_printf(line, "PRESET,%s,", preset_find(metric->name)->name);
	for (unsigned int i = 0; i < sum->count; i++)
		unweighted &= ratio_equal(sum->addends[i].weight, whole(1));
	if (unweighted)
		g_string_append(line, sum->count == 1 ? "NOT_DERIVED" : "DERIVED_ADD");
	else
		append_postfix(line, sum);
	for (unsigned int i = 0; i < sum->count; i++) {
		g_autofree char *name = names_spell(metric->pmu, DIALECT_LIBPFM4,
						    sum->addends[i].event);

		g_string_append_printf(line, ",%s", name);
	}
	return mapping_printf(mapping, "%s", line->str);
}

static void rework_free(void *data)
{
	struct rework *rework = data;

	g_ptr_array_unref(rework->headers);
	g_ptr_array_unref(rework->bodies);
	g_free(rework);
}

static void string_free(void *string)
{
	g_string_free(string, true);
}

static struct rework *rework_of(const struct mender *mender, const struct papi_block *block)
{
	struct rework *rework;

	for_each_item(rework, mender->reworks)
		if (rework->block == block)
			return rework;
	rework = g_new0(struct rework, 1);
	rework->block = block;
	rework->headers = g_ptr_array_new_with_free_func(g_free);
	rework->bodies = g_ptr_array_new_with_free_func(string_free);
	g_ptr_array_add(mender->reworks, rework);
	return rework;
}

static void rework_add(struct rework *rework, const char *header, const char *line)
{
	guint at = rework->headers->len;

	if (!g_ptr_array_find_with_equal_func(rework->headers, header, g_str_equal, &at)) {
		g_ptr_array_add(rework->headers, g_strdup(header));
		g_ptr_array_add(rework->bodies, g_string_new(NULL));
	}
	g_string_append_printf(rework->bodies->pdata[at], "%s\n", line);
}

static void append_cpu_line(const struct mender *mender, GString *header,
			    const struct papi_cpu *cpu)
{
	g_string_append_len(header, mender->mapping->text->str + cpu->line.span.offset,
			    (gssize)cpu->line.span.length);
	g_string_append_c(header, '\n');
}

static bool line_serves(const struct mender *mender, const char *line, const struct pmu *pmu,
			const struct preset *preset)
{
	struct metric *trial = g_new0(struct metric, 1);
	struct finding *finding;
	bool serves;

	*trial = (struct metric){ .name = preset->name,
				  .pmu = pmu,
				  .part_count = 1,
				  .usable = papi_event_usable,
				  .source = mender->mapping };
	trial->parts[0].meaning = preset->meaning;
	papi_define(mender->mapping, trial, &(struct target){ pmu, pmu->name }, line, strlen(line));
	finding = judge_metric(trial, &(struct evidence){ pmu });
	serves = verdict_passes(finding->verdict) && !trial->note;
	finding_free(finding);
	metric_free(trial);
	return serves;
}

/* The pending metrics whose line is @definition; they stop being pending. */
static GPtrArray *claim(const struct mender *mender, const struct papi_definition *definition)
{
	GPtrArray *claimed = g_ptr_array_new();

	for (guint i = 0; i < mender->pending->len;) {
		if (papi_origin_of(mender->mapping, mender->pending->pdata[i])->definition ==
		    definition)
			g_ptr_array_add(claimed, g_ptr_array_remove_index(mender->pending, i));
		else
			i++;
	}
	return claimed;
}

static struct metric *metric_of(const GPtrArray *metrics, const struct pmu *pmu)
{
	struct metric *metric;

	for_each_item(metric, metrics)
		if (metric->pmu == pmu)
			return metric;
	return NULL;
}

/* Whether @line may take the place of @definition for every CPU that would get it. */
static bool serves_block(const struct mender *mender, const char *line, const GPtrArray *metrics,
			 const struct papi_origin *origin)
{
	const struct papi_cpu *cpu;

	for_each_item(cpu, origin->definition->block->cpus) {
		const struct pmu *pmu = pmu_by_libpfm4_name(cpu->name);
		const struct metric *own = metric_of(metrics, pmu);

		if ((own && own->fix == line) || strchr(cpu->name, ' ') ||
		    papi_effective(mender->table, cpu->name, origin->preset) != origin->definition)
			continue;
		if (!pmu || !line_serves(mender, line, pmu, origin->preset))
			return false;
	}
	return true;
}

static void split_block(const struct mender *mender, const GPtrArray *metrics,
			const struct papi_origin *origin)
{
	const struct papi_definition *definition = origin->definition;
	const char *old = mapping_copy(mender->mapping, definition->line.span);
	struct rework *rework = rework_of(mender, definition->block);
	g_autoptr(GPtrArray) lines = g_ptr_array_new();
	g_autoptr(GPtrArray) headers = g_ptr_array_new_with_free_func(string_free);
	const struct papi_cpu *cpu;

	for_each_item(cpu, definition->block->cpus) {
		const struct metric *own = metric_of(metrics, pmu_by_libpfm4_name(cpu->name));
		const char *line = own ? own->fix : old;
		guint at = lines->len;

		/* A later line overrides it there, so that CPU needs neither. */
		if (papi_effective(mender->table, cpu->name, origin->preset) != definition)
			continue;
		if (!g_ptr_array_find(lines, line, &at)) {
			g_ptr_array_add(lines, (char *)line);
			g_ptr_array_add(headers, g_string_new(NULL));
		}
		append_cpu_line(mender, headers->pdata[at], cpu);
	}
	for (guint i = 0; i < lines->len; i++)
		rework_add(rework, ((GString *)headers->pdata[i])->str, lines->pdata[i]);
	rework->removed++;
	mapping_edit(mender->mapping,
		     (struct span){ definition->line.span.offset,
				    definition->line.span.length + 1 },
		     "");
}

static void replace_definition(const struct mender *mender, const struct papi_origin *origin)
{
	g_autoptr(GPtrArray) metrics = claim(mender, origin->definition);
	struct metric *metric, *other;

	for_each_item(metric, metrics) {
		if (!serves_block(mender, metric->fix, metrics, origin))
			continue;
		for_each_item(other, metrics)
			other->fix = metric->fix;
		mapping_edit(mender->mapping, origin->definition->line.span, metric->fix);
		return;
	}
	split_block(mender, metrics, origin);
}

static bool has_fp_presets(const struct papi_block *block)
{
	for (size_t i = 0; i < PRESET_COUNT; i++)
		if (block->presets[i])
			return true;
	return false;
}

/* Where a PMU's new lines go: by its FP presets, its other lines, or its vendor's last block. */
static const struct papi_block *home_of(const struct mender *mender, const struct target *target)
{
	const GPtrArray *own = papi_cpu_lines(mender->table, target->libpfm4_name);
	const struct papi_block *home = NULL;
	const struct papi_cpu *cpu;

	for (guint i = 0; own && i < own->len; i++) {
		cpu = own->pdata[i];
		if (cpu->block->definition_count &&
		    papi_reads_block(mender->table, cpu->name, cpu->block) &&
		    (!home || has_fp_presets(cpu->block) || !has_fp_presets(home)))
			home = cpu->block;
	}
	for (const struct pmu *pmu = pmu_next(NULL); pmu && !own; pmu = pmu_next(pmu)) {
		const GPtrArray *lines = papi_cpu_lines(mender->table, pmu->name);

		cpu = lines && pmu->vendor == target->pmu->vendor ? lines->pdata[lines->len - 1] :
								    NULL;
		if (cpu && (!home || cpu->block->end > home->end) && cpu->block->definition_count)
			home = cpu->block;
	}
	/* Any later block may lie past a component's line, where PAPI stops. */
	for (guint i = 0; !home; i++) {
		const struct papi_block *block = mender->table->blocks->pdata[i];

		home = block->cpus->len ? block : NULL;
	}
	return home;
}

static void add_definition(const struct mender *mender)
{
	const struct metric *first = g_ptr_array_remove_index(mender->pending, 0);
	const struct target *target = &papi_origin_of(mender->mapping, first)->target;
	const struct papi_block *home = home_of(mender, target);
	g_autoptr(GString) header = g_string_new(NULL);

	g_string_printf(header, "CPU,%s\n", target->libpfm4_name);
	for (guint i = 0; i < mender->pending->len;) {
		const struct metric *other = mender->pending->pdata[i];
		const struct papi_origin *origin = papi_origin_of(mender->mapping, other);

		if (other->fix != first->fix || origin->definition ||
		    home_of(mender, &origin->target) != home) {
			i++;
			continue;
		}
		g_string_append_printf(header, "CPU,%s\n", origin->target.libpfm4_name);
		g_ptr_array_remove_index(mender->pending, i);
	}
	rework_add(rework_of(mender, home), header->str, first->fix);
}

static void apply_rework(const struct mender *mender, const struct rework *rework)
{
	const struct papi_block *block = rework->block;
	g_autoptr(GString) own_header = g_string_new(NULL);
	g_autoptr(GString) text = g_string_new(NULL);
	const struct papi_cpu *cpu;
	bool empty = rework->removed && rework->removed == block->definition_count;
	size_t offset = block->end;

	/* CPU lines that define nothing would run on into new lines put after them. */
	if (!block->definition_count)
		offset = ((const struct papi_cpu *)block->cpus->pdata[0])->line.span.offset;
	else
		for_each_item(cpu, block->cpus)
			append_cpu_line(mender, own_header, cpu);
	for (guint i = 0; i < rework->headers->len; i++) {
		const GString *body = rework->bodies->pdata[i];

		if (same_name(rework->headers->pdata[i], own_header->str)) {
			g_string_prepend(text, body->str);
			empty = false;
		} else {
			g_string_append_printf(text, "#\n%s%s", (char *)rework->headers->pdata[i],
					       body->str);
		}
	}
	/* CPU lines with no definition left would run on into the next block. */
	for (guint i = 0; empty && i < block->cpus->len; i++) {
		cpu = block->cpus->pdata[i];
		mapping_edit(mender->mapping,
			     (struct span){ cpu->line.span.offset, cpu->line.span.length + 1 }, "");
	}
	mapping_edit(mender->mapping, (struct span){ offset, 0 }, text->str);
}

/* No meaning says what such a line should be, but PAPI must get past it. */
static void comment_out_fatal_lines(const struct mender *mender)
{
	g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
	struct metric *metric;

	for_each_item(metric, mender->pending)
		g_hash_table_insert(taken,
				    (void *)papi_origin_of(mender->mapping, metric)->definition,
				    NULL);
	for_each_item(metric, mender->mapping->metrics) {
		const struct papi_definition *definition =
			papi_origin_of(mender->mapping, metric)->definition;

		if (papi_origin_of(mender->mapping, metric)->preset)
			continue;
		if (!g_hash_table_contains(taken, definition)) {
			const char *fix = mapping_printf(mender->mapping, "#%s",
							 mapping_copy(mender->mapping,
								      definition->line.span));

			g_hash_table_insert(taken, (void *)definition, (char *)fix);
			mapping_edit(mender->mapping, definition->line.span, fix);
			rework_of(mender, definition->block)->removed++;
		}
		metric->fix = g_hash_table_lookup(taken, definition);
	}
}

void papi_mend(struct mapping *mapping)
{
	g_autoptr(GPtrArray) reworks = g_ptr_array_new_with_free_func(rework_free);
	g_autoptr(GPtrArray) pending = g_ptr_array_new();
	const struct mender mender = { mapping, mapping->parsed, reworks, pending };
	const struct rework *rework;
	struct metric *metric;

	for_each_item(metric, mapping->metrics) {
		if (metric->wants_fix) {
			/* Equal lines are one string, since mapping_printf() keeps each only once. */
			metric->fix = spell_definition(mapping, metric);
			g_ptr_array_add(pending, metric);
		}
	}
	comment_out_fatal_lines(&mender);
	while (pending->len) {
		const struct papi_origin *origin = papi_origin_of(mapping, pending->pdata[0]);

		if (origin->definition)
			replace_definition(&mender, origin);
		else
			add_definition(&mender);
	}
	for_each_item(rework, reworks)
		apply_rework(&mender, rework);
}
