// SPDX-License-Identifier: GPL-2.0
/* Puts runs together from lines, which a launcher may have labelled, cut up and interleaved. */
#include <string.h>

#include "fleet/splitter.h"

/* Within a run this stands nowhere else, since a text's quotes are escaped. */
#define RUN_START "{\"schema\":"
/* srun --label breaks a longer line into lines of this length. */
#define SRUN_LINE_BYTES 1024
/* mpirun --tag-output puts "[1,0]<stdout>:" before each block that it forwards, in mid-line too. */
#define TAG_END "]<stdout>:"
#define MAX_OPEN_BYTES (256 * MIB)
#define BYTES_FOR_A_LABEL 256

struct open_run {
	GString *text;
	unsigned int line;
	bool indented; /* it has a line end */
};

struct piece {
	const char *text;
	size_t length;
};

static void open_run_free(void *data)
{
	struct open_run *run = data;

	g_string_free(run->text, true);
	g_free(run);
}

void splitter_init(struct splitter *splitter, const char *path, const struct stream_sink *sink)
{
	*splitter = (struct splitter){ sink,
				       { path },
				       g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
							     open_run_free) };
}

void splitter_damaged(struct splitter *splitter, unsigned int line, const char *format, ...)
{
	g_autoptr(GError) error = NULL;
	g_autofree char *cause = NULL;
	va_list args;

	va_start(args, format);
	cause = g_strdup_vprintf(format, args);
	va_end(args);
	fail(&error, "%s:%u: %s", splitter->at.path, line, cause);
	splitter->any = true;
	splitter->stopped = splitter->stopped ||
			    !splitter->sink->damage(error, splitter->sink->data);
}

void splitter_overflow(struct splitter *splitter)
{
	splitter_damaged(splitter, splitter->at.line + 1, "no run ends within the limit of %zu MiB",
			 MAX_RUN_BYTES / MIB);
	splitter->overflowed = true;
}

void splitter_deliver(struct splitter *splitter, const char *text, size_t length, unsigned int line)
{
	splitter->any = true;
	splitter->in_junk = false;
	splitter->skipped_bytes = 0;
	splitter->stopped = splitter->stopped ||
			    !splitter->sink->run(text, length,
						 (struct origin){ splitter->at.path, line },
						 splitter->sink->data);
}

size_t leading_blanks(const char *text, size_t length)
{
	size_t count = 0;

	while (count < length && g_ascii_isspace(text[count]))
		count++;
	return count;
}

static struct piece after(struct piece piece, size_t count)
{
	return (struct piece){ piece.text + count, piece.length - count };
}

static struct piece trimmed(struct piece piece)
{
	piece = after(piece, leading_blanks(piece.text, piece.length));
	while (piece.length && g_ascii_isspace(piece.text[piece.length - 1]))
		piece.length--;
	return piece;
}

static bool starts_with(struct piece piece, const char *start)
{
	return piece.length >= strlen(start) && !memcmp(piece.text, start, strlen(start));
}

static bool ends_with(struct piece piece, char last)
{
	return piece.length && piece.text[piece.length - 1] == last;
}

static void close_run(struct splitter *splitter, const char *label)
{
	const struct open_run *run = g_hash_table_lookup(splitter->open_runs, label);

	if (!run)
		return;
	splitter_deliver(splitter, run->text->str, run->text->len, run->line);
	splitter->open_bytes -= run->text->len + BYTES_FOR_A_LABEL;
	g_hash_table_remove(splitter->open_runs, label);
}

static void extend_run(struct splitter *splitter, struct open_run *run, struct piece piece)
{
	g_string_append_len(run->text, piece.text, (gssize)piece.length);
	run->indented |= ends_with(piece, '\n');
	splitter->open_bytes += piece.length;
	if (run->text->len > MAX_RUN_BYTES || splitter->open_bytes > MAX_OPEN_BYTES)
		splitter_overflow(splitter);
}

/* One that is still open under this label was cut short. */
static struct open_run *start_run(struct splitter *splitter, const char *label, struct piece piece)
{
	struct open_run *run = g_new(struct open_run, 1);

	close_run(splitter, label);
	*run = (struct open_run){ g_string_new(NULL), splitter->at.line };
	g_hash_table_insert(splitter->open_runs, g_strdup(label), run);
	splitter->open_bytes += BYTES_FOR_A_LABEL;
	extend_run(splitter, run, piece);
	return run;
}

static struct piece text_of(const struct open_run *run)
{
	return (struct piece){ run->text->str, run->text->len };
}

static bool begins_run(const struct open_run *open, struct piece piece)
{
	const struct piece content = trimmed(piece);

	if (!open || starts_with(content, RUN_START))
		return starts_with(content, "{");
	/* Inside an indented run, only the first line of another starts at the margin with a brace. */
	return ends_with(text_of(open), '\n') && starts_with(piece, "{") &&
	       (content.length == 1 || memmem(content.text, content.length, "\"schema\"", 8));
}

/* An indented run whose first line is glued to the end of one that was cut short. */
static bool is_glued(const struct open_run *open, struct piece content)
{
	return starts_with(content, "\"schema\":") && open->text->len > strlen("{\n") &&
	       starts_with(after(text_of(open), open->text->len - strlen("{\n")), "{\n");
}

static void skip_junk(struct splitter *splitter, struct piece piece)
{
	const struct piece content = trimmed(piece);

	if (content.length && !splitter->in_junk)
		splitter_damaged(splitter, splitter->at.line, "not a saved run: %.*s",
				 (int)MIN(content.length, 100), content.text);
	splitter->in_junk |= content.length > 0;
	splitter->skipped_bytes += piece.length;
	if (splitter->skipped_bytes > MAX_RUN_BYTES)
		splitter_overflow(splitter);
}

/* @piece has no run's start but at its own. */
static void take_piece(struct splitter *splitter, const char *label, struct piece piece)
{
	struct open_run *open = g_hash_table_lookup(splitter->open_runs, label);
	const struct piece content = trimmed(piece);
	const bool may_end = ends_with(piece, '\n') && ends_with(content, '}');

	if (begins_run(open, piece) && may_end) {
		close_run(splitter, label);
		splitter_deliver(splitter, content.text, content.length, splitter->at.line);
	} else if (begins_run(open, piece)) {
		start_run(splitter, label, after(piece, content.text - piece.text));
	} else if (open) {
		const bool ends = may_end && (!open->indented || starts_with(piece, "}"));

		if (is_glued(open, content))
			open = start_run(splitter, label, (struct piece){ "{\n", 2 });
		extend_run(splitter, open, piece);
		if (ends)
			close_run(splitter, label);
	} else {
		skip_junk(splitter, piece);
	}
}

static void take_labelled(struct splitter *splitter, struct piece label, struct piece rest)
{
	g_autofree char *name = g_strndup(label.text, label.length);

	while (rest.length && !splitter->overflowed && !splitter->stopped) {
		const char *next = memmem(rest.text + 1, rest.length - 1, RUN_START,
					  strlen(RUN_START));
		const size_t length = next ? (size_t)(next - rest.text) : rest.length;

		take_piece(splitter, name, (struct piece){ rest.text, length });
		rest = after(rest, length);
	}
}

/* The first of mpirun's tags in @line; with no length if there is none. */
static struct piece find_tag(struct piece line)
{
	const char *end = memmem(line.text, line.length, TAG_END, strlen(TAG_END));
	const char *start = end ? memrchr(line.text, '[', end - line.text) : NULL;

	return start ? (struct piece){ start, end + strlen(TAG_END) - start } :
		       after(line, line.length);
}

static void take_tagged(struct splitter *splitter, struct piece line)
{
	const char *end = line.text + line.length;

	for (struct piece tag = find_tag(line), next; tag.length; tag = next) {
		const char *block = tag.text + tag.length;

		next = find_tag((struct piece){ block, end - block });
		take_labelled(splitter, tag, (struct piece){ block, next.text - block });
	}
}

/* "node1: " from pdsh and clush, or " 7: " from srun. */
static size_t label_length(struct piece line)
{
	const size_t start = leading_blanks(line.text, line.length);
	size_t at = start;

	while (at < line.length &&
	       (g_ascii_isalnum(line.text[at]) || (line.text[at] && strchr("._-", line.text[at]))))
		at++;
	return at > start && starts_with(after(line, at), ": ") ? at + strlen(": ") : 0;
}

void splitter_take_line(struct splitter *splitter, const char *text, size_t length)
{
	const struct piece line = after((struct piece){ text, length }, mark_length(text, length));
	const struct piece label = { line.text, label_length(line) };
	struct piece rest = after(line, label.length);

	splitter->at.line++;
	if (starts_with(line, "[") && find_tag(line).length) {
		take_tagged(splitter, line);
		return;
	}
	if (label.length && rest.length == SRUN_LINE_BYTES + 1 && ends_with(rest, '\n'))
		rest.length--;
	take_labelled(splitter, label, rest);
}

static int by_line(const void *left, const void *right)
{
	const struct open_run *a = left, *b = right;

	return (a->line > b->line) - (a->line < b->line);
}

void splitter_finish(struct splitter *splitter)
{
	g_autoptr(GList) runs = g_list_sort(g_hash_table_get_values(splitter->open_runs), by_line);

	for (const GList *at = runs; at && !splitter->overflowed; at = at->next) {
		const struct open_run *run = at->data;

		splitter_deliver(splitter, run->text->str, run->text->len, run->line);
	}
	g_hash_table_unref(splitter->open_runs);
}
