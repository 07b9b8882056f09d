/* SPDX-License-Identifier: GPL-2.0 */
/* Reading a LIKWID group that was typed loosely. */
#ifndef FPMSR_FORMATS_LIKWID_TIDY_H
#define FPMSR_FORMATS_LIKWID_TIDY_H

#include "formats/reader.h"

enum section {
	SECTION_NONE,
	SECTION_SHORT,
	SECTION_EVENTSET,
	SECTION_METRICS,
	SECTION_LONG,
	SECTION_LUA,
	SECTION_COUNT,
};

/* The section that @text opens for LIKWID itself; with @loosely, for a person. */
enum section likwid_keyword(const char *text, bool loosely);

/* Makes the text what its author meant, in a form that LIKWID reads the same way. */
void likwid_tidy(struct mapping *mapping);

#endif
