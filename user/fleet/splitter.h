/* SPDX-License-Identifier: GPL-2.0 */
/* Puts runs together from lines, which a launcher may have labelled, cut up and interleaved. */
#ifndef FPMSR_FLEET_SPLITTER_H
#define FPMSR_FLEET_SPLITTER_H

#include "fleet/stream.h"

struct splitter {
	const struct stream_sink *sink;
	struct origin at; /* the last line taken */
	GHashTable *open_runs; /* by label */
	size_t open_bytes; /* of them all */
	size_t skipped_bytes; /* since the last run */
	bool in_junk, any, stopped;
	bool overflowed; /* a limit was passed, so the rest of this input is not read */
};

void splitter_init(struct splitter *splitter, const char *path, const struct stream_sink *sink);
void splitter_take_line(struct splitter *splitter, const char *line, size_t length);
/* Delivers what is still open, and frees it. */
void splitter_finish(struct splitter *splitter);

void splitter_deliver(struct splitter *splitter, const char *text, size_t length,
		      unsigned int line);
void splitter_damaged(struct splitter *splitter, unsigned int line, const char *format, ...)
	__printf(3, 4);
void splitter_overflow(struct splitter *splitter);

size_t leading_blanks(const char *text, size_t length);

#endif
