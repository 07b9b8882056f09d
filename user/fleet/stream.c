// SPDX-License-Identifier: GPL-2.0
/* Reads a stream of saved runs: line by line, or as one JSON array. */
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "fleet/splitter.h"

#define CHUNK ((size_t)64 << 10)

struct input {
	int fd;
	GString *buffer;
	size_t at; /* what comes before has been used */
	bool ended;
};

static size_t unread(const struct input *input)
{
	return input->buffer->len - input->at;
}

/* Reads until at least @wanted bytes are unread, or to the end. */
static void fill(struct input *input, size_t wanted, struct splitter *splitter)
{
	g_string_erase(input->buffer, 0, (gssize)input->at);
	input->at = 0;
	while (!input->ended && input->buffer->len < wanted) {
		const size_t kept = input->buffer->len;
		ssize_t got;

		g_string_set_size(input->buffer, kept + CHUNK);
		got = read(input->fd, input->buffer->str + kept, CHUNK);
		g_string_truncate(input->buffer, kept + MAX(got, 0));
		if (got < 0)
			splitter_damaged(splitter, splitter->at.line + 1, "%s", strerror(errno));
		input->ended = got <= 0;
	}
}

static void advance(struct input *input, size_t count, struct splitter *splitter)
{
	splitter->at.line += line_at(input->buffer->str + input->at, count) - 1;
	input->at += count;
}

/* Where the first run of an array starts, or 0 if @text begins otherwise. */
static size_t array_start(const GString *text)
{
	size_t at = mark_length(text->str, text->len);

	at += leading_blanks(text->str + at, text->len - at);
	if (text->str[at++] != '[')
		return 0;
	at += leading_blanks(text->str + at, text->len - at);
	return text->str[at] == '{' ? at : 0;
}

/* As far as the brace that closes the first, or all of @text. Jansson checks what lies between. */
static size_t object_length(const char *text)
{
	const char *at = text;

	for (int depth = 0; *(at += strcspn(at, "\"{}")); at += !!*at) {
		depth += (*at == '{') - (*at == '}');
		if (*at == '"')
			at = json_string_end(at + 1);
		else if (depth <= 0)
			return at + 1 - text;
	}
	return at - text;
}

/* Run by run, so that an array may be larger than the limit on one. False if it is damaged. */
static bool read_array(struct input *input, struct splitter *splitter)
{
	while (!splitter->stopped) {
		const char *text;
		size_t length;

		if (!input->ended && unread(input) <= MAX_RUN_BYTES)
			fill(input, 2 * MAX_RUN_BYTES, splitter);
		advance(input, strspn(input->buffer->str + input->at, ", \t\r\n"), splitter);
		text = input->buffer->str + input->at;
		if (*text == ']') {
			input->at++;
			break;
		}
		length = *text == '{' ? object_length(text) : 0;
		if (length > MAX_RUN_BYTES)
			splitter_overflow(splitter);
		else if (!length)
			splitter_damaged(splitter, splitter->at.line + 1,
					 "bad JSON: a run or ']' should come next in the array");
		if (!length || splitter->overflowed)
			return false;
		splitter_deliver(splitter, text, length, splitter->at.line + 1);
		advance(input, length, splitter);
		if (!unread(input) && text[length - 1] != '}')
			return false;
	}
	return true;
}

static void read_lines(struct input *input, struct splitter *splitter)
{
	size_t searched = 0;

	while (!splitter->stopped && !splitter->overflowed && (unread(input) || !input->ended)) {
		const char *line = input->buffer->str + input->at;
		const char *end = memchr(line + searched, '\n', unread(input) - searched);
		const size_t length = end ? (size_t)(end + 1 - line) : unread(input);

		searched = end || input->ended ? 0 : length;
		if (length > MAX_RUN_BYTES) {
			splitter_overflow(splitter);
		} else if (end || input->ended) {
			splitter_take_line(splitter, line, length);
			input->at += length;
		} else {
			fill(input, length + 1, splitter);
		}
	}
}

bool stream_read(const char *path, const struct stream_sink *sink)
{
	const bool standard = !strcmp(path, "-");
	g_autoptr(GString) buffer = g_string_new(NULL);
	struct input input = { standard ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC),
			       buffer };
	const int failure = errno;
	struct splitter splitter;

	splitter_init(&splitter, standard ? "standard input" : path, sink);
	if (input.fd < 0) {
		splitter_damaged(&splitter, 1, "%s", strerror(failure));
	} else {
		fill(&input, CHUNK, &splitter);
		advance(&input, array_start(buffer), &splitter);
		if (!input.at || read_array(&input, &splitter))
			read_lines(&input, &splitter);
		close(input.fd);
	}
	splitter_finish(&splitter);
	if (!splitter.any)
		splitter_damaged(&splitter, 1, "it is empty");
	return !splitter.stopped;
}
