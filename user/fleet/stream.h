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
 * A run is one line, which may follow a launcher's "host: ", or runs from a line "{" to a line "}".
 * "-" is standard input. False if the sink stopped it.
 */
bool stream_read(const char *path, const struct stream_sink *sink);

#endif
