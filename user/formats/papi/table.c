// SPDX-License-Identifier: GPL-2.0
/* Parses a PAPI table into blocks, and finds the definition that a CPU ends up with. */
#include <stdlib.h>
#include <string.h>

#include "cpu/libpfm.h"
#include "formats/papi/papi.h"

#define HEAD_FIELDS 3

static bool is_blank(char letter)
{
	return letter == ' ' || letter == '\t';
}

/* As strtok() does it: a run of commas is one separator. Blanks around a field are dropped. */
static bool next_field(const char **at, const char *end, struct span *field, const char *base)
{
	const char *start = *at, *stop;

	while (start < end && *start == ',')
		start++;
	if (start == end)
		return false;
	for (stop = start; stop < end && *stop != ',';)
		stop++;
	*at = stop;
	while (start < stop && is_blank(*start))
		start++;
	while (stop > start && is_blank(stop[-1]))
		stop--;
	*field = (struct span){ start - base, stop - start };
	return stop > start;
}

char **papi_fields(const struct mapping *mapping, const struct papi_definition *definition)
{
	const char *line = mapping->text->str + definition->line.span.offset;
	const size_t length = definition->line.span.length;
	GPtrArray *fields = g_ptr_array_new();
	const char *at = line;
	struct span field;

	while (next_field(&at, line + length, &field, line))
		g_ptr_array_add(fields, g_strndup(line + field.offset, field.length));
	g_ptr_array_add(fields, NULL);
	return (char **)g_ptr_array_free(fields, false);
}

struct span papi_field_span(const struct mapping *mapping, const struct papi_definition *definition,
			    unsigned int index)
{
	const char *text = mapping->text->str, *at = text + definition->line.span.offset;
	const char *end = at + definition->line.span.length;
	struct span field = {};

	for (unsigned int i = 0; i <= index; i++)
		next_field(&at, end, &field, text);
	return field;
}

static void block_free(void *data)
{
	struct papi_block *block = data;

	g_ptr_array_unref(block->cpus);
	g_ptr_array_unref(block->definitions);
	g_free(block);
}

static struct papi_block *add_block(struct papi_table *table)
{
	struct papi_block *block = g_new0(struct papi_block, 1);

	block->cpus = g_ptr_array_new_with_free_func(g_free);
	block->definitions = g_ptr_array_new();
	g_ptr_array_add(table->blocks, block);
	return block;
}

static void add_cpu(struct papi_table *table, struct papi_block *block, const struct line *line,
		    const char *const head[HEAD_FIELDS])
{
	struct papi_cpu *cpu = g_new(struct papi_cpu, 1);

	*cpu = (struct papi_cpu){ *line, head[1], -1, block };
	/* A qualifier that is no number matches no PMU. */
	if (head[2])
		cpu->id = (int)CLAMP(strtol(head[2], NULL, 10), 0, INT32_MAX);
	g_ptr_array_add(block->cpus, cpu);
	multimap_add(table->by_cpu, head[1], cpu);
}

static void add_definition(struct papi_table *table, struct papi_block *block,
			   const struct line *line, const char *const head[HEAD_FIELDS])
{
	const char *name = head[1];
	struct papi_definition *definition = g_new(struct papi_definition, 1);
	const struct preset *preset = preset_find(name);

	*definition = (struct papi_definition){ *line, block,
						g_hash_table_lookup(table->by_name, name), name,
						head[2] && !name_listed(PAPI_TYPES, head[2]) &&
							name_listed("PRESET EVENT", head[0]) };
	g_ptr_array_add(table->definitions, definition);
	g_hash_table_insert(table->by_name, (char *)name, definition);
	g_ptr_array_add(block->definitions, definition);
	if (definition->fatal)
		g_ptr_array_add(table->fatal, definition);
	block->end = line->span.offset + line->span.length + 1;
	if (preset) {
		block->presets[preset - presets] = definition;
		table->has_recent_presets |= preset->recent;
	}
}

/* Ends each field in @copy, which is a copy of the whole text. */
static void read_head(const char *text, char *copy, const struct line *line,
		      const char *head[HEAD_FIELDS])
{
	const char *at = text + line->span.offset, *end = at + line->span.length;
	struct span field;

	for (size_t i = 0; i < HEAD_FIELDS && next_field(&at, end, &field, text); i++) {
		if (!i && text[field.offset] == '#')
			return;
		head[i] = copy + field.offset;
		copy[field.offset + field.length] = 0;
	}
}

/* "cuda,GH100": from PAPI 7.2, the presets below belong to a component. */
static bool opens_component(const char *const head[HEAD_FIELDS])
{
	return head[1] && !head[2] && !preset_find(head[1]) &&
	       name_listed("cuda rocm rocp_sdk rocm_smi nvml intel_gpu", head[0]);
}

/* Once a PMU has matched, the first component's line ends the table for it. */
static bool is_past_the_end(const struct papi_table *table, const GPtrArray *lines,
			    const struct papi_cpu *line)
{
	return ((const struct papi_cpu *)lines->pdata[0])->line.number < table->component_line &&
	       table->component_line < line->line.number;
}

static struct papi_block *read_line(struct mapping *mapping, struct papi_block *block,
				    const struct line *line)
{
	struct papi_table *table = mapping->parsed;
	const char *head[HEAD_FIELDS] = { NULL };

	read_head(mapping->text->str, table->heads, line, head);
	if (!head[0])
		return block;
	if (same_name(head[0], "CPU")) {
		if (!block || block->definitions->len)
			block = add_block(table);
		if (head[1])
			add_cpu(table, block, line, head);
		if (head[1] && table->component_line && pmu_by_libpfm4_name(head[1]) &&
		    is_past_the_end(table, papi_cpu_lines(table, head[1]),
				    block->cpus->pdata[block->cpus->len - 1]))
			mapping_note(mapping, line->number,
				     "PAPI 7.2 stops at line %u and never reads this block",
				     table->component_line);
		if (!head[1] || (head[2] && !g_ascii_isdigit(*head[2])))
			mapping_note(mapping, line->number, "PAPI never matches this CPU line: %s",
				     head[1] ? "its third field is no number" : "it names no PMU");
	} else if (opens_component(head)) {
		table->component_line = table->component_line ?: line->number;
		block = add_block(table);
	} else if (!name_listed("PRESET EVENT", head[0]) &&
		   !(block && head[1] && preset_find(head[1]))) {
		mapping_note(mapping, line->number,
			     "PAPI does not know '%.30s'; from 7.2 it stops reading at such a line",
			     head[0]);
	} else if (!block || !head[1]) {
		mapping_note(mapping, line->number, "PAPI passes over a definition %s",
			     block ? "that has no name" : "before the first CPU line");
	} else {
		add_definition(table, block, line, head);
	}
	return block;
}

bool papi_table_parse(struct mapping *mapping, __maybe_unused GError **error)
{
	struct papi_table *table = g_new0(struct papi_table, 1);
	struct papi_block *block = NULL;
	struct line line = {};

	table->blocks = g_ptr_array_new_with_free_func(block_free);
	table->definitions = g_ptr_array_new_with_free_func(g_free);
	table->fatal = g_ptr_array_new();
	table->by_name = g_hash_table_new(name_hash, name_equal);
	table->by_cpu = multimap_new(name_hash, name_equal);
	table->origins = g_ptr_array_new_with_free_func(g_free);
	table->heads = g_memdup2(mapping->text->str, mapping->text->len + 1);
	mapping->parsed = table;
	while (next_line(mapping->text, &line))
		block = read_line(mapping, block, &line);
	if (!table->definitions->len || !g_hash_table_size(table->by_cpu))
		papi_table_free(g_steal_pointer(&mapping->parsed));
	return true;
}

void papi_table_free(void *parsed)
{
	struct papi_table *table = parsed;

	g_ptr_array_unref(table->blocks);
	g_ptr_array_unref(table->definitions);
	g_ptr_array_unref(table->fatal);
	g_hash_table_unref(table->by_name);
	g_hash_table_unref(table->by_cpu);
	g_ptr_array_unref(table->origins);
	g_free(table->heads);
	g_free(table);
}

const GPtrArray *papi_cpu_lines(const struct papi_table *table, const char *cpu)
{
	return g_hash_table_lookup(table->by_cpu, cpu);
}

static bool line_matches(const struct papi_table *table, const GPtrArray *lines,
			 const struct papi_cpu *line)
{
	const struct pmu *pmu = line->id < 0 ? NULL : pmu_by_libpfm4_name(line->name);
	const int id = pmu ? libpfm_pmu_id(pmu->name) : -1;

	return line->id && (id < 0 || id == line->id) && !is_past_the_end(table, lines, line);
}

const struct papi_definition *papi_effective(const struct papi_table *table, const char *cpu,
					     const struct preset *preset)
{
	const GPtrArray *lines = papi_cpu_lines(table, cpu);

	for (guint i = lines ? lines->len : 0; i--;) {
		const struct papi_cpu *line = lines->pdata[i];

		if (line->block->presets[preset - presets] && line_matches(table, lines, line))
			return line->block->presets[preset - presets];
	}
	return NULL;
}

static int compare_block(const void *key, const void *element)
{
	const struct papi_block *wanted = key;
	const struct papi_cpu *line = *(const struct papi_cpu *const *)element;

	if (line->block == wanted)
		return 0;
	return wanted->end < line->line.span.offset + 1 ? -1 : 1;
}

bool papi_reads_block(const struct papi_table *table, const char *cpu,
		      const struct papi_block *block)
{
	const GPtrArray *lines = papi_cpu_lines(table, cpu);
	const struct papi_cpu *const *line = lines ? bsearch(block, lines->pdata, lines->len,
							     sizeof(void *), compare_block) :
						     NULL;

	return line && line_matches(table, lines, *line);
}

const struct papi_definition *papi_read_from(const struct papi_table *table, const char *cpu,
					     const struct papi_definition *definition)
{
	while (definition && !papi_reads_block(table, cpu, definition->block))
		definition = definition->earlier;
	return definition;
}

const struct papi_definition *papi_earlier(const struct papi_table *table, const char *cpu,
					   const char *name, unsigned int line)
{
	const struct papi_definition *definition = g_hash_table_lookup(table->by_name, name);

	while (definition && definition->line.number >= line)
		definition = definition->earlier;
	return papi_read_from(table, cpu, definition);
}

const struct papi_definition *papi_effective_named(const struct papi_table *table, const char *cpu,
						   const char *name)
{
	const struct preset *preset = preset_find(name);

	return preset ? papi_effective(table, cpu, preset) :
			papi_read_from(table, cpu, g_hash_table_lookup(table->by_name, name));
}
