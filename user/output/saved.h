/* SPDX-License-Identifier: GPL-2.0 */
/* Saved runs, read back. Errors read "FILE:LINE: cause". */
#ifndef FPMSR_OUTPUT_SAVED_H
#define FPMSR_OUTPUT_SAVED_H

#include "model/result.h"
#include "util/file.h"

#define MAX_RUN_BYTES (8 * MIB)
#define MAX_SAVED_GROUPS 512
#define MAX_SAVED_EVENTS 1024

/* Where a run stands, for messages. */
struct origin {
	const char *path;
	unsigned int line;
};

struct saved {
	json_t *document;
	const char *source;
	GPtrArray *findings;
	GPtrArray *groups; /* its readings; NULL until saved_read_matrix() */
	GPtrArray *unknown_pmus;
};

/* Call saved_clear() whatever these return. */
bool saved_parse(struct saved *saved, const char *text, size_t length, struct origin origin,
		 GError **error);
bool saved_load(struct saved *saved, const char *path, GError **error);
bool saved_read_matrix(struct saved *saved, const char *path, GError **error);
void saved_clear(struct saved *saved);

/* Marks those of @findings that @baseline has too. */
void saved_mark_known(const struct saved *baseline, const GPtrArray *findings);

#endif
