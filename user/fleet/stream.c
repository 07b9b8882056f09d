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
	for (; count; count--)
		splitter->at.line += input->buffer->str[input->at++] == '\n';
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

/* Run by run, so that an array may be larger than the limit on one. False if it is damaged. */
static bool read_array(struct input *input, struct splitter *splitter)
{
	while (!splitter->stopped) {
		g_autoptr(json_t) run = NULL;
		json_error_t stop;
		const char *text;

		if (!input->ended && unread(input) < MAX_RUN_BYTES)
			fill(input, 2 * MAX_RUN_BYTES, splitter);
		advance(input, strspn(input->buffer->str + input->at, ", \t\r\n"), splitter);
		text = input->buffer->str + input->at;
		if (*text == ']') {
			input->at++;
			break;
		}
		run = json_loadb(text, MIN(unread(input), MAX_RUN_BYTES), JSON_DISABLE_EOF_CHECK,
				 &stop);
		if (!run) {
			splitter_damaged(splitter, splitter->at.line + MAX(stop.line, 1),
					 "bad JSON: %s", stop.text);
			return false;
		}
		splitter_deliver(splitter, text, stop.position, splitter->at.line + 1);
		advance(input, stop.position, splitter);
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
