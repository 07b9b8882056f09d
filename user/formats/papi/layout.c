// SPDX-License-Identifier: GPL-2.0
/* Splits shared blocks and places new ones. It only inserts lines and changes them in place. */
#include "formats/papi/layout.h"

/* The lines that one CPU gets after a block. */
struct addition {
	const char *cpu;
	GString *lines;
};

struct papi_layout {
	struct mending *mending;
	const struct papi_table *table;
	GHashTable *replaced; /* definition -> its line for each CPU; none if it is commented out */
	GHashTable *additions; /* block -> the struct addition that follow it */
	GHashTable *touched; /* blocks */
};

static void addition_free(void *data)
{
	struct addition *addition = data;

	g_string_free(addition->lines, true);
	g_free(addition);
}

struct papi_layout *papi_layout_new(struct mending *mending)
{
	struct papi_layout *layout = g_new(struct papi_layout, 1);

	*layout = (struct papi_layout){
		.mending = mending,
		.table = mending->mapping->parsed,
		.replaced = multimap_new(NULL, NULL),
		.additions = multimap_new(NULL, NULL),
		.touched = g_hash_table_new(NULL, NULL),
	};
	return layout;
}

void papi_layout_replace(struct papi_layout *layout, const struct papi_definition *definition,
			 GPtrArray *lines)
{
	g_hash_table_insert(layout->replaced, (void *)definition, lines);
	g_hash_table_add(layout->touched, definition->block);
}

static const char *comment_out(const struct papi_layout *layout, struct span line)
{
	struct mapping *mapping = layout->mending->mapping;
	const char *text = mapping_printf(mapping, "#%s", mapping_copy(mapping, line));

	mending_edit(layout->mending, line, text);
	return text;
}

const char *papi_layout_comment_out(struct papi_layout *layout,
				    const struct papi_definition *definition)
{
	papi_layout_replace(layout, definition, g_ptr_array_new());
	return comment_out(layout, definition->line.span);
}

static bool has_fp_presets(const struct papi_block *block)
{
	for (size_t i = 0; i < PRESET_COUNT; i++)
		if (block->presets[i])
			return true;
	return false;
}

/* The last block that PAPI reads for @name; with @prefer_fp, the last that has FP presets. */
static const struct papi_block *last_block(const struct papi_table *table, const char *name,
					   bool prefer_fp)
{
	const GPtrArray *lines = name ? papi_cpu_lines(table, name) : NULL;
	const struct papi_block *last = NULL;

	for (guint i = 0; lines && i < lines->len; i++) {
		const struct papi_block *block = ((const struct papi_cpu *)lines->pdata[i])->block;

		if (block->definitions->len && papi_reads_block(table, name, block) &&
		    (!last || !prefer_fp || has_fp_presets(block) || !has_fp_presets(last)))
			last = block;
	}
	return last;
}

/* The last block of the same vendor's closest earlier CPU, or else of its closest later one. */
static const struct papi_block *block_of_relative(const struct papi_table *table,
						  const struct pmu *of)
{
	const struct papi_block *found = NULL;
	bool later = false;

	for (const struct pmu *pmu = pmu_next(NULL); pmu && !(later && found);
	     pmu = pmu_next(pmu)) {
		later |= pmu == of;
		if (pmu->vendor == of->vendor && pmu != of)
			found = last_block(table, pmu->name, false)		   ?:
					last_block(table, pmu->former_name, false) ?:
										     found;
	}
	return found;
}

static const struct papi_block *home_of(const struct papi_table *table, const struct target *target)
{
	const struct papi_block *home = papi_cpu_lines(table, target->libpfm4_name) ?
						last_block(table, target->libpfm4_name, true) :
						block_of_relative(table, target->pmu);

	/* Any later block may lie past a component's line, where PAPI stops reading. */
	for (guint i = 0; !home; i++) {
		const struct papi_block *block = table->blocks->pdata[i];

		home = block->cpus->len ? block : NULL;
	}
	return home;
}

void papi_layout_add(struct papi_layout *layout, const struct papi_block *home,
		     const struct target *target, const char *line)
{
	struct addition *addition = NULL;
	GPtrArray *additions;

	home = home ?: home_of(layout->table, target);
	g_hash_table_add(layout->touched, (void *)home);
	additions = g_hash_table_lookup(layout->additions, home);
	if (!additions) {
		additions = g_ptr_array_new_with_free_func(addition_free);
		g_hash_table_insert(layout->additions, (void *)home, additions);
	}
	for_each_item(addition, additions)
		if (same_name(addition->cpu, target->libpfm4_name))
			break;
	if (!addition || !same_name(addition->cpu, target->libpfm4_name)) {
		addition = g_new(struct addition, 1);
		*addition = (struct addition){ target->libpfm4_name, g_string_new(NULL) };
		g_ptr_array_add(additions, addition);
	}
	g_string_append_printf(addition->lines, "%s\n", line);
}

static size_t end_of(const struct line *line)
{
	return line->span.offset + line->span.length + 1;
}

static void insert(const struct papi_layout *layout, size_t offset, const char *text)
{
	mending_edit(layout->mending, (struct span){ offset, 0 }, text);
}

/* Appends the CPU lines of @block whose entry in @lines is @line; all of them if @lines is NULL. */
static void append_header(const struct papi_layout *layout, GString *text,
			  const struct papi_block *block, const GPtrArray *lines, const char *line)
{
	const struct papi_cpu *cpu;

	for_each_item(cpu, block->cpus)
		if (!lines || lines->pdata[cpu_at] == line)
			g_string_append_printf(text, "%s\n",
					       mapping_copy(layout->mending->mapping,
							    cpu->line.span));
}

static GPtrArray *lines_of(const struct papi_layout *layout,
			   const struct papi_definition *definition)
{
	return g_hash_table_lookup(layout->replaced, definition);
}

/* The first CPU that gets the same line as @cpu; UINT_MAX if that is the old line. */
static guint first_alike(GPtrArray *lines, guint cpu)
{
	guint first = UINT_MAX;

	if (lines && lines->pdata[cpu])
		g_ptr_array_find(lines, lines->pdata[cpu], &first);
	return first;
}

static bool is_split(GPtrArray *lines)
{
	for (guint i = 1; lines && i < lines->len; i++)
		if (lines->pdata[i] != lines->pdata[0])
			return true;
	return false;
}

static bool split_alike(GPtrArray *a, GPtrArray *b)
{
	bool alike = is_split(a) && is_split(b);

	for (guint i = 0; alike && i < a->len; i++)
		alike = first_alike(a, i) == first_alike(b, i);
	return alike;
}

/* Appends the line that @cpu gets for each of @count definitions. */
static void append_lines(const struct papi_layout *layout, GString *text,
			 struct papi_definition *const *run, guint count, guint cpu)
{
	for (guint i = 0; i < count; i++)
		g_string_append_printf(text, "%s\n",
				       (const char *)lines_of(layout, run[i])->pdata[cpu] ?:
					       mapping_copy(layout->mending->mapping,
							    run[i]->line.span));
}

/*
 * Both functions split @count definitions in a row, which divide the CPUs in the same way. They
 * return a CPU whose lines are to stand in the old ones' places.
 *
 * At the top of a block, the other CPUs' lines go between the CPU lines.
 */
static guint split_at_top(const struct papi_layout *layout, struct papi_definition *const *run,
			  guint count)
{
	const GPtrArray *lines = lines_of(layout, *run);
	const struct papi_cpu *cpu;

	for_each_item(cpu, (*run)->block->cpus) {
		g_autoptr(GString) text = g_string_new(NULL);

		if (cpu_at + 1 < lines->len && lines->pdata[cpu_at] != lines->pdata[cpu_at + 1]) {
			append_lines(layout, text, run, count, cpu_at);
			insert(layout, end_of(&cpu->line), text->str);
		}
	}
	return lines->len - 1;
}

/* Further down they go in blocks of their own, at @offset. */
static guint split_below(const struct papi_layout *layout, struct papi_definition *const *run,
			 guint count, size_t offset)
{
	g_autoptr(GString) text = g_string_new(NULL);
	GPtrArray *lines = lines_of(layout, *run);
	guint staying = 0;

	g_ptr_array_find(lines, NULL, &staying);
	for (guint cpu = 0; cpu < lines->len; cpu++) {
		if (cpu != staying && first_alike(lines, cpu) == cpu) {
			append_header(layout, text, (*run)->block, lines, lines->pdata[cpu]);
			append_lines(layout, text, run, count, cpu);
		}
	}
	append_header(layout, text, (*run)->block, lines, lines->pdata[staying]);
	insert(layout, offset, text->str);
	return staying;
}

/* How a block stands after the definitions that have been laid out so far. */
struct progress {
	size_t offset; /* just past the last that is not commented out; 0 if there is none */
	bool split; /* the CPU lines in force are not all of the block's */
};

static void lay_out_run(const struct papi_layout *layout, struct papi_definition *const *run,
			guint count, struct progress *progress)
{
	GPtrArray *lines = lines_of(layout, *run);
	guint staying = 0;

	if (lines && !lines->len)
		return;
	if (is_split(lines)) {
		staying = progress->offset ? split_below(layout, run, count, progress->offset) :
					     split_at_top(layout, run, count);
	} else if (progress->split) {
		g_autoptr(GString) header = g_string_new(NULL);

		append_header(layout, header, (*run)->block, NULL, NULL);
		insert(layout, progress->offset, header->str);
	}
	for (guint i = 0; i < count && lines && lines->pdata[staying]; i++)
		mending_edit(layout->mending, run[i]->line.span,
			     lines_of(layout, run[i])->pdata[staying]);
	*progress = (struct progress){ end_of(&run[count - 1]->line), is_split(lines) };
}

static struct progress lay_out_definitions(const struct papi_layout *layout,
					   const GPtrArray *definitions)
{
	struct papi_definition *const *all = (struct papi_definition *const *)definitions->pdata;
	struct progress progress = {};

	for (guint first = 0, end; first < definitions->len; first = end) {
		for (end = first + 1; end < definitions->len; end++)
			if (!split_alike(lines_of(layout, all[first]), lines_of(layout, all[end])))
				break;
		lay_out_run(layout, all + first, end - first, &progress);
	}
	return progress;
}

/* Past the comments that close a block, such as "# End of icx list", if an empty line follows. */
static size_t after_closing_comments(const GString *text, size_t offset)
{
	size_t at = offset;

	while (at < text->len && text->str[at] == '#')
		at = strchrnul(text->str + at, '\n') - text->str + 1;
	return at >= text->len || text->str[at] == '\n' ? at : offset;
}

/* CPUs that get the same lines share a block. One under the header @in_force needs no other. */
static void insert_additions(const struct papi_layout *layout, const GPtrArray *additions,
			     bool for_new_cpus, const char *in_force, size_t offset)
{
	g_autoptr(GHashTable) cpus = multimap_new(g_str_hash, g_str_equal);
	g_autoptr(GString) text = g_string_new(NULL);
	struct addition *addition;

	for_each_item(addition, additions)
		if (!papi_cpu_lines(layout->table, addition->cpu) == for_new_cpus)
			multimap_add(cpus, addition->lines->str, addition);
	for_each_item(addition, additions) {
		const GPtrArray *alike = g_hash_table_lookup(cpus, addition->lines->str);
		g_autoptr(GString) header = g_string_new(NULL);
		const struct addition *other;

		if (!alike || alike->pdata[0] != addition)
			continue;
		for_each_item(other, alike)
			g_string_append_printf(header, "CPU,%s\n", other->cpu);
		if (same_name(header->str, in_force))
			g_string_prepend(text, addition->lines->str);
		else
			g_string_append_printf(text, "#\n%s%s", header->str, addition->lines->str);
	}
	if (text->len)
		insert(layout, offset, text->str);
}

static void lay_out_block(const struct papi_layout *layout, const struct papi_block *block)
{
	const GPtrArray *additions = g_hash_table_lookup(layout->additions, block);
	const struct papi_cpu *cpu = block->cpus->pdata[0];
	g_autoptr(GString) in_force = g_string_new(NULL);
	size_t own_offset = block->end, new_offset;
	const struct progress progress = lay_out_definitions(layout, block->definitions);

	new_offset = after_closing_comments(layout->mending->mapping->text, block->end);
	/* CPU lines with no definition under them also apply to whatever block comes next. */
	if (!block->definitions->len) {
		own_offset = cpu->line.span.offset;
		new_offset = own_offset;
	} else if (!progress.offset) {
		for_each_item(cpu, block->cpus)
			comment_out(layout, cpu->line.span);
	} else if (!progress.split) {
		append_header(layout, in_force, block, NULL, NULL);
	}
	if (additions) {
		insert_additions(layout, additions, false, in_force->str, own_offset);
		insert_additions(layout, additions, true, NULL, new_offset);
	}
}

void papi_layout_finish(struct papi_layout *layout)
{
	const struct papi_block *block;

	for_each_item(block, layout->table->blocks)
		if (g_hash_table_contains(layout->touched, block))
			lay_out_block(layout, block);
	g_hash_table_unref(layout->replaced);
	g_hash_table_unref(layout->additions);
	g_hash_table_unref(layout->touched);
	g_free(layout);
}
