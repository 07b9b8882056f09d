/* SPDX-License-Identifier: GPL-2.0 */
/* A result as JSON, and such a saved run read back. Errors read "FILE:LINE: cause". */
#ifndef FPMSR_OUTPUT_SAVED_H
#define FPMSR_OUTPUT_SAVED_H

#include "output/json.h"
#include "util/file.h"

#define MAX_RUN_BYTES (8 * MIB)
#define MAX_SAVED_MATRICES 512

/* Where a run stands, for messages. */
struct origin {
	const char *path;
	unsigned int line;
};

struct saved {
	json_t *document;
	const char *source;
	unsigned int backends;
	GPtrArray *findings;
	GPtrArray *matrices; /* NULL until saved_read_matrix() */
	GPtrArray *unknown_pmus;
};

void result_print_json(const struct result *result);

/* Call saved_clear() whatever these return. */
bool saved_parse(struct saved *saved, const char *text, size_t length, struct origin origin,
		 GError **error);
bool saved_load(struct saved *saved, const char *path, GError **error);
bool saved_read_matrix(struct saved *saved, const char *path, GError **error);
void saved_clear(struct saved *saved);

#endif
