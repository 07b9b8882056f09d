// SPDX-License-Identifier: GPL-2.0
/* Splits shared blocks and places new ones. It only inserts lines and changes them in place. */
#include "formats/papi/layout.h"

/* Lines to add, each under the CPU lines that get it. */
struct addition {
	const char *line;
	GString *header;
	bool for_new_cpu;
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

	g_string_free(addition->header, true);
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
	const bool for_new_cpu = !papi_cpu_lines(layout->table, target->libpfm4_name);
	struct addition *addition;
	GPtrArray *additions;

	home = home ?: home_of(layout->table, target);
	g_hash_table_add(layout->touched, (void *)home);
	additions = g_hash_table_lookup(layout->additions, home);
	if (!additions) {
		additions = g_ptr_array_new_with_free_func(addition_free);
		g_hash_table_insert(layout->additions, (void *)home, additions);
	}
	for_each_item(addition, additions) {
		if (addition->line == line && addition->for_new_cpu == for_new_cpu) {
			g_string_append_printf(addition->header, "CPU,%s\n", target->libpfm4_name);
			return;
		}
	}
	addition = g_new(struct addition, 1);
	*addition = (struct addition){ line, g_string_new(NULL), for_new_cpu };
	g_string_printf(addition->header, "CPU,%s\n", target->libpfm4_name);
	g_ptr_array_add(additions, addition);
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

static bool is_shared(const GPtrArray *lines)
{
	for (guint i = 1; lines && i < lines->len; i++)
		if (lines->pdata[i] != lines->pdata[0])
			return false;
	return true;
}

/* Splits a block's first definition, by putting lines between the CPU lines above it. */
static const char *split_first(const struct papi_layout *layout,
			       const struct papi_definition *definition, const GPtrArray *lines)
{
	struct mapping *mapping = layout->mending->mapping;
	const char *old = mapping_copy(mapping, definition->line.span);
	const struct papi_cpu *cpu;

	for_each_item(cpu, definition->block->cpus)
		if (cpu_at + 1 < lines->len && lines->pdata[cpu_at] != lines->pdata[cpu_at + 1])
			insert(layout, end_of(&cpu->line),
			       mapping_printf(mapping, "%s\n",
					      (const char *)lines->pdata[cpu_at] ?: old));
	return lines->pdata[lines->len - 1];
}

/* Splits a later one, by a small block at @offset for each new line. Both return the last line. */
static const char *split_later(const struct papi_layout *layout,
			       const struct papi_definition *definition, GPtrArray *lines,
			       size_t offset)
{
	const char *last = g_ptr_array_find(lines, NULL, NULL) ? NULL : lines->pdata[0];
	g_autoptr(GString) text = g_string_new(NULL);
	const char *line;
	guint first;

	for_each_item(line, lines) {
		if (line != last && g_ptr_array_find(lines, line, &first) && first == line_at) {
			append_header(layout, text, definition->block, lines, line);
			g_string_append_printf(text, "%s\n", line);
		}
	}
	append_header(layout, text, definition->block, lines, last);
	insert(layout, offset, text->str);
	return last;
}

/* How a block stands at the end of the definitions that have been laid out so far. */
struct progress {
	size_t offset; /* just past the last that is not commented out; 0 if there is none */
	bool split; /* the CPU lines in force are not all of the block's */
};

static void lay_out_definition(const struct papi_layout *layout,
			       const struct papi_definition *definition, struct progress *progress)
{
	GPtrArray *lines = g_hash_table_lookup(layout->replaced, definition);
	const char *line = lines && lines->len ? lines->pdata[0] : NULL;

	if (lines && !lines->len)
		return;
	if (!is_shared(lines)) {
		line = progress->offset ? split_later(layout, definition, lines, progress->offset) :
					  split_first(layout, definition, lines);
	} else if (progress->split) {
		g_autoptr(GString) header = g_string_new(NULL);

		append_header(layout, header, definition->block, NULL, NULL);
		insert(layout, progress->offset, header->str);
	}
	if (line)
		mending_edit(layout->mending, definition->line.span, line);
	*progress = (struct progress){ end_of(&definition->line), !is_shared(lines) };
}

/* Past the comments that close a block, such as "# End of icx list", if an empty line follows. */
static size_t after_closing_comments(const GString *text, size_t offset)
{
	size_t at = offset;

	while (at < text->len && text->str[at] == '#')
		at = strchrnul(text->str + at, '\n') - text->str + 1;
	return at >= text->len || text->str[at] == '\n' ? at : offset;
}

/* Writes the additions under each header together. Those under @in_force need no header. */
static void insert_additions(const struct papi_layout *layout, const GPtrArray *additions,
			     bool for_new_cpu, const char *in_force, size_t offset)
{
	g_autoptr(GHashTable) written = g_hash_table_new(g_str_hash, g_str_equal);
	g_autoptr(GString) plain = g_string_new(NULL), blocks = g_string_new(NULL);
	const struct addition *addition, *other;

	for_each_item(addition, additions) {
		GString *text = same_name(addition->header->str, in_force) ? plain : blocks;

		if (addition->for_new_cpu != for_new_cpu ||
		    !g_hash_table_add(written, addition->header->str))
			continue;
		if (text == blocks)
			g_string_append_printf(text, "%s\n%s",
					       for_new_cpu && text->len == 0 ? "" : "#",
					       addition->header->str);
		for_each_item(other, additions)
			if (g_string_equal(other->header, addition->header))
				g_string_append_printf(text, "%s\n", other->line);
	}
	if (plain->len || blocks->len)
		insert(layout, offset, g_string_append(plain, blocks->str)->str);
}

static void lay_out_block(const struct papi_layout *layout, const struct papi_block *block)
{
	const GPtrArray *additions = g_hash_table_lookup(layout->additions, block);
	const struct papi_cpu *cpu = block->cpus->pdata[0];
	g_autoptr(GString) in_force = g_string_new(NULL);
	const struct papi_definition *definition;
	size_t own_offset = block->end, new_offset;
	struct progress progress = { 0 };

	for_each_item(definition, block->definitions)
		lay_out_definition(layout, definition, &progress);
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
