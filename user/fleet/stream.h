/* SPDX-License-Identifier: GPL-2.0 */
/* Splits a file, or a launcher's output, into saved runs. */
#ifndef FPMSR_FLEET_STREAM_H
#define FPMSR_FLEET_STREAM_H

#include "output/saved.h"

struct stream_sink {
	/* Returns false to stop the reading. */
	bool (*run)(const char *text, size_t length, struct origin origin, void *data);
	bool (*damage)(const GError *error, void *data);
	void *data;
};

/*
 * It holds runs of one line or indented ones, with or without a launcher's labels, or an array.
 * "-" is standard input. False if the sink stopped it.
 */
bool stream_read(const char *path, const struct stream_sink *sink);

#endif
