// SPDX-License-Identifier: GPL-2.0
/* Finds where each saved run begins and ends in a stream of text. */
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "fleet/stream.h"

#define CHUNK ((size_t)64 << 10)

struct splitter {
	const struct stream_sink *sink;
	struct origin at;
	GString *open; /* a run of several lines, as far as it has come */
	unsigned int open_line;
	size_t skipped_bytes; /* since the last run */
	bool in_junk, any, stopped;
};

static __printf(3, 4) void damaged(struct splitter *splitter, unsigned int line, const char *format,
				   ...)
{
	g_autoptr(GError) error = NULL;
	g_autofree char *cause = NULL;
	va_list args;

	va_start(args, format);
	cause = g_strdup_vprintf(format, args);
	va_end(args);
	fail(&error, "%s:%u: %s", splitter->at.path, line, cause);
	splitter->any = true;
	splitter->stopped |= !splitter->sink->damage(error, splitter->sink->data);
}

static void deliver(struct splitter *splitter, const char *text, size_t length, unsigned int line)
{
	splitter->any = true;
	splitter->in_junk = false;
	splitter->skipped_bytes = 0;
	splitter->stopped |= !splitter->sink->run(text, length,
						  (struct origin){ splitter->at.path, line },
						  splitter->sink->data);
}

static void close_open_run(struct splitter *splitter)
{
	if (splitter->open->len)
		deliver(splitter, splitter->open->str, splitter->open->len, splitter->open_line);
	g_string_truncate(splitter->open, 0);
}

static size_t blanks(const char *text, size_t length)
{
	size_t count = 0;

	while (count < length && g_ascii_isspace(text[count]))
		count++;
	return count;
}

/* The length of "host: " before a run, or of a byte-order mark. */
static size_t prefix_length(const char *line, size_t length)
{
	const size_t mark = mark_length(line, length);
	size_t at = blanks(line, length);

	if (mark)
		return mark;
	while (at < length && (g_ascii_isalnum(line[at]) || (line[at] && strchr("._-", line[at]))))
		at++;
	return at + 2 < length && !memcmp(line + at, ": {", 3) ? at + 2 : 0;
}

static void take_line(struct splitter *splitter, const char *line, size_t length)
{
	const size_t skip = prefix_length(line, length);
	const size_t start = skip + (splitter->open->len ? 0 : blanks(line + skip, length - skip));
	size_t end = length;

	splitter->at.line++;
	while (end > start && g_ascii_isspace(line[end - 1]))
		end--;
	/*
	 * Inside a run of several lines, only a whole run on one line shows that it was cut short.
	 */
	if (end > start && line[start] == '{' &&
	    (!splitter->open->len || end - start == 1 || memmem(line, length, "\"schema\"", 8))) {
		close_open_run(splitter);
		splitter->open_line = splitter->at.line;
		if (line[end - 1] == '}')
			deliver(splitter, line + start, end - start, splitter->at.line);
		else
			g_string_append_len(splitter->open, line + start, (gssize)(length - start));
	} else if (splitter->open->len) {
		g_string_append_len(splitter->open, line, (gssize)length);
		if (*line == '}')
			close_open_run(splitter);
	} else {
		if (end > start && !splitter->in_junk)
			damaged(splitter, splitter->at.line, "not a saved run: %.*s",
				(int)MIN(end - start, 100), line + start);
		splitter->in_junk |= end > start;
		splitter->skipped_bytes += length;
	}
}

static void split(struct splitter *splitter, int fd)
{
	g_autoptr(GString) buffer = g_string_new(NULL);
	ssize_t got = 1;

	while (got > 0 && !splitter->stopped) {
		const size_t kept = buffer->len;
		const char *line, *end;

		if (MAX(kept, MAX(splitter->open->len, splitter->skipped_bytes)) > MAX_RUN_BYTES) {
			damaged(splitter, splitter->at.line + 1,
				"no run ends within the limit of %zu MiB", MAX_RUN_BYTES / MIB);
			return;
		}
		g_string_set_size(buffer, kept + CHUNK);
		got = read(fd, buffer->str + kept, CHUNK);
		g_string_truncate(buffer, kept + MAX(got, 0));
		line = buffer->str;
		for (end = line + kept; !splitter->stopped &&
					(end = memchr(end, '\n', buffer->str + buffer->len - end));
		     line = ++end)
			take_line(splitter, line, end + 1 - line);
		g_string_erase(buffer, 0, line - buffer->str);
	}
	if (got < 0)
		damaged(splitter, splitter->at.line + 1, "%s", strerror(errno));
	if (buffer->len && !splitter->stopped)
		take_line(splitter, buffer->str, buffer->len);
	close_open_run(splitter);
}

bool stream_read(const char *path, const struct stream_sink *sink)
{
	const bool standard = !strcmp(path, "-");
	g_autoptr(GString) open_run = g_string_new(NULL);
	struct splitter splitter = { sink, { standard ? "standard input" : path }, open_run };
	const int fd = standard ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);

	if (fd < 0) {
		damaged(&splitter, 1, "%s", strerror(errno));
		return !splitter.stopped;
	}
	split(&splitter, fd);
	close(fd);
	if (!splitter.any)
		damaged(&splitter, 1, "it is empty");
	return !splitter.stopped;
}
